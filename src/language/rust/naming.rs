//! Where Rust's grammar has scopes and declarations.

use tree_sitter::Node;

use crate::language::forbid::{Naming, USUAL};
use crate::language::syntax::Syntax;

pub const NAMING: Naming = Naming {
    functions: "function_item",
    classes: "impl_item trait_item struct_item enum_item",
    blocks: "block closure_expression for_expression match_arm if_expression while_expression mod_item \
        function_signature_item",
    items: "function_item.name function_signature_item.name struct_item.name enum_item.name union_item.name \
        trait_item.name type_item.name mod_item.name const_item.name static_item.name macro_definition.name \
        enum_variant.name type_parameter.name const_parameter.name",
    variables: "let_declaration.pattern let_condition.pattern parameter.pattern closure_parameters \
        for_expression.pattern match_arm.pattern field_declaration.name",
    patterns: "tuple_pattern tuple_struct_pattern struct_pattern field_pattern.name field_pattern.pattern \
        slice_pattern reference_pattern ref_pattern mut_pattern captured_pattern or_pattern match_pattern",
    labels: "lifetime label attribute impl_item.for higher_ranked_trait_bound.for for_lifetimes.for",
    imports: "use_declaration",
    literals: "array_expression string_literal",
    is_dead: is_test,
    opened: "std.vec std.string std.boxed",
    library: "std.collections BTreeMap BTreeSet BinaryHeap HashMap HashSet LinkedList VecDeque\n\
        std.cmp Ordering Reverse max min\nstd.cell Cell RefCell\nstd.rc Rc\nstd cmp iter mem",
    ..USUAL
};

fn is_test(syntax: &Syntax<'_>, _: Node<'_>, _: &str, item: Node<'_>) -> bool {
    let before = std::iter::successors(Some(item), Node::prev_named_sibling).skip(1);
    let mut attributes = before.take_while(|node| node.kind() == "attribute_item");
    ["mod_item", "function_item", "use_declaration"].contains(&item.kind())
        && attributes.any(|attribute| ["#[cfg(test)]", "#[test]"].contains(&syntax.text(attribute)))
}
