//! Where JavaScript's grammar has scopes and declarations. A variable is taken to last to the end of its function.

use crate::language::forbid::{Naming, USUAL};

pub const NAMING: Naming = Naming {
    functions: "function_declaration function_expression arrow_function method_definition generator_function \
        generator_function_declaration",
    classes: "class_body object",
    items: "function_declaration.name generator_function_declaration.name function_expression.name class.name \
        class_declaration.name method_definition.name field_definition.property pair.key",
    variables: "variable_declarator.name formal_parameters arrow_function.parameter catch_clause.parameter \
        for_in_statement.left assignment_expression.left",
    patterns: "object_pattern array_pattern rest_pattern pair_pattern.value assignment_pattern.left \
        object_assignment_pattern.left",
    labels: "method_definition.get method_definition.set",
    imports: "import_statement",
    literals: "array string template_string",
    library: "lodash _",
    ..USUAL
};
