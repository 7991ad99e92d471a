//! Matches what a submission defines to what a problem asks for.
//!
//! In the languages whose harness calls by name, the result travels as `calls.json`, so no harness is generated.

use serde::Serialize;

use super::adapter::Unfit;
use super::outline::{Definition, Outline, last_name};
use crate::description::signature::{Answer, Link, Method, Param, Signature};
use crate::text::names::{identifiers, letters};

/// Tells a harness what to call.
pub const CALLS_FILE: &str = "calls.json";

/// What a harness calls, in the submission's own spelling.
#[derive(Debug, Serialize)]
pub struct Calls {
    /// `None` for a bare function.
    pub class: Option<String>,
    /// The constructor's parameter types. Only a class problem has them.
    constructor: Option<Vec<String>>,
    in_place: Option<usize>,
    /// Only where the harness needs its part for the rarer shapes.
    staging: Option<Staged>,
    pub methods: Vec<Call>,
    /// The function gets no name that it did not import.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub imports_only: bool,
}

/// A signature's staging, with its types spelled out.
#[derive(Debug, Serialize)]
struct Staged {
    values: Vec<String>,
    passed: Vec<usize>,
    links: Vec<Link>,
    answer: Answer,
    /// The type that is called `Node`.
    node: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Call {
    /// The name in the problem and its cases.
    asked: String,
    pub name: String,
    params: Vec<String>,
    returns: String,
}

impl Outline<'_> {
    /// Finds what to call. `declaration` is shown to the user when something is absent.
    pub fn calls(&self, signature: &Signature, declaration: fn(&Signature) -> String) -> Result<Calls, Unfit> {
        let found = match signature {
            Signature::Function { function, staging } => self.function_calls(function, staging.changed()),
            Signature::Class { name, constructor, methods } => self.class_calls(name, constructor, methods),
        };
        let staging = signature.staging().filter(|_| signature.needs_shapes()).map(|staging| Staged {
            values: type_names(&staging.values),
            passed: staging.passed.clone(),
            links: staging.links.clone(),
            answer: staging.answer,
            node: signature.called_node().map(|node| node.to_string()),
        });
        found.map(|calls| Calls { staging, ..calls }).map_err(|absent| {
            let expected = declaration(signature);
            let hint = self.misspelling(signature, &expected).map(|hint| format!("\n\nhint: {hint}"));
            let expected = if hint.is_some() { expected.trim_end() } else { &expected };
            Unfit(format!("found no {absent}; this problem expects:\n\n{expected}{}", hint.unwrap_or_default()))
        })
    }

    /// Advice for a function whose name is a slip away from one that is lacking. `expected` has the right spelling.
    fn misspelling(&self, signature: &Signature, expected: &str) -> Option<String> {
        let asked = match signature {
            Signature::Function { function, .. } => std::slice::from_ref(function),
            Signature::Class { methods, .. } => methods,
        };
        let names = || self.definitions.iter().map(|found| found.name.as_str());
        let spare = || names().filter(|name| asked.iter().all(|method| !is_spelling(name, &method.name)));
        let mut lacking = asked.iter().filter(|method| !names().any(|name| is_spelling(name, &method.name)));
        lacking.find_map(|method| {
            let wanted = letters(&method.name);
            let distance = |name: &&str| strsim::osa_distance(&letters(name), &wanted);
            let slip = spare().min_by_key(distance).filter(|name| distance(name) <= (wanted.len() / 4).clamp(1, 3))?;
            let right = identifiers(expected).filter(|word| letters(word) == wanted).last().unwrap_or(&method.name);
            Some(format!("`{slip}` looks misspelt; rename it to `{right}`"))
        })
    }

