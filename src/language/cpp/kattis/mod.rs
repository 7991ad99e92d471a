//! C++ in an exported Kattis package.

use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::c::kattis::{START, accepting_with_42, with_prelude};
use crate::language::kattis::{Files, Kattis};

pub struct Layout;

impl Kattis for Layout {
    fn suits_validators(&self) -> bool {
        true
    }

    fn accepting_with_42(&self, source: &Source) -> Option<Files> {
        Some(accepting_with_42(source, "judge_accept.cpp"))
    }

    /// The harness's templates come first, where the submission's macros cannot reach them.
    fn driver(&self, _starter: &str, bundle: &Bundle) -> Option<Files> {
        let calls = bundle.generated_after("#include \"judge_calls.hpp\"\n")?;
        let main = ("judge_main.cpp".into(), format!("{}\n{calls}\n{START}", include_str!("submission.hpp")));
        let renamed =
            bundle.harness().map(|(name, text)| (if name.ends_with(".c") { name + "pp" } else { name }, text));
        Some([main].into_iter().chain(renamed).collect())
    }

    fn advice(&self) -> Option<&'static str> {
        Some("In C++, call the file `solution.cpp`, and keep the starter code's `#include` lines and its types.")
    }

    fn solution(&self, source: &Source, bundle: &Bundle, starter: &Bundle) -> Result<Files, &'static str> {
        with_prelude(source, [bundle, starter], "namespace judge_harness")
    }
}
