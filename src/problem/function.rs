//! The `[function]` and `[class]` tables of `problem.toml`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::settings::Mistake;
use crate::signature::{Method, Param, Signature, Type};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FunctionTable {
    name: Spanned<String>,
    returns: Spanned<String>,
    #[serde(default)]
    params: Vec<ParamTable>,
    in_place: Option<Spanned<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassTable {
    name: Spanned<String>,
    #[serde(default)]
    constructor: Vec<ParamTable>,
    methods: Vec<FunctionTable>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "bounds are accepted, and used only to generate tests")]
struct ParamTable {
    name: Spanned<String>,
    #[serde(rename = "type")]
    ty: Spanned<String>,
    len: Option<IgnoredAny>,
    range: Option<IgnoredAny>,
    alphabet: Option<IgnoredAny>,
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
}

fn params(tables: &[ParamTable]) -> Result<Vec<Param>, Mistake> {
    distinct(tables.iter().map(|table| &table.name))?;
    tables.iter().map(|table| Ok(Param { name: identifier(&table.name)?, ty: type_of(&table.ty)? })).collect()
}

fn type_of(text: &Spanned<String>) -> Result<Type, Mistake> {
    text.get_ref().parse().map_err(|cause| Mistake::at(text, cause))
}

/// Names go into source code in every language, so nothing else may pass.
fn identifier(name: &Spanned<String>) -> Result<String, Mistake> {
    let text = name.get_ref();
    let valid = text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if valid {
        Ok(text.clone())
    } else {
        Err(Mistake::at(name, "a name is made of ASCII letters, digits and `_`, and does not start with a digit"))
    }
}

fn distinct<'a>(mut names: impl Iterator<Item = &'a Spanned<String>>) -> Result<(), Mistake> {
    let mut seen = std::collections::HashSet::new();
    names
        .find(|name| !seen.insert(name.get_ref()))
        .map_or(Ok(()), |name| Err(Mistake::at(name, "this name is used twice; rename one")))
}
