//! Lets g++ before 14 build C++23's recursive lambdas, which are common in solutions written on LeetCode.
//!
//! `auto f = [&](this auto&& self, int n) { self(n); }; f(1);` becomes the older idiom with the same meaning,
//! `auto f = [&](auto&& self, int n) { self(self, n); }; f(f, 1);`. A lambda that is called on the spot gets a name
//! first. No line moves.

use std::ops::Range;

use crate::language::syntax::{Edit, Syntax, apply};

/// The grammar does not know `this` as a parameter, so this works on tokens.
struct Token<'a> {
    kind: &'a str,
    text: &'a str,
    bytes: Range<usize>,
}

const UNNAMED: &str = "judge_lambda";

pub fn pass_self_explicitly(text: &str) -> String {
    if !text.contains("this auto") && !text.contains("this const auto") {
        return text.to_owned();
    }
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, text);
    let leaves =
        syntax.nodes().filter(|node| node.child_count() == 0 && node.kind() != "comment" && !node.is_missing());
    let tokens: Vec<Token<'_>> =
        leaves.map(|node| Token { kind: node.kind(), text: syntax.text(node), bytes: node.byte_range() }).collect();
    let starts = tokens.windows(3).enumerate().filter(|(_, three)| {
        three[0].kind == "(" && three[1].text == "this" && matches!(three[2].text, "auto" | "const")
    });
    apply(text, starts.take(MAX_LAMBDAS).filter_map(|(open, _)| rewrite(&tokens, open)).flatten().collect())
}

/// Each lambda costs a pass over its block, so their number is bounded. Any beyond it are left to the compiler.
pub(super) const MAX_LAMBDAS: usize = 100;

/// How far the end of a list of captures is looked for.
const MAX_CAPTURE_TOKENS: usize = 200;

/// The edits for the lambda whose parameters start at `open`, if it is only ever called or captured.
fn rewrite(tokens: &[Token<'_>], open: usize) -> Option<Vec<Edit>> {
    let captures = tokens[..open].iter().rposition(|token| token.kind == "[")?;
    let own_name = (open + 2..tokens.len()).find(|&index| matches!(tokens[index].kind, "," | ")"))? - 1;
    let parameters_end = end_of_group(tokens, open + 1);
    let body = (parameters_end..tokens.len()).find(|&index| tokens[index].kind == "{")?;
    let body_end = end_of_group(tokens, body + 1);
    let after = tokens.get(body_end + 1..end_of_group(tokens, body_end + 1))?;

    let mut edits = pass_to_itself(tokens[own_name].text, &tokens[body..body_end])?;
    edits.push((tokens[open + 1].bytes.clone(), "    ".to_owned()));
    match (&tokens[..captures], after) {
        (_, [call @ Token { kind: "(", .. }, first, ..]) => {
            let close = after.get(end_of_group(after, 1))?;
            edits.push((tokens[captures].bytes.clone(), format!("({{ auto {UNNAMED} = [")));
            edits.push((call.bytes.clone(), format!("; {UNNAMED}({}", first_argument(UNNAMED, first))));
            edits.push((close.bytes.clone(), "); })".into()));
        }
        ([.., variable, Token { kind: "=", .. }], _) => edits.extend(pass_to_itself(variable.text, after)?),
        _ => return None,
    }
    Some(edits)
}

/// The edits that make `name` the first argument of each call to it. `None` if it has any use but those and
/// captures.
fn pass_to_itself(name: &str, scope: &[Token<'_>]) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for index in
        (0..scope.len()).filter(|&index| scope[index].text == name && scope[index].kind.ends_with("identifier"))
    {
        if is_capture(scope, index) {
            continue;
        }
        let [Token { kind: "(", bytes, .. }, first, ..] = &scope[index + 1..] else { return None };
        if index == 0 || !matches!(scope[index - 1].kind, "." | "->" | "::") {
            edits.push((bytes.clone(), format!("({}", first_argument(name, first))));
        }
    }
    Some(edits)
}

/// Whether the name at `index` stands alone in a list such as `[this, &name]`.
fn is_capture(scope: &[Token<'_>], index: usize) -> bool {
    let is_listed =
        |token: &&Token<'_>| token.kind.ends_with("identifier") || matches!(token.text, "&" | "," | "=" | "*" | "this");
    let mut before = scope[..index].iter().rev().skip_while(|token| token.kind == "&");
    before.next().is_some_and(|token| matches!(token.kind, "[" | ","))
        && scope[index + 1..]
            .iter()
            .take(MAX_CAPTURE_TOKENS)
            .find(|token| !is_listed(token))
            .is_some_and(|end| end.kind == "]")
}

fn first_argument(name: &str, next: &Token<'_>) -> String {
    if next.kind == ")" { name.into() } else { format!("{name}, ") }
}

/// The index of the bracket that closes the group which `start` is in.
fn end_of_group(tokens: &[Token<'_>], start: usize) -> usize {
    let mut depth = 0_isize;
    let closes = |&index: &usize| {
        depth +=
            isize::from(matches!(tokens[index].kind, "(" | "{")) - isize::from(matches!(tokens[index].kind, ")" | "}"));
        depth < 0
    };
    (start..tokens.len()).find(closes).unwrap_or(tokens.len())
}
