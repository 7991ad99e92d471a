//! Writes the `main` that names a submission's functions and the problem's types. Inference does the rest.

use super::declaration::{self, declaration};
use super::nodes::shares_lists;
use super::rustc::EXPECTS;
use super::source::Source;
use crate::description::signature::{Answer, Link, Method, Param, Signature, Staging, Type};
use crate::language::adapter::Unfit;
use crate::language::outline::{Definition, WrittenType};

/// Gives the text, and the type whose functions it calls.
pub fn generate(source: &Source<'_>, signature: &Signature) -> Result<(String, Option<String>), Unfit> {
    let calls = source.outline.calls(signature, declaration)?;
    let class = calls.class.as_deref();
    let find = |name: &str| {
        source.outline.definitions.iter().find(|found| found.owner.as_deref() == class && found.name == name)
    };
    let call = |name: &str| Call { signature, class, name: name.into(), function: find(name) };

    let body = match signature {
        Signature::Function { function, .. } => {
            let call = call(&calls.methods[0].name);
            let object = match class.filter(|_| call.function.is_some_and(|found| found.receiver.is_some())) {
                None => String::new(),
                Some(class) if find("new").is_some_and(|new| new.params.is_empty()) => format!("{class}::new()"),
                Some(class) if source.has_fields(class) => format!("<{class} as Default>::default()"),
                Some(class) => format!("{class} {{}}"),
            };
            format!("let mut judge_object = ({object}); {}", call.statements(function))
        }
        Signature::Class { constructor, methods, .. } => {
            let (reads, new) = call("new").expression(constructor);
            let expected = declaration::constructor(signature, constructor);
            let mut body =
                format!("judge_wire.begin_calls();\n{reads}let mut judge_object = {new}; {EXPECTS}{expected}\n");
            body += "while let Some(judge_name) = judge_wire.next_call() { match judge_name {\n";
            for (method, found) in methods.iter().zip(&calls.methods) {
                body += &format!("{:?} => {{ {} }}\n", method.name, call(&found.name).statements(method));
            }
            body + "_ => {} } }\n"
        }
    };
    let main = format!("fn main() {{ ::judge_harness::serve(|judge_wire| {{\n{body}}}) }}\n");
    Ok((main, calls.class))
}

struct Call<'a> {
    signature: &'a Signature,
    class: Option<&'a str>,
    name: String,
    /// `None` if a syntax error hides it.
    function: Option<&'a Definition<'a>>,
}

impl Call<'_> {
    /// One line, which ends in the expected declaration so that an error on it can show that.
    fn statements(&self, method: &Method) -> String {
        let (reads, call) = self.expression(&method.params);
        let staging = self.signature.staging();
        let codec_of = |value: usize| staging.map(|staging| self.codec(&staging.values[value].ty)).unwrap_or_default();
        let write = match (staging.map_or(Answer::Returned, |staging| staging.answer), &method.returns) {
            (Answer::Returned, Some(ty)) => format!("write::<{}, _>(judge_result)", self.codec(ty)),
            (Answer::Returned, None) => "put(\"null\")".into(),
            (Answer::InPlace { value }, _) => format!("write::<{}, _>(judge_{value})", codec_of(value)),
            (Answer::Prefix { value }, _) => {
                format!("write_prefix::<{}, _>(judge_{value}, judge_result as i128)", codec_of(value))
            }
            (Answer::NodeValue, _) => "write_node_value(judge_result)".into(),
            (Answer::NodeIndex { .. }, _) => "write_node_index(judge_result)".into(),
            (Answer::Junction { .. }, _) => "write_junction(judge_result, judge_junction)".into(),
        };
        // What is not written may borrow from what is.
        let last =
            format!("let {} = {call}; judge_wire.{write}", if method.returns.is_some() { "judge_result" } else { "_" });
        let has_receiver = self.function.is_some_and(|function| function.receiver.is_some());
        format!("{reads}{last}; {EXPECTS}{}\n", declaration::method(self.signature, method, has_receiver))
    }

    /// The statements that read the arguments, and the call.
    fn expression(&self, params: &[Param]) -> (String, String) {
        let pass = |ty: WrittenType<'_>, name: &str| format!("{}{name}", if ty.is_borrowed { "&mut " } else { "" });
        let receiver = self.function.and_then(|function| function.receiver);
        let mut arguments: Vec<String> = receiver.map(|ty| pass(ty, "judge_object")).into_iter().collect();
        let mut reads = String::new();
        let staging = self.signature.staging();
        for (index, Param { ty, .. }) in staging.map_or(params, |staging| &staging.values).iter().enumerate() {
            let place = staging.map_or(Some(index), |staging| staging.passed.iter().position(|value| *value == index));
            let taken = self.function.and_then(|function| Some(function.params.get(place?)?.ty)).unwrap_or_default();
            let is_found = staging.is_some_and(|staging| staging.is_found(index));
            let holder = match taken.base {
                _ if *ty == Type::Int && (place.is_none() || is_found) => "i64",
                _ if !taken.is_borrowed => "_",
                "str" => "::std::string::String",
                slice if slice.starts_with('[') => "::std::vec::Vec<_>",
                _ => "_",
            };
            reads += &format!("let mut judge_{index} = judge_wire.read::<{}, {holder}>(); ", self.codec(ty));
            arguments.extend(place.map(|_| pass(taken, &format!("judge_{index}"))));
        }
        reads.extend(staging.map(links));
        let module = || self.function.map(|function| function.module.clone()).unwrap_or_default();
        let path = self.class.map_or_else(module, |class| format!("{class}::"));
        (reads, format!("{path}r#{}({})", self.name, arguments.join(", ")))
    }

    fn codec(&self, ty: &Type) -> String {
        let name = match ty {
            Type::Int | Type::Long => "Integer",
            Type::Double => "Double",
            Type::Bool => "Bool",
            Type::Char => "Char",
            Type::String => "Text",
            Type::Array(item) => &format!("Array<{}>", self.codec(item)),
            Type::ListNode if shares_lists(self.signature) => "SharedList",
            Type::ListNode => "List",
            Type::TreeNode => "Tree",
            Type::NaryNode => "Nary",
            Type::GraphNode => "Graph",
            Type::RandomNode => "Random",
        };
        format!("::judge_harness::{name}")
    }
}

/// The statements that link up the values that were read.
fn links(staging: &Staging) -> String {
    let mut text = String::new();
    if let Answer::NodeIndex { list } = staging.answer {
        text += &format!("::judge_harness::remember(&judge_{list}); ");
    }
    text.extend(staging.links.iter().map(|link| match *link {
        Link::Find { value, within } => {
            format!("let mut judge_{value} = ::judge_harness::find(&judge_{within}, judge_{value}); ")
        }
        Link::Cycle { list, position } => format!("::judge_harness::close_cycle(&judge_{list}, judge_{position}); "),
        Link::Join { list, skip, other, other_skip } => format!(
            "let judge_junction = \
             ::judge_harness::join(&judge_{list}, judge_{skip}, &mut judge_{other}, judge_{other_skip}); "
        ),
    }));
    text
}
