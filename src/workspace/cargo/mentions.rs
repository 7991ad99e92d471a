//! The names that Rust code mentions, and the files that it includes. A macro's arguments count like any code.

use std::ops::Range;

use super::tokens::Tokens;
use crate::text::names::in_braces;

/// Keywords that a path which starts with `::` may follow.
const BEFORE_PATHS: [&str; 12] =
    ["as", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "return", "use"];

/// Mentions are found without knowing what a name means, so they may say too much, but never too little.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Mention {
    /// A name that stands alone or starts a path.
    Plain(String),
    /// `::name`, or a name that is imported.
    Qualified(String),
    /// `name::`, or a name that is imported.
    Module(String),
    /// The same, at the start of a path.
    Crate(String),
    /// `name::*`.
    Glob(String),
    /// `Type::name`.
    Associated(String),
    /// `.name(`.
    Method(String),
    /// `name!`.
    Macro(String),
    /// `struct name`, or the like for an enum, a union or a trait.
    Definition(String),
    /// `$name::` in a macro, which can turn any name into a module's.
    AnyModule,
}

impl Mention {
    pub fn as_crate(&self) -> Option<&String> {
        if let Self::Crate(name) = self { Some(name) } else { None }
    }
}

pub fn mentions(tokens: &Tokens, range: Range<usize>) -> Vec<Mention> {
    let (mut found, mut import_start, mut path_start) = (Vec::new(), None, "");
    for index in range {
        let (word, before, after) = (tokens.word(index), tokens.before(index, 1), tokens.word(index + 1));
        let starts_import = word == "use" || (word == "crate" && before == "extern");
        import_start = if starts_import { Some(after) } else { import_start.filter(|_| word != ";") };
        let importing = import_start.is_some();
        // A zero before a width asks for padding.
        let formatted = tokens.string(index).into_iter().flat_map(in_braces).map(|name| name.trim_start_matches('0'));
        found.extend(formatted.map(|name| Mention::Plain(name.into())));
        let Some(name) = tokens.name(index) else { continue };
        let follows_step =
            before == "::" && tokens.name(index.wrapping_sub(2)).is_some_and(|step| !BEFORE_PATHS.contains(&step));
        path_start = if follows_step { path_start } else { name };
        let may_be_module = (importing || after == "::") && path_start != "std" && import_start != Some("std");
        let follows_module = tokens.before(index, 2).starts_with(char::is_lowercase) && tokens.before(index, 3) != "$";
        let ends_in_star = |index: usize| matches!(tokens.word(index), "*" | "{");
        type Role = fn(String) -> Mention;
        let roles: [(bool, Role); 9] = [
            (!matches!(before, "fn" | "." | "::"), Mention::Plain),
            (importing || before == "::", Mention::Qualified),
            (may_be_module, Mention::Module),
            (may_be_module && !follows_step, Mention::Crate),
            (after == "::" && ends_in_star(index + 2), Mention::Glob),
            (before == "::" && !follows_module, Mention::Associated),
            (before == "." && matches!(after, "(" | "::"), Mention::Method),
            (importing || after == "!", Mention::Macro),
            (matches!(before, "struct" | "enum" | "union" | "trait"), Mention::Definition),
        ];
        found.extend(roles.iter().filter(|(applies, _)| *applies).map(|(_, role)| role(name.into())));
        let is_variable_step = may_be_module || tokens.before(index, 2) == "::";
        found.extend((before == "$" && name != "crate" && is_variable_step).then_some(Mention::AnyModule));
    }
    found
}

const MAX_PATH_TOKENS: usize = 100;

/// A call of `include!`, `include_str!` or `include_bytes!`.
#[derive(Debug)]
pub struct Include {
    pub is_code: bool,
    pub path: String,
    /// The tokens of the `env!("CARGO_MANIFEST_DIR")` that the path starts with, if it does.
    pub manifest_dir: Option<Range<usize>>,
}

/// The calls whose paths are made of literals and the package's folder.
pub fn includes(tokens: &Tokens, range: Range<usize>) -> impl Iterator<Item = Include> {
    let is_call = |index: &usize| {
        matches!(tokens.word(*index), "include" | "include_str" | "include_bytes") && tokens.word(index + 1) == "!"
    };
    range.filter(is_call).filter(|call| tokens.inside(call + 2).len() <= MAX_PATH_TOKENS).filter_map(|call| {
        let mut argument = tokens.inside(call + 2);
        let variable = argument.clone().find(|index| tokens.word(*index) == "env");
        let manifest_dir = variable.map(|env| if tokens.before(env, 1) == "::" { env - 2 } else { env }..env + 5);
        let path: String = argument.clone().filter_map(|index| tokens.string(index)).collect();
        let path = if variable.is_some() { path.strip_prefix("CARGO_MANIFEST_DIR/")?.to_owned() } else { path };
        let is_known = !argument.any(|index| tokens.word(index) == "$");
        is_known.then(|| Include { is_code: tokens.word(call) == "include", path, manifest_dir })
    })
}
