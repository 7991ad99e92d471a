//! `[rules]` in `problem.toml`: what a submission may use, beyond giving the right answers.

use serde::Deserialize;

use crate::language::Forbidden;

/// What a submission may use.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// Whether a function may use LeetCode's usual names without importing them.
    pub preloaded: bool,
    /// Modules, headers, functions or keywords. Using one is CE, at its line.
    #[schemars(with = "Vec<String>")]
    pub forbid: Vec<Forbidden>,
    /// A memory error or a leak in C or C++ is RE, with its line.
    pub sanitize: bool,
    /// A program may start child processes. Their time and memory count as its own.
    pub processes: bool,
}

/// Those of a problem with no `[rules]`.
pub static NO_RULES: Rules = Rules { preloaded: true, forbid: Vec::new(), sanitize: false, processes: false };

impl Default for Rules {
    fn default() -> Self {
        NO_RULES.clone()
    }
}

impl Rules {
    /// For a solution that only gives the answers: what they allow, and nothing that they forbid.
    pub fn for_reference(&self) -> Self {
        Self { processes: self.processes, ..Self::default() }
    }
}

impl super::Problem {
    /// A sentence for each of its rules, to show with the statement.
    pub fn stated_rules(&self) -> Vec<String> {
        let Rules { preloaded, forbid, sanitize, processes } = &self.rules;
        let names: Vec<String> = forbid.iter().map(ToString::to_string).collect();
        let banned = format!("Do not use: {}.", names.join(", "));
        let rules = [
            (!forbid.is_empty(), banned.as_str()),
            (!preloaded && self.signature.is_some(), "Import or include all that you use; nothing is preloaded."),
            (*sanitize, "In C and C++, a memory error or a leak fails the case."),
            (*processes, "You may start child processes. Their time and memory count as yours."),
        ];
        rules.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| sentence.into()).collect()
    }
}