    fn function_calls(&self, function: &Method, in_place: Option<usize>) -> Result<Calls, String> {
        let best = self.defining(function).min_by_key(|found| {
            let owner = found.owner.as_deref();
            let is_usual = owner.map(last_name) == Some("Solution");
            (owner != Some("Solution"), !is_usual, found.name != function.name, owner.is_some())
        });
        let (class, name) = match (best, &self.unnamed) {
            (Some(found), _) => (found.owner.clone(), &found.name),
            (None, Some(unnamed)) => (None, unnamed),
            (None, None) if self.has_error => (Some("Solution".into()), &function.name),
            (None, None) => return Err(format!("function {}", described(function))),
        };
        let methods = vec![Call::new(function, name)];
        Ok(Calls { class, constructor: None, in_place, staging: None, methods, imports_only: false })
    }

    fn class_calls(&self, name: &str, constructor: &[Param], methods: &[Method]) -> Result<Calls, String> {
        let class = self.class(name, methods).or(self.has_error.then_some(name));
        let class = class.ok_or_else(|| format!("class `{name}`"))?;
        let is_open = self.has_error || self.open_classes.iter().any(|open| open == class);
        let call = |method| match self.method(class, method) {
            Some(found) => Ok(Call::new(method, &found.name)),
            None if is_open => Ok(Call::new(method, &method.name)),
            None => Err(format!("method {} in `{class}`", described(method))),
        };
        let methods = methods.iter().map(call).collect::<Result<_, _>>()?;
        Ok(Calls {
            class: Some(class.into()),
            constructor: Some(type_names(constructor)),
            in_place: None,
            staging: None,
            methods,
            imports_only: false,
        })
    }

    /// The class with this name, or else one that has all the methods.
    fn class(&self, name: &str, methods: &[Method]) -> Option<&str> {
        let owners = || self.definitions.iter().filter_map(|found| found.owner.as_deref());
        let classes = || owners().chain(self.open_classes.iter().map(String::as_str));
        let has_all = |class: &&str| methods.iter().all(|method| self.method(class, method).is_some());
        let candidates = methods.first().into_iter().flat_map(|first| self.defining(first));
        let complete = candidates.filter_map(|found| found.owner.as_deref()).filter(has_all);
        classes()
            .find(|class| *class == name)
            .or_else(|| classes().find(|class| is_spelling(class, name)))
            .or_else(|| complete.min_by_key(|class| last_name(class) != name))
            .or(self.unnamed.as_deref())
    }

    fn method(&self, class: &str, method: &Method) -> Option<&Definition<'_>> {
        let own = self.defining(method).filter(|found| found.owner.as_deref() == Some(class));
        own.min_by_key(|found| found.name != method.name)
    }

    fn defining(&self, method: &Method) -> impl Iterator<Item = &Definition<'_>> {
        let (name, arity) = (method.name.clone(), method.params.len());
        let has_arity = move |found: &&Definition<'_>| !self.checks_arity || found.params.len() == arity;
        self.definitions.iter().filter(move |found| is_spelling(&found.name, &name)).filter(has_arity)
    }
}

impl Calls {
    /// The file that tells the harness what to call.
    pub fn file(&self) -> (String, String) {
        (CALLS_FILE.into(), serde_json::to_string(self).expect("strings and numbers are valid JSON"))
    }
}

impl Call {
    fn new(method: &Method, name: &str) -> Self {
        let returns = method.returns.as_ref().map_or_else(|| "void".into(), ToString::to_string);
        Self { asked: method.name.clone(), name: name.into(), params: type_names(&method.params), returns }
    }
}

fn type_names(params: &[Param]) -> Vec<String> {
    params.iter().map(|param| param.ty.to_string()).collect()
}

fn described(method: &Method) -> String {
    let names: Vec<&str> = method.params.iter().map(|param| param.name.as_str()).collect();
    format!("`{}({})`", method.name, names.join(", "))
}

/// Whether two names differ only as `stone_game_ix` and `stoneGameIX` do. A leading underscore marks a helper.
fn is_spelling(name: &str, asked: &str) -> bool {
    let is_one_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_one_word && name.starts_with('_') == asked.starts_with('_') && letters(name) == letters(asked)
}
