//! Writes the few lines of C++ that name a submission's class, its functions and the problem's types.

use crate::description::signature::{Answer, Method, Param, Signature, Staging, Type};
use crate::language::adapter::Unfit;
use crate::language::c::source::Source;
use crate::language::c::{self, gcc, node_definitions, staging};

pub const PRELUDE: (&str, &str) = ("judge_prelude.hpp", include_str!("harness/judge_prelude.hpp"));

/// Those that C lacks, and the types that a declaration names.
const KEYWORDS: &str = "and catch class concept delete explicit export friend mutable namespace new not operator or \
    private protected public requires string template this throw try typename using vector virtual xor";

const HEADERS: [&str; 13] = [
    "algorithm",
    "climits",
    "cmath",
    "functional",
    "iostream",
    "map",
    "numeric",
    "queue",
    "set",
    "string",
    "unordered_map",
    "unordered_set",
    "vector",
];

pub struct Generated {
    pub text: String,
    /// Whether something that is called was left private.
    pub reaches_private: bool,
}

pub fn generate(source: &Source<'_>, signature: &Signature) -> Result<Generated, Unfit> {
    // Default arguments and overloads are left to the compiler, so the outline checks no arity.
    let calls = source.outline.calls(signature, declaration)?;

    let mut class = calls.class.as_deref();
    let (constructor, body) = match signature {
        Signature::Function { function, staging } => {
            let name = &calls.methods[0].name;
            // Macros can hide a class, or its end, from our parser though not from the compiler.
            if source.outline.has_error && class.is_none_or(|class| class == "Solution") {
                class = source.mentions("Solution").then_some("Solution");
            }
            let bare = source.functions().find(|found| found.owner.is_none() && found.name == *name);
            let path = format!("::{}{name}", bare.map_or("", |found| &found.module));
            let body = match (class, staging.is_plain()) {
                (Some(_), true) => call(function, staging.changed(), &format!("JUDGE_METHOD({name})")),
                (None, true) => call(function, staging.changed(), &format!("JUDGE_FUNCTION({path})")),
                (Some(_), false) => staged_call(function, staging, &format!("object.{name}")),
                (None, false) => staged_call(function, staging, &path),
            };
            (&[][..], body)
        }
        Signature::Class { constructor, methods, .. } => {
            let mut body = String::from("while (judge_next_call())\n");
            for (method, found) in methods.iter().zip(&calls.methods) {
                let call = call(method, None, &format!("JUDGE_METHOD({})", found.name));
                body += &format!("if (judge_call_is(\"{}\"))\n{call}else\n", method.name);
            }
            (&constructor[..], body + ";\n")
        }
    };
    let start = match signature {
        Signature::Function { function, .. } => gcc::expecting(&method_declaration(function)),
        Signature::Class { name, .. } => {
            gcc::expecting(&format!("{name}({})", parameters(constructor))) + "judge_begin_calls();\n"
        }
    };
    // `class` finds the type even where a function or a variable has its name.
    let object = class.map_or_else(|| "NoObject".into(), |class| format!("class ::{class}"));
    let text = format!(
        "namespace judge_harness {{\nstatic void run_case() {{\n{start}\
         {}::with_object<{object}>([]({object} &object) {{\n{body}}});\n}}\n}}\n\
         void judge_case() {{ judge_harness::run_case(); }}\n",
        codecs(constructor),
    );
    let is_called = |name: &str| {
        class.is_some_and(|class| class.ends_with(name)) || calls.methods.iter().any(|call| call.name == name)
    };
    let mut members = source.functions().filter(|function| function.owner.as_deref() == class);
    Ok(Generated { text, reaches_private: members.any(|function| function.is_private && is_called(&function.name)) })
}

fn call(method: &Method, in_place: Option<usize>, callee: &str) -> String {
    let result = match (in_place, &method.returns) {
        (Some(index), _) => format!("InPlace<{index}>"),
        (None, Some(ty)) => format!("Returned<{}>", codec(ty)),
        (None, None) => "Nothing".into(),
    };
    format!(
        "{}{}::call<{result}>(object, {callee});\n",
        gcc::expecting(&method_declaration(method)),
        codecs(&method.params)
    )
}

