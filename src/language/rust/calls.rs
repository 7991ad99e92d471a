//! Writes the `main` that names a submission's functions and the problem's types. Inference does the rest.

use heck::ToSnakeCase;

use super::rustc::EXPECTS;
use super::source::{Function, Passing, Source};
use crate::language::adapter::Unfit;
use crate::language::outline::{Definition, Outline};
use crate::signature::{Method, Param, Signature, Type};

/// Gives the text, and the type whose functions it calls.
pub fn generate(source: &Source<'_>, signature: &Signature) -> Result<(String, Option<String>), Unfit> {
    let definitions = source.functions.iter().map(|function| Definition {
        owner: function.owner.clone(),
        name: function.name.into(),
        arity: Some(function.params.len()),
    });
    let outline = Outline { definitions: definitions.collect(), has_error: source.has_error, ..Outline::default() };
    let calls = outline.calls(signature, declaration)?;
    let class = calls.class.as_deref();
    let find = |name: &str| source.functions.iter().find(|found| found.owner.as_deref() == class && found.name == name);
    let call = |name: &str| Call { class, name: name.into(), function: find(name) };

    let body = match signature {
        Signature::Function { function, staging } => {
            let call = call(&calls.methods[0].name);
            let object = match class.filter(|_| call.function.is_some_and(|found| found.receiver.is_some())) {
                None => String::new(),
                Some(class) if find("new").is_some_and(|new| new.params.is_empty()) => format!("{class}::new()"),
                Some(class) if source.has_fields(class) => format!("<{class} as Default>::default()"),
                Some(class) => format!("{class} {{}}"),
            };
            format!("let mut judge_object = ({object}); {}", call.statements(function, staging.changed()))
        }
        Signature::Class { constructor, methods, .. } => {
            let (reads, new) = call("new").expression(constructor);
            let expected = constructor_declaration(constructor);
            let mut body =
                format!("judge_wire.begin_calls();\n{reads}let mut judge_object = {new}; {EXPECTS}{expected}\n");
            body += "while let Some(judge_name) = judge_wire.next_call() { match judge_name {\n";
            for (method, found) in methods.iter().zip(&calls.methods) {
                body += &format!("{:?} => {{ {} }}\n", method.name, call(&found.name).statements(method, None));
            }
            body + "_ => {} } }\n"
        }
    };
    let main = format!("fn main() {{ ::judge_harness::serve(|judge_wire| {{\n{body}}}) }}\n");
    Ok((main, calls.class))
}

struct Call<'a> {
    class: Option<&'a str>,
    name: String,
    /// `None` if a syntax error hides it.
    function: Option<&'a Function<'a>>,
}

impl Call<'_> {
    /// One line, which ends in the expected declaration so that an error on it can show that.
    fn statements(&self, method: &Method, in_place: Option<usize>) -> String {
        let (reads, call) = self.expression(&method.params);
        let write = |ty, value: &str| format!("judge_wire.write::<{}, _>({value})", codec(ty));
        let last = match (in_place, &method.returns) {
            (Some(index), _) => format!("{call}; {}", write(&method.params[index].ty, &format!("judge_{index}"))),
            (None, Some(ty)) => format!("let judge_result = {call}; {}", write(ty, "judge_result")),
            (None, None) => format!("{call}; judge_wire.put(\"null\")"),
        };
        let has_receiver = self.function.is_some_and(|function| function.receiver.is_some());
        format!("{reads}{last}; {EXPECTS}{}\n", method_declaration(method, has_receiver, in_place))
    }

    /// The statements that read the arguments, and the call.
    fn expression(&self, params: &[Param]) -> (String, String) {
        let pass = |passing, name: &str| format!("{}{name}", if passing == Passing::Owned { "" } else { "&mut " });
        let receiver = self.function.and_then(|function| function.receiver);
        let mut arguments: Vec<String> = receiver.map(|passing| pass(passing, "judge_object")).into_iter().collect();
        let mut reads = String::new();
        for (index, param) in params.iter().enumerate() {
            let passing =
                self.function.and_then(|function| function.params.get(index).copied()).unwrap_or(Passing::Owned);
            let holder = match passing {
                Passing::Owned | Passing::Borrowed => "_",
                Passing::Slice => "::std::vec::Vec<_>",
                Passing::Str => "::std::string::String",
            };
            reads += &format!("let mut judge_{index} = judge_wire.read::<{}, {holder}>(); ", codec(&param.ty));
            arguments.push(pass(passing, &format!("judge_{index}")));
        }
        let module = || self.function.map(|function| function.module.clone()).unwrap_or_default();
        let path = self.class.map_or_else(module, |class| format!("{class}::"));
        (reads, format!("{path}r#{}({})", self.name, arguments.join(", ")))
    }
}

fn codec(ty: &Type) -> String {
    let name = match ty {
        Type::Int | Type::Long => "Integer",
        Type::Double => "Double",
        Type::Bool => "Bool",
        Type::Char => "Char",
        Type::String => "Text",
        Type::Array(item) => &format!("Array<{}>", codec(item)),
        Type::ListNode => "List",
        Type::TreeNode => "Tree",
        Type::NaryNode => "Nary",
        Type::GraphNode => "Graph",
        Type::RandomNode => "Random",
    };
    format!("::judge_harness::{name}")
}

/// The `impl` as LeetCode declares it.
fn declaration(signature: &Signature) -> String {
    let (class, functions) = match signature {
        Signature::Function { function, staging } => {
            ("Solution", vec![method_declaration(function, false, staging.changed())])
        }
        Signature::Class { name, constructor, methods } => {
            let methods = methods.iter().map(|method| method_declaration(method, true, None));
            (name.as_str(), [constructor_declaration(constructor)].into_iter().chain(methods).collect())
        }
    };
    format!("impl {class} {{\n    {}\n}}", functions.join("\n    "))
}

fn constructor_declaration(params: &[Param]) -> String {
    format!("pub fn new({}) -> Self", parameters(params, None).collect::<Vec<_>>().join(", "))
}

fn method_declaration(
    Method { name, params, returns }: &Method,
    has_receiver: bool,
    in_place: Option<usize>,
) -> String {
    let all: Vec<String> =
        has_receiver.then(|| "&mut self".into()).into_iter().chain(parameters(params, in_place)).collect();
    let returns = returns.as_ref().map(|ty| format!(" -> {}", spelling(ty))).unwrap_or_default();
    format!("pub fn {}({}){returns}", name.to_snake_case(), all.join(", "))
}

fn parameters(params: &[Param], in_place: Option<usize>) -> impl Iterator<Item = String> {
    params.iter().enumerate().map(move |(index, Param { name, ty })| {
        format!("{}: {}{}", name.to_snake_case(), if in_place == Some(index) { "&mut " } else { "" }, spelling(ty))
    })
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Double => "f64".into(),
        Type::Bool | Type::Char => ty.to_string(),
        Type::String => "String".into(),
        Type::Array(item) => format!("Vec<{}>", spelling(item)),
        Type::ListNode => "Option<Box<ListNode>>".into(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".into(),
        Type::NaryNode | Type::GraphNode | Type::RandomNode => "Option<Rc<RefCell<Node>>>".into(),
    }
}
