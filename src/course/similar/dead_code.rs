//! Drops the usual padding: assignments to variables that nothing else reads, and branches that hold only those.

use super::symbols::{STOP, Token, statements, symbol};

/// `names` is how many the tokens use.
pub fn without_dead_stores(tokens: &[Token], names: usize) -> Vec<Token> {
    let statements: Vec<&[Token]> = statements(tokens).collect();
    let mut targets: Vec<Option<u32>> = statements.iter().map(|statement| target(statement)).collect();
    for (start, header) in statements.iter().enumerate() {
        if header[0].symbol != symbol("if") && header[0].symbol != symbol("while") {
            continue;
        }
        let Some(&Some(name)) = targets.get(start + 1) else { continue };
        let end = start + 1 + targets[start + 1..].iter().take_while(|target| **target == Some(name)).count();
        if matches!(statements.get(end), Some([Token { symbol: STOP, .. }])) {
            targets[start..=end].fill(Some(name));
        }
    }
    let mut read = vec![false; names];
    for (statement, target) in statements.iter().zip(&targets) {
        for name in statement.iter().filter(|token| token.name != *target).filter_map(|token| token.name) {
            read[name as usize] = true;
        }
    }
    let live = statements.into_iter().zip(targets).filter(|(_, target)| target.is_none_or(|name| read[name as usize]));
    live.flat_map(|(statement, _)| statement).cloned().collect()
}

/// The variable that a statement assigns to, or only names.
fn target(statement: &[Token]) -> Option<u32> {
    match statement {
        [first, second, .., Token { symbol: STOP, .. }] if second.symbol == symbol("=") => first.name,
        [only, Token { symbol: STOP, .. }] => only.name,
        _ => None,
    }
}
