//! Where Python's grammar has scopes and declarations.

use crate::language::forbid::{Naming, USUAL};

pub const NAMING: Naming = Naming {
    functions: "function_definition lambda",
    classes: "class_definition",
    blocks: "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    items: "function_definition.name class_definition.name",
    variables: "assignment.left for_statement.left for_in_clause.left named_expression.name as_pattern.alias \
        parameters lambda_parameters global_statement case_pattern",
    patterns: "pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern typed_parameter \
        default_parameter.name typed_default_parameter.name as_pattern_target tuple list dotted_name",
    labels: "keyword_argument.name nonlocal_statement",
    imports: "import_statement import_from_statement",
    literals: "list list_comprehension dictionary dictionary_comprehension set set_comprehension string",
    opened: "builtins",
    library: include_str!("preloaded.txt"),
    ..USUAL
};
