//! The `[function]` and `[class]` tables of `problem.toml`.

use serde::Deserialize;
use toml::Spanned;

use super::staging::{self, NodeAnswer};
use crate::description::signature::{Answer, Method, Param, Signature, Staging, Type};
use crate::description::{Description, Text, ValueSpec, identifier};
use crate::text::settings::Mistake;

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FunctionTable {
    /// As on LeetCode, such as "twoSum". Rust sees it in snake case.
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// A type such as "int", "string[]" or "TreeNode"; or "void", for a result that is left in a parameter.
    #[schemars(with = "String")]
    returns: Spanned<String>,
    /// In order. Each has a line in a case.
    #[serde(default)]
    #[schemars(with = "Vec<ValueSpec>")]
    params: Vec<Spanned<ValueSpec>>,
    /// With "void", the parameter that holds the answer; by default, the first array, list or tree.
    #[schemars(with = "Option<String>")]
    in_place: Option<Spanned<String>>,
    /// The function returns a length, and the answer is that many items from the start of this parameter.
    #[schemars(with = "Option<String>")]
    prefix: Option<Spanned<String>>,
    /// The function returns a node, and the answer is its value or its index.
    #[schemars(with = "Option<NodeAnswer>")]
    answer: Option<Spanned<NodeAnswer>>,
    /// Further conditions on the values, such as "sum(nums) != 0".
    #[serde(default)]
    #[schemars(with = "Vec<Text>")]
    require: Vec<Spanned<Text>>,
}

#[derive(Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ClassTable {
    /// Such as "LRUCache".
    #[schemars(with = "String")]
    name: Spanned<String>,
    /// The constructor's parameters.
    #[serde(default)]
    #[schemars(with = "Vec<ValueSpec>")]
    constructor: Vec<Spanned<ValueSpec>>,
    /// What a case may call.
    methods: Vec<FunctionTable>,
    /// The number of calls after the constructor, as a range.
    #[schemars(with = "Option<Text>")]
    calls: Option<Spanned<Text>>,
    /// Further conditions on the values, such as "sum(nums) != 0".
    #[serde(default)]
    #[schemars(with = "Vec<Text>")]
    require: Vec<Spanned<Text>>,
}

impl FunctionTable {
    pub fn signature(&self) -> Result<Signature, Mistake> {
        let mut function = self.method()?;
        let mut staging = staging::of_params(&self.params)?;
        staging.answer = self.answer(function.returns.as_ref(), &staging)?;
        let nodes: Vec<&Type> =
            function.params.iter().map(|param| &param.ty).filter(|ty| ty.is_called_node()).collect();
        let returned = function.returns.as_ref().filter(|ty| ty.is_called_node());
        if nodes.iter().copied().chain(returned).any(|ty| nodes.first().is_some_and(|first| *first != ty))
            || (returned.is_some() && nodes.len() > 1)
        {
            let message = "a function has one of NaryNode, GraphNode and RandomNode, and copies at most one parameter";
            return Err(Mistake::at(&self.name, message));
        }
        function.params = staging.passed.iter().map(|&index| function.params[index].clone()).collect();
        if function.params.is_empty() {
            return Err(Mistake::at(&self.name, "a function needs at least one parameter; add `params`"));
        }
        Ok(Signature::Function { function, staging })
    }

    fn answer(&self, returns: Option<&Type>, staging: &Staging) -> Result<Answer, Mistake> {
        let can_change = |param: &Param| matches!(param.ty, Type::Array(_) | Type::ListNode | Type::TreeNode);
        let named = |name: &Spanned<String>| staging.values.iter().position(|param| param.name == *name.get_ref());
        match (&self.in_place, &self.prefix, &self.answer, returns) {
            (Some(name), _, _, Some(_)) => Err(Mistake::at(name, "`in_place` goes with `returns = \"void\"`")),
            (_, Some(name), None, Some(Type::Int)) => named(name)
                .filter(|value| staging.values[*value].ty.dimensions() == 1 && staging.passed.contains(value))
                .map(|value| Answer::Prefix { value })
                .ok_or_else(|| Mistake::at(name, "`prefix` must name a parameter that is an array of one dimension")),
            (_, Some(name), ..) => Err(Mistake::at(name, "`prefix` goes with `returns = \"int\"`, and no `answer`")),
            (_, _, Some(key), _) => staging::node_answer(key, returns, staging),
            (.., Some(_)) => Ok(Answer::Returned),
            (Some(name), ..) => named(name)
                .filter(|value| can_change(&staging.values[*value]))
                .map(|value| Answer::InPlace { value })
                .ok_or_else(|| {
                    Mistake::at(name, "`in_place` must name a parameter that is an array, a list or a tree")
                }),
            _ => staging.values.iter().position(can_change).map(|value| Answer::InPlace { value }).ok_or_else(|| {
                Mistake::at(&self.returns, "a `void` function needs an array, a list or a tree to change in place")
            }),
        }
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
        if let Some(name) = self.methods.iter().find_map(|method| method.in_place.as_ref().or(method.prefix.as_ref())) {
            return Err(Mistake::at(name, "a method's result is what it returns, so remove this key"));
        }
        for method in &self.methods {
            if method.answer.is_some() || method.method()?.returns.is_some_and(|ty| ty.is_called_node()) {
                return Err(Mistake::at(&method.returns, "only a [function] may have this kind of result"));
            }
        }
        for spec in self.constructor.iter().chain(self.methods.iter().flat_map(|method| &method.params)) {
            if spec.get_ref().is_staged() || ValueSpec::param(spec)?.ty.is_called_node() {
                return Err(Mistake::at(spec, "only a [function] may have this kind of parameter"));
            }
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
