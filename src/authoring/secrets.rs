//! The inputs of hidden cases, which a student's search must never come upon, as it could with a generator that
//! ignores its seed.

use std::collections::HashSet;

use crate::judging::{Fault, Judge, Suite};
use crate::store::Digest;

#[derive(Debug, Default)]
pub struct Secrets(HashSet<Digest>);

impl Secrets {
    /// An input that a sample has too is no secret.
    pub fn of(judge: &Judge<'_>, suite: &Suite) -> Result<Self, Fault> {
        let (mut hidden, mut public) = (HashSet::new(), HashSet::new());
        for (case, data) in suite.problem.cases.iter().zip(&suite.cases) {
            if case.public { &mut public } else { &mut hidden }.insert(tokens(&judge.store.read(&data.input)?));
        }
        Ok(Self(&hidden - &public))
    }

    pub fn include(&self, input: &[u8]) -> bool {
        !self.0.is_empty() && self.0.contains(&tokens(input))
    }
}

/// A case that was typed by hand may be spaced unlike one that was drawn.
fn tokens(input: &[u8]) -> Digest {
    let mut spaced = Vec::with_capacity(input.len() + 1);
    for token in input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()) {
        spaced.extend_from_slice(token);
        spaced.push(b' ');
    }
    blake3::hash(&spaced)
}
