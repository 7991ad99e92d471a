//! What a language tells of its grammar, so that one walk can find its scopes and declarations.

use tree_sitter::Node;

use crate::language::syntax::Syntax;

/// Each list is of words with spaces between them. A word is a kind of node or, in a list of *places*, `KIND.FIELD` for
/// that node's child in a field, and `KIND` for its children that are in none.
pub struct Naming {
    /// Scopes whose code runs later, and so sees the variables that are declared after it.
    pub functions: &'static str,
    /// Scopes whose names are members.
    pub classes: &'static str,
    /// All other scopes.
    pub blocks: &'static str,
    /// Places that declare a name for the whole of the scope around the node, as a function's name does.
    pub items: &'static str,
    /// Places that declare a variable.
    pub variables: &'static str,
    /// Places through which a declaration goes on, as it does into `(a, b)` or `*p`.
    pub patterns: &'static str,
    /// Places whose names refer to nothing, such as a label's. `KIND.WORD` is a word that is no keyword there.
    pub labels: &'static str,
    /// Statements that import.
    pub imports: &'static str,
    /// Values whose methods are surely the library's.
    pub literals: &'static str,
    /// Whether a child, in this field of its parent, is left out of every build.
    pub is_dead: fn(&Syntax<'_>, Node<'_>, &str, Node<'_>) -> bool,
    /// Modules, with dots, whose names all code has.
    pub opened: &'static str,
    /// Names that work with no import. Each line has a module, with dots or slashes, and then some of its names.
    pub library: &'static str,
    /// Those work only in a function that has LeetCode's names.
    pub library_is_preloaded: bool,
    /// A file sees the others' top-level names, and a method its class's members, with no import and no `self`.
    pub shares_names: bool,
    /// Functions of one name are told apart by their parameters.
    pub has_overloads: bool,
    /// A variable hides a function of the same name.
    pub variables_hide_functions: bool,
    pub has_methods: bool,
}

/// For a language to change what differs.
pub const USUAL: Naming = Naming {
    functions: "",
    classes: "",
    blocks: "",
    items: "",
    variables: "",
    patterns: "",
    labels: "",
    imports: "",
    literals: "",
    is_dead: |_, _, _, _| false,
    opened: "",
    library: "",
    library_is_preloaded: true,
    shares_names: false,
    has_overloads: false,
    variables_hide_functions: true,
    has_methods: true,
};

/// Whether a list has this kind of node, or this place. `field` is empty for none.
pub fn lists(list: &str, kind: &str, field: &str) -> bool {
    let is_it = |(start, _): (usize, &str)| {
        let rest = list[start + kind.len()..].split(' ').next().unwrap_or_default();
        let is_word = start == 0 || list[..start].ends_with(' ');
        is_word && if field.is_empty() { rest.is_empty() } else { rest.strip_prefix('.') == Some(field) }
    };
    list.match_indices(kind).any(is_it)
}
