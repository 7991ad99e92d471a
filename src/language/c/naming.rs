//! Where the grammars of C and C++ have scopes and declarations.

use tree_sitter::Node;

use crate::language::forbid::{Naming, USUAL};
use crate::language::syntax::Syntax;

pub const NAMING: Naming = Naming {
    functions: "function_definition lambda_expression",
    classes: "struct_specifier class_specifier union_specifier",
    blocks: "compound_statement for_statement for_range_loop if_statement while_statement catch_clause \
        preproc_function_def",
    items: "function_definition.declarator type_definition.declarator struct_specifier.name class_specifier.name \
        union_specifier.name enum_specifier.name enumerator.name preproc_def.name preproc_function_def.name \
        namespace_definition.name alias_declaration.name type_parameter_declaration concept_definition.name",
    variables: "declaration.declarator field_declaration.declarator parameter_declaration.declarator \
        optional_parameter_declaration.declarator variadic_parameter_declaration.declarator \
        for_range_loop.declarator lambda_capture_initializer.left preproc_params",
    patterns: "init_declarator.declarator pointer_declarator.declarator array_declarator.declarator \
        function_declarator.declarator reference_declarator parenthesized_declarator structured_binding_declarator \
        attributed_declarator variadic_declarator qualified_identifier.name",
    labels: "preproc_ifdef.name preproc_defined",
    imports: "preproc_include using_declaration",
    is_dead,
    library: include_str!("headers.txt"),
    library_is_preloaded: false,
    shares_names: true,
    has_methods: false,
    ..USUAL
};

/// The branches that no build here takes: that of `#if 0`, and the one for use away from a judge.
fn is_dead(syntax: &Syntax<'_>, parent: Node<'_>, field: &str, _: Node<'_>) -> bool {
    let holds = match parent.kind() {
        "preproc_if" if syntax.field(parent, "condition") == Some("0") => false,
        "preproc_ifdef" if syntax.field(parent, "name") == Some("ONLINE_JUDGE") => {
            parent.child(0).is_some_and(|directive| directive.kind() == "#ifdef")
        }
        _ => return false,
    };
    holds == (field == "alternative")
}
