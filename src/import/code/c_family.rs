//! Declarations in C++, and in C, where an array is a pointer with its sizes beside it.

use tree_sitter::Node;

use super::{Callable, Declared, around, members};
use crate::description::signature::Type;
use crate::import::typing::Leaf;
use crate::language::syntax::Syntax;

/// A function with its types still as text.
struct Spelled {
    callable: Callable,
    params: Vec<(String, String)>,
    returns: String,
}

pub fn of_cpp(syntax: &Syntax) -> Vec<Callable> {
    let typed = |Spelled { callable, params, returns }| Callable {
        params: params.into_iter().map(|(name, ty)| (name, Declared::read(&ty, "cpp"))).collect(),
        returns: Declared::read(&returns, "cpp"),
        ..callable
    };
    functions(syntax).into_iter().map(typed).collect()
}

pub fn of_c(syntax: &Syntax) -> Vec<Callable> {
    functions(syntax).into_iter().map(c_function).collect()
}

fn c_function(Spelled { mut callable, mut params, returns }: Spelled) -> Callable {
    // A class's functions are `Stack* stackCreate()` and `stackPush(Stack* obj, ...)`.
    let class_of = |ty: &str| pattern!(r"(\w+) *\* *$").captures(ty).map(|found| found[1].to_owned());
    if let Some(class) = params.first().filter(|(name, _)| name == "obj").and_then(|(_, ty)| class_of(ty)) {
        params.remove(0);
        callable.name = callable.name.get(class.len()..).unwrap_or_default().to_owned();
        callable.owner = Some(class);
    } else if let Some(class) = class_of(&returns).filter(|_| callable.name.ends_with("Create")) {
        (callable.name, callable.owner) = (class.clone(), Some(class));
    }
    let has = |name: String| params.iter().any(|(other, _)| *other == name);
    let sizes = |name: &str| usize::from(has(format!("{name}Size"))) + usize::from(has(format!("{name}ColSize")));
    let is_size = |name: &str| {
        let array = name.strip_suffix("ColSize").or(name.strip_suffix("Size"));
        array.is_some_and(|array| has(array.into())) || pattern!(r"^ret(urn)?(Col(umn)?)?Sizes?$").is_match(name)
    };
    let own = params.iter().filter(|(name, _)| !is_size(name));
    callable.params = own.map(|(name, ty)| (name.clone(), c_type(ty, sizes(name)))).collect();
    callable.returns =
        c_type(&returns, params.iter().filter(|(name, _)| is_size(name) && name.starts_with("ret")).count());
    callable
}

/// `sizes` counts the levels whose lengths are passed along, which tells `char[]` from a string.
fn c_type(spelled: &str, sizes: usize) -> Declared {
    let Declared { dimensions, leaf } = Declared::read(spelled, "c");
    let pointers = dimensions + spelled.matches('*').count();
    match leaf {
        Leaf::Known(Type::Char) if pointers > sizes => {
            Declared { dimensions: pointers - 1, leaf: Leaf::Known(Type::String) }
        }
        Leaf::Known(Type::ListNode | Type::TreeNode) | Leaf::Foreign(_) => {
            Declared { dimensions: pointers.saturating_sub(1), leaf }
        }
        _ => Declared { dimensions: pointers, leaf },
    }
}

fn functions(syntax: &Syntax) -> Vec<Spelled> {
    syntax
        .nodes()
        .filter(|node| node.kind() == "function_definition")
        .filter_map(|node| function(syntax, node))
        .collect()
}

fn function(syntax: &Syntax, node: Node) -> Option<Spelled> {
    let mut declarator = node.child_by_field_name("declarator")?;
    let mut returns = syntax.field(node, "type").unwrap_or_default().to_owned();
    while declarator.kind() != "function_declarator" {
        returns.extend((declarator.kind() == "pointer_declarator").then_some('*'));
        declarator = declarator.child_by_field_name("declarator").or_else(|| declarator.named_child(0))?;
    }
    let param = |param: Node| {
        let parts = pattern!(r"(?s)^(.*?)(\w+)\s*((?:\[\w*\])*)\s*(=.*)?$").captures(syntax.text(param))?;
        Some((parts[2].to_owned(), format!("{}{}", &parts[1], "[]".repeat(parts[3].matches('[').count()))))
    };
    let params = members(declarator, "parameters").into_iter().filter_map(param).filter(|(name, _)| name != "void");
    let class = around(node, &["class_specifier", "struct_specifier"]);
    let mut before = std::iter::successors(node.prev_sibling(), Node::prev_sibling).take(200);
    let is_private = match before.find(|sibling| sibling.kind() == "access_specifier") {
        Some(access) => syntax.text(access) != "public",
        None => class.is_some_and(|class| class.kind() == "class_specifier"),
    };
    let callable = Callable {
        owner: class.and_then(|class| syntax.field(class, "name")).map(Into::into),
        name: syntax.field(declarator, "declarator")?.into(),
        is_private,
        body: syntax.field(node, "body").unwrap_or_default().into(),
        ..Callable::default()
    };
    Some(Spelled { callable, params: params.collect(), returns })
}
