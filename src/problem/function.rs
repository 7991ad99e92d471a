//! The `[function]` and `[class]` tables of `problem.toml`.

use serde::Deserialize;
use toml::Spanned;

use crate::description::{Description, Text, ValueSpec, identifier};
use crate::settings::Mistake;
use crate::signature::{Method, Param, Signature, Type};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FunctionTable {
    name: Spanned<String>,
    returns: Spanned<String>,
    #[serde(default)]
    params: Vec<Spanned<ValueSpec>>,
    in_place: Option<Spanned<String>>,
    #[serde(default)]
    require: Vec<Spanned<Text>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassTable {
    name: Spanned<String>,
    #[serde(default)]
    constructor: Vec<Spanned<ValueSpec>>,
    methods: Vec<FunctionTable>,
    calls: Option<Spanned<Text>>,
    #[serde(default)]
    require: Vec<Spanned<Text>>,
}

impl FunctionTable {
    pub fn signature(&self) -> Result<Signature, Mistake> {
        let function = self.method()?;
        let can_change = |param: &Param| matches!(param.ty, Type::Array(_) | Type::ListNode | Type::TreeNode);
        let in_place = match (&self.in_place, &function.returns) {
            (None, Some(_)) => None,
            (Some(name), Some(_)) => return Err(Mistake::at(name, "`in_place` goes with `returns = \"void\"`")),
            (Some(name), None) => {
                let index = function.params.iter().position(|param| param.name == *name.get_ref() && can_change(param));
                Some(index.ok_or_else(|| {
                    Mistake::at(name, "`in_place` must name a parameter that is an array, a list or a tree")
                })?)
            }
            (None, None) => {
                let message = "a `void` function needs an array, a list or a tree to change in place";
                Some(function.params.iter().position(can_change).ok_or_else(|| Mistake::at(&self.returns, message))?)
            }
        };
        if function.params.is_empty() {
            return Err(Mistake::at(&self.name, "a function needs at least one parameter; add `params`"));
        }
        Ok(Signature::Function { function, in_place })
    }

    pub fn description(&self, signature: &Signature) -> Result<Description, Mistake> {
        Description::of_signature(signature, &[(&self.params, &self.require)], None)
    }

    fn method(&self) -> Result<Method, Mistake> {
        let is_void = self.returns.get_ref().trim().eq_ignore_ascii_case("void");
        let returns = (!is_void).then(|| type_of(&self.returns)).transpose()?;
        Ok(Method { name: identifier(&self.name)?, params: params(&self.params)?, returns })
    }
}

impl ClassTable {
    pub fn signature(&self) -> Result<Signature, Mistake> {
        distinct(self.methods.iter().map(|method| &method.name))?;
        if let Some(name) = self.methods.iter().find_map(|method| method.in_place.as_ref()) {
            return Err(Mistake::at(name, "a method's result is what it returns, so remove `in_place`"));
        }
        let methods = self.methods.iter().map(FunctionTable::method).collect::<Result<_, _>>()?;
        Ok(Signature::Class { name: identifier(&self.name)?, constructor: params(&self.constructor)?, methods })
    }

    pub fn description(&self, signature: &Signature) -> Result<Description, Mistake> {
        let methods = self.methods.iter().map(|method| (&method.params[..], &method.require[..]));
        let forms: Vec<_> = [(&self.constructor[..], &self.require[..])].into_iter().chain(methods).collect();
        Description::of_signature(signature, &forms, self.calls.as_ref())
    }
}

fn params(specs: &[Spanned<ValueSpec>]) -> Result<Vec<Param>, Mistake> {
    specs.iter().map(ValueSpec::param).collect()
}

fn type_of(text: &Spanned<String>) -> Result<Type, Mistake> {
    text.get_ref().parse().map_err(|cause| Mistake::at(text, cause))
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a Spanned<String>>) -> Result<(), Mistake> {
    let mut seen = std::collections::HashSet::new();
    names
        .find(|name| !seen.insert(name.get_ref()))
        .map_or(Ok(()), |name| Err(Mistake::at(name, "this name is used twice; rename one")))
}
