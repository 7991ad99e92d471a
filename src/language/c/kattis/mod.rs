//! C in an exported Kattis package, and what C++ shares with it.

use regex_lite::Regex;

use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::kattis::{Files, Kattis, as_declared, as_main};

pub const START: &str = include_str!("start.c");

pub struct Layout;

impl Kattis for Layout {
    fn suits_validators(&self) -> bool {
        true
    }

    fn accepting_with_42(&self, source: &Source) -> Option<Files> {
        Some(accepting_with_42(source, "judge_accept.c"))
    }

    /// The judge compiles the submission by itself, so its functions are only declared here.
    fn driver(&self, starter: &str, bundle: &Bundle) -> Option<Files> {
        let (before, calls) = bundle.around_user()?;
        let declared = Regex::new(r"\) \{\n(    .*\n)?\}").ok()?.replace_all(starter, ");");
        let main = ("judge_main.c".into(), format!("{before}{declared}{calls}\n{START}"));
        Some([main].into_iter().chain(bundle.harness()).collect())
    }

    fn advice(&self) -> Option<&'static str> {
        Some("In C, keep the starter code's `#include` lines, its types and its declarations.")
    }

    fn solution(&self, source: &Source, bundle: &Bundle, starter: &Bundle) -> Result<Files, &'static str> {
        with_prelude(source, [bundle, starter], "void judge_case")
    }
}

/// `name` is for the added file, which builds as C and as C++.
pub fn accepting_with_42(source: &Source, name: &str) -> Files {
    let mut files = as_main(source);
    files.push((name.into(), include_str!("accept.c").into()));
    files
}

/// A solution after the lines that we would have put before it. The generated calls start at `mark`.
pub fn with_prelude(source: &Source, bundles: [&Bundle; 2], mark: &str) -> Result<Files, &'static str> {
    let prelude = bundles[0].around_user().map_or("", |(before, _)| before);
    as_declared(source, bundles, |bundle| bundle.generated_after(mark), prelude)
}
