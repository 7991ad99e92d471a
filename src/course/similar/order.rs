//! Puts neighbouring assignments that do not depend on each other in one order, so that shuffling them hides nothing.

use std::collections::HashMap;

use super::symbols::{BORDER, STOP, Token, mix, statements, symbol};

pub fn with_sorted_assignments(tokens: &[Token]) -> Vec<Token> {
    let mut statements: Vec<&[Token]> = statements(tokens).collect();
    let mut next_use = HashMap::new();
    let mut place = tokens.len();
    for run in statements.chunk_by_mut(|a, b| targets(a).is_some() && targets(b).is_some()).rev() {
        if run.len() > 1 {
            sort(run, &next_use);
        }
        for token in run.iter().copied().flatten().rev() {
            place -= 1;
            if let Some(name) = token.name {
                next_use.insert(name, place);
            } else if token.symbol == BORDER {
                next_use = HashMap::new();
            }
        }
    }
    statements.concat()
}

/// By the length of the chain of assignments that each must follow, then by form, then by whose variable is used first.
fn sort(run: &mut [&[Token]], next_use: &HashMap<u32, usize>) {
    let (mut written, mut named) = (HashMap::<u32, usize>::new(), HashMap::<u32, usize>::new());
    let mut keyed = Vec::new();
    for &statement in &*run {
        let targets = targets(statement).unwrap_or_default();
        let inputs = names(statement).filter_map(|name| written.get(&name));
        let depth = inputs.chain(names(targets).filter_map(|name| named.get(&name))).max().map_or(0, |most| most + 1);
        written.extend(names(targets).map(|name| (name, depth)));
        for name in names(statement) {
            let deepest = named.entry(name).or_default();
            *deepest = depth.max(*deepest);
        }
        let form = statement.iter().fold(0, |hash, token| mix(hash, token.symbol));
        keyed.push(((depth, form, names(targets).find_map(|name| next_use.get(&name))), statement));
    }
    keyed.sort_by_key(|&(key, _)| key);
    for (slot, (_, statement)) in run.iter_mut().zip(keyed) {
        *slot = statement;
    }
}

/// What stands before the `=`, if the statement is an assignment.
fn targets(statement: &[Token]) -> Option<&[Token]> {
    let [Token { name: Some(_), .. }, .., Token { symbol: STOP, .. }] = statement else { return None };
    let sign = symbol("=");
    statement.iter().position(|token| token.symbol == sign).map(|end| &statement[..end])
}

fn names(tokens: &[Token]) -> impl Iterator<Item = u32> {
    tokens.iter().filter_map(|token| token.name)
}
