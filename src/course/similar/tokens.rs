//! A submission as a row of tokens, with nothing left in it that is cheap to change: no names of its own, no dead stores.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::dead_code::without_dead_stores;
use super::kinds::Role;
use super::order::with_sorted_assignments;
use super::symbols::{BORDER, NAME, STOP, Token, symbol};
use super::walk::{Meaning, Word, words};
use crate::language::{Language, Source};

/// Every file is parsed as `language`, whichever it is named as.
pub fn tokens(files: &[Source], language: &Arc<Language>) -> Vec<Token> {
    let files: Vec<Source> = files.iter().map(|file| Source { language: language.clone(), ..file.clone() }).collect();
    let words: Vec<Vec<Word<'_>>> = files.iter().map(words).collect();
    let named_as = |roles: &[Role]| -> HashSet<&str> {
        let names = words.iter().flatten().filter_map(|word| match word.meaning {
            Meaning::Name(text, role) if roles.contains(&role) => Some(text),
            _ => None,
        });
        names.collect()
    };
    let (defined, held) = (named_as(&[Role::Definition]), named_as(&[Role::Definition, Role::Value]));
    let mut numbers = HashMap::new();
    let mut tokens = Vec::new();
    for (file, words) in words.iter().enumerate() {
        for Word { meaning, bytes } in words {
            let (symbol, name) = match *meaning {
                Meaning::Stop => (STOP, None),
                Meaning::Border => (BORDER, None),
                Meaning::Fixed(text) => (symbol(text), None),
                // What the submission does not define belongs to a library, and cannot be renamed.
                Meaning::Name(text, Role::Callee) if !held.contains(text) => (symbol(text), None),
                Meaning::Name(text, Role::Member) if !defined.contains(text) => (symbol(text), None),
                Meaning::Name(text, _) => {
                    let next = numbers.len() as u32;
                    (NAME, Some(*numbers.entry(text).or_insert(next)))
                }
            };
            tokens.push(Token { symbol, name, file, bytes: bytes.clone() });
        }
    }
    with_sorted_assignments(&without_dead_stores(&tokens, numbers.len()))
}
