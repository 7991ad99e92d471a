//! Go and Kotlin, where a file names no other: all of a program's files are compiled together.

use regex_lite::Regex;

use super::{Import, Imports};

pub struct Lone;

impl Imports for Lone {
    fn imports(&self, _name: &str, _text: &str) -> Vec<Import> {
        Vec::new()
    }

    fn is_program(&self, text: &str) -> bool {
        Regex::new(r"\bfunc?\s+main\s*\(").is_ok_and(|main| main.is_match(text))
    }
}
