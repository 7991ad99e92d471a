//! The `{placeholders}` in a language's commands.

use std::collections::BTreeMap;

use bytesize::ByteSize;

use crate::text::names::nearest;

/// `{build}` and `{support}` are folders, so they stay in a command until it runs.
const NAMES: [&str; 10] =
    ["flags", "sources", "entry", "build", "support", "jars", "memory_mib", "heap_mib", "stack_mib", "stack_kib"];

/// Room for a young generation, so that a garbage collector's old one can hold the whole limit.
const YOUNG_MIB: u64 = 32;

/// The most that the JVM accepts.
const MAX_STACK: ByteSize = ByteSize::gib(1);

pub struct Placeholders<'a> {
    pub flags: &'a [String],
    pub sources: &'a [String],
    pub entry: &'a str,
    /// The path of each granted jar after a `:`, for the end of a class path.
    pub jars: &'a str,
    /// The problem's own limit, with no allowance.
    pub memory: ByteSize,
    /// The stack that a runtime may count on.
    pub stack: ByteSize,
}

impl Placeholders<'_> {
    pub fn fill(&self, command: &[String]) -> Vec<String> {
        let words = command.iter().flat_map(|word| match word.as_str() {
            "{flags}" => self.flags,
            "{sources}" => self.sources,
            _ => std::slice::from_ref(word),
        });
        words.map(|word| self.fill_word(word)).collect()
    }

    pub fn fill_values(&self, mut variables: BTreeMap<String, String>) -> BTreeMap<String, String> {
        variables.values_mut().for_each(|value| *value = self.fill_word(value));
        variables
    }

    fn fill_word(&self, word: &str) -> String {
        if !word.contains('{') {
            return word.to_owned();
        }
        let memory_mib = (self.memory.as_u64() >> 20).max(1);
        let stack_kib = (self.stack.min(MAX_STACK).as_u64() >> 10).max(1024);
        word.replace("{memory_mib}", &memory_mib.to_string())
            .replace("{heap_mib}", &(memory_mib + YOUNG_MIB).to_string())
            .replace("{stack_mib}", &(stack_kib >> 10).to_string())
            .replace("{stack_kib}", &stack_kib.to_string())
            .replace("{flags}", &self.flags.join(" "))
            .replace("{sources}", &self.sources.join(" "))
            .replace("{jars}", self.jars)
            .replace("{entry}", self.entry)
    }
}

/// Finds a mistyped placeholder. Other braces, as in a shell's `${name}`, are left alone.
pub fn check(command: &[String]) -> Result<(), String> {
    let inside_braces = command.iter().flat_map(|word| word.split("${").flat_map(|part| part.split('{').skip(1)));
    let mut names = inside_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    match names.find(|name| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphabetic() || letter == '_') && !NAMES.contains(name)
    }) {
        None => Ok(()),
        Some(name) => Err(match nearest(name, NAMES) {
            Some(known) => format!("unknown placeholder `{{{name}}}`; did you mean `{{{known}}}`?"),
            None => format!("unknown placeholder `{{{name}}}`; use {{{}}}", NAMES.join("}, {")),
        }),
    }
}
