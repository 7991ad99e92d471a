//! How LeetCode declares a problem's functions in C.

use heck::ToUpperCamelCase;

use crate::description::signature::{Method, Param, Signature, Type};
use crate::language::starter::{definition, distinct};

pub const PRELUDE: (&str, &str) = ("judge_prelude.h", include_str!("harness/judge_prelude.h"));

/// With the macros that gcc defines in lower case.
pub const KEYWORDS: &str = "asm auto bool break case char const continue default do double else enum extern \
    false float for goto if inline int linux long register restrict return short signed sizeof static struct switch \
    true typedef typeof union unix unsigned void volatile while";

const HEADERS: &str = "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";

pub fn starter(signature: Option<&Signature>) -> String {
    let Some(signature) = signature else { return format!("{HEADERS}\nint main(void) {{\n    return 0;\n}}\n") };
    let mut text = format!("{HEADERS}\n{}", node_definitions(PRELUDE.1, signature));
    if let Signature::Class { name, .. } = signature {
        text += &format!("typedef struct {{\n}} {name};\n\n");
    }
    let define = |head: &str| {
        let body = match head.split(' ').next().unwrap_or_default() {
            "void" => "",
            "bool" => "    return false;\n",
            ty if ty.ends_with('*') || head.starts_with("struct ") || head.starts_with("long long*") => {
                "    return NULL;\n"
            }
            _ => "    return 0;\n",
        };
        format!("{head} {{\n{body}}}\n")
    };
    text + &declaration(&signature.avoiding(KEYWORDS)).lines().map(define).collect::<Vec<_>>().join("\n")
}

/// Every function that a submission defines, one a line.
pub fn declaration(signature: &Signature) -> String {
    match signature {
        Signature::Function { function: method, .. } => function(None, method),
        Signature::Class { name, constructor, methods } => {
            let mut lines = vec![create(name, constructor)];
            lines.extend(methods.iter().map(|method| function(Some(name), method)));
            if methods.iter().all(|method| method.name.to_upper_camel_case() != "Free") {
                lines.push(format!("void {}Free({name}* obj)", prefix(name)));
            }
            lines.join("\n")
        }
    }
}

pub fn create(class: &str, params: &[Param]) -> String {
    format!("{class}* {}Create({})", prefix(class), listed(parameters(params)))
}

pub fn function(class: Option<&str>, Method { name, params, returns }: &Method) -> String {
    let mut all: Vec<_> = class.map(|class| (format!("{class}*"), "obj".into())).into_iter().collect();
    all.extend(parameters(params));
    let dimensions = returns.as_ref().map_or(0, Type::dimensions);
    all.extend((0..dimensions).map(|depth| {
        let name = match (class, depth) {
            (None, 1..) => format!("return{}Sizes", "Column".repeat(depth)),
            (None, 0) => "returnSize".into(),
            (Some(_), _) => format!("ret{}Size", "Col".repeat(depth)),
        };
        (format!("int{}", "*".repeat(depth + 1)), name)
    }));
    let name = class.map_or_else(|| name.clone(), |class| prefix(class) + &name.to_upper_camel_case());
    format!("{} {name}({})", returns.as_ref().map_or_else(|| "void".into(), spelling), listed(all))
}

/// Each one's type and name. An array is followed by its length, then by its rows' lengths, and so on.
fn parameters(params: &[Param]) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for Param { name, ty } in params {
        all.push((spelling(ty), name.clone()));
        let size = |depth| (format!("int{}", "*".repeat(depth)), format!("{name}{}Size", "Col".repeat(depth)));
        all.extend((0..ty.dimensions()).map(size));
    }
    all
}

/// A problem may have taken a name that we add, such as `obj` or `numsSize`.
fn listed(parameters: Vec<(String, String)>) -> String {
    let (types, names): (Vec<_>, Vec<_>) = parameters.into_iter().unzip();
    types.iter().zip(distinct(names)).map(|(ty, name)| format!("{ty} {name}")).collect::<Vec<_>>().join(", ")
}

/// `LRUCache` gives `lRUCache`.
fn prefix(class: &str) -> String {
    let mut letters = class.chars();
    letters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(letters).collect()
}

pub fn spelling(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Double | Type::Bool | Type::Char => ty.to_string(),
        Type::Long => "long long".into(),
        Type::String => "char*".into(),
        Type::Array(item) => spelling(item) + "*",
        node => format!("struct {}*", node.node_name()),
    }
}

/// The prelude's definition of each node type that the signature uses.
pub fn node_definitions(prelude: &str, signature: &Signature) -> String {
    let of = |node| prelude.split_once(&format!("JUDGE_WANTS_{node}\n")).map_or("", |(_, rest)| rest);
    signature.node_types().map(|node| definition(of(node), "struct ") + "\n").collect()
}