/// A call with LeetCode's own types, since the values are linked up before the function's types could be known.
fn staged_call(function: &Method, staging: &Staging, callee: &str) -> String {
    let nodes = |ty: &Type| format!("&{}::nodes", codec(ty));
    let codec_of = |value: usize| codec(&staging.values[value].ty);
    let mut text = gcc::expecting(&method_declaration(function));
    text.extend(
        (0..staging.values.len()).map(|value| format!("auto judge_{value} = read_usual<{}>();\n", codec_of(value))),
    );
    let arguments: Vec<String> = staging.passed.iter().map(|&value| staging::argument(staging, value)).collect();
    let call = format!("{callee}({})", arguments.join(", "));
    let last = match (staging.answer, &function.returns) {
        (Answer::InPlace { value }, _) => format!("{call};\n{}::write(judge_{value})", codec_of(value)),
        (Answer::Prefix { value }, _) => format!("write_prefix<{}>(judge_{value}, {call})", codec_of(value)),
        (Answer::Returned, Some(ty)) => format!("{}::write({call})", codec(ty)),
        (answer, Some(ty)) => {
            let node = format!("const_cast<{0} *>(static_cast<const {0} *>({call}))", ty.node_name());
            staging::write_node(answer, &nodes(ty), &node)
        }
        (_, None) => call,
    };
    format!("{text}{}{last};\n", staging::links(staging, nodes))
}

fn codecs(params: &[Param]) -> String {
    format!("Parameters<{}>", params.iter().map(|param| codec(&param.ty)).collect::<Vec<_>>().join(", "))
}

fn codec(ty: &Type) -> String {
    match ty {
        Type::Int => "Int".into(),
        Type::Long => "Long".into(),
        Type::Double => "Double".into(),
        Type::Bool => "Bool".into(),
        Type::Char => "Char".into(),
        Type::String => "String".into(),
        Type::Array(item) => format!("Array<{}>", codec(item)),
        Type::ListNode => "List<ListNode>".into(),
        Type::TreeNode => "Tree<TreeNode>".into(),
        Type::NaryNode => "Nary<Node>".into(),
        Type::GraphNode => "Graph<Node>".into(),
        Type::RandomNode => "Random<Node>".into(),
    }
}

pub fn starter(signature: Option<&Signature>) -> String {
    let head = HEADERS.map(|header| format!("#include <{header}>\n")).concat() + "using namespace std;\n\n";
    let Some(signature) = signature else { return head + "int main() {\n    return 0;\n}\n" };
    let signature = signature.avoiding(c::KEYWORDS).avoiding(KEYWORDS);
    let body = |returns: bool| if returns { " {\n        return {};\n    }\n" } else { " {\n    }\n" };
    format!("{head}{}{}\n", node_definitions(PRELUDE.1, &signature), class(&signature, body, "\n"))
}

/// The class as LeetCode declares it.
fn declaration(signature: &Signature) -> String {
    class(signature, |_| ";\n", "")
}

/// `body` ends a member, given whether that returns a value, and `gap` stands between members.
fn class(signature: &Signature, body: fn(bool) -> &'static str, gap: &str) -> String {
    let method = |method: &Method| format!("    {}{}", method_declaration(method), body(method.returns.is_some()));
    let (class, members) = match signature {
        Signature::Function { function, .. } => ("Solution", vec![method(function)]),
        Signature::Class { name, constructor, methods } => {
            let constructor = format!("    {name}({}){}", parameters(constructor), body(false));
            (name.as_str(), [constructor].into_iter().chain(methods.iter().map(method)).collect())
        }
    };
    format!("class {class} {{\npublic:\n{}}};", members.join(gap))
}

fn method_declaration(Method { name, params, returns }: &Method) -> String {
    format!("{} {name}({})", returns.as_ref().map_or_else(|| "void".into(), spelling), parameters(params))
}

fn parameters(params: &[Param]) -> String {
    let declare =
        |Param { name, ty }: &Param| format!("{}{} {name}", spelling(ty), if ty.dimensions() > 0 { "&" } else { "" });
    params.iter().map(declare).collect::<Vec<_>>().join(", ")
}

fn spelling(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Double | Type::Bool | Type::Char | Type::String => ty.to_string(),
        Type::Long => "long long".into(),
        Type::Array(item) => format!("vector<{}>", spelling(item)),
        node => format!("{}*", node.node_name()),
    }
}
