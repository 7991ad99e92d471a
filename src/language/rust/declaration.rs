//! How LeetCode declares a problem's functions in Rust, and the starter code that follows from that.

use heck::ToSnakeCase;

use super::nodes::{self, shares_lists};
use crate::description::signature::{Method, Param, Signature, Type};
use crate::language::starter::{distinct, unreserved};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";

/// It reads no further than it must, which also suits an interactive problem.
const PROGRAM: &str = r#"fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let line = lines.next().unwrap_or_default();
    let words: Vec<&str> = line.split_whitespace().collect();
    println!("{words:?}");
}
"#;

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return PROGRAM.into() };
    let mut parts: Vec<String> = Vec::new();
    for node in signature.node_types() {
        let (_, definition) = nodes::definition(signature, &node).split_once("\n\n").unwrap_or_default();
        parts.push(definition.replace("::std::rc::", "").replace("::std::cell::", ""));
    }
    if parts.iter().any(|definition| definition.contains("Rc<")) {
        parts.insert(0, "use std::cell::RefCell;\nuse std::rc::Rc;\n".into());
    }
    let (class, functions) = functions(signature);
    parts.push(format!("pub struct {class}{}\n", if signature.staging().is_some() { ";" } else { " {}" }));
    let define = |(head, params): &(String, &[Param])| format!("    {head} {{\n{}    }}\n", placeholder(params));
    let functions: Vec<String> = functions.iter().map(define).collect();
    parts.push(format!("impl {class} {{\n{}}}\n", functions.join("\n")));
    parts.join("\n")
}

/// A body that draws no warning. It only borrows, so its first line does no harm if it is left in.
fn placeholder(params: &[Param]) -> String {
    let names = parameter_names(params).join(", &");
    let mention = match params {
        [] => String::new(),
        [_] => format!("        let _ = &{names}; // Not used yet.\n"),
        _ => format!("        let _ = (&{names}); // Not used yet.\n"),
    };
    mention + "        todo!()\n"
}

/// The `impl`, without bodies.
pub fn declaration(signature: &Signature) -> String {
    let (class, functions) = functions(signature);
    let heads: Vec<String> = functions.into_iter().map(|(head, _)| head).collect();
    format!("impl {class} {{\n    {}\n}}", heads.join("\n    "))
}

/// The type's name, and each function's head with its parameters.
fn functions(signature: &Signature) -> (&str, Vec<(String, &[Param])>) {
    match signature {
        Signature::Function { function, .. } => {
            ("Solution", vec![(method(signature, function, false), &function.params)])
        }
        Signature::Class { name, constructor: params, methods } => {
            let methods = methods.iter().map(|each| (method(signature, each, true), &each.params[..]));
            (name, [(constructor(signature, params), &params[..])].into_iter().chain(methods).collect())
        }
    }
}

pub fn constructor(signature: &Signature, params: &[Param]) -> String {
    format!("pub fn new({}) -> Self", parameters(signature, params).collect::<Vec<_>>().join(", "))
}

pub fn method(signature: &Signature, Method { name, params, returns }: &Method, has_receiver: bool) -> String {
    let all: Vec<String> =
        has_receiver.then(|| "&mut self".into()).into_iter().chain(parameters(signature, params)).collect();
    let returns = returns.as_ref().map(|ty| format!(" -> {}", spelling(signature, ty))).unwrap_or_default();
    format!("pub fn {}({}){returns}", unreserved(&name.to_snake_case(), KEYWORDS), all.join(", "))
}

fn parameters(signature: &Signature, params: &[Param]) -> impl Iterator<Item = String> {
    let changed = signature.staging().and_then(|staging| Some(&staging.values[staging.changed()?].name));
    params.iter().zip(parameter_names(params)).map(move |(Param { name, ty }, spelled)| {
        let borrow = if changed == Some(name) { "&mut " } else { "" };
        format!("{spelled}: {borrow}{}", spelling(signature, ty))
    })
}

fn parameter_names(params: &[Param]) -> Vec<String> {
    distinct(params.iter().map(|param| unreserved(&param.name.to_snake_case(), KEYWORDS)))
}

fn spelling(signature: &Signature, ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Double => "f64".into(),
        Type::Bool | Type::Char => ty.to_string(),
        Type::String => "String".into(),
        Type::Array(item) => format!("Vec<{}>", spelling(signature, item)),
        Type::ListNode if !shares_lists(signature) => "Option<Box<ListNode>>".into(),
        node => format!("Option<Rc<RefCell<{}>>>", node.node_name()),
    }
}
