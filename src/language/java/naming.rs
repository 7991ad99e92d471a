//! Where Java's grammar has scopes and declarations.

use crate::language::forbid::{Naming, USUAL};

pub const NAMING: Naming = Naming {
    functions: "method_declaration constructor_declaration",
    classes: "class_body interface_body enum_body",
    blocks: "block for_statement enhanced_for_statement lambda_expression catch_clause try_with_resources_statement",
    items: "class_declaration.name interface_declaration.name enum_declaration.name record_declaration.name \
        annotation_type_declaration.name method_declaration.name constructor_declaration.name enum_constant.name \
        type_parameter",
    variables: "local_variable_declaration.declarator field_declaration.declarator constant_declaration.declarator \
        variable_declarator.name formal_parameter.name catch_formal_parameter.name resource.name \
        enhanced_for_statement.name lambda_expression.parameters instanceof_expression.name",
    patterns: "variable_declarator.name inferred_parameters",
    labels: "labeled_statement break_statement continue_statement element_value_pair.key",
    imports: "import_declaration",
    is_dead: |_, _, _, child| child.kind() == "package_declaration",
    opened: "java.lang",
    library: include_str!("preloaded.txt"),
    shares_names: true,
    has_overloads: true,
    variables_hide_functions: false,
    ..USUAL
};
