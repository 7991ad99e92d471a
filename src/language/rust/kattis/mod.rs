//! Rust in an exported Kattis package. The other files of this folder are compiled there, and not here.

use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::kattis::{Files, Kattis, as_declared, as_main};

pub struct Layout;

impl Kattis for Layout {
    fn accepting_with_42(&self, source: &Source) -> Option<Files> {
        let mut files = as_main(source);
        files[0].1 += concat!("\n", include_str!("accept.rs"));
        Some(files)
    }

    fn driver(&self, starter: &str, bundle: &Bundle) -> Option<Files> {
        let (roots, modules): (Files, Files) = bundle.harness().partition(|(name, _)| name == "judge_harness.rs");
        let main = ("main.rs".into(), format!("{}\n{}", roots.first()?.1, start(starter, bundle)?));
        Some([main].into_iter().chain(modules).collect())
    }

    fn advice(&self) -> Option<&'static str> {
        Some(
            "In Rust, call the file `solution.rs`, keep the starter code's declarations, and use no `#![...]` or `//!`.",
        )
    }

    fn solution(&self, source: &Source, bundle: &Bundle, starter: &Bundle) -> Result<Files, &'static str> {
        as_declared(source, [bundle, starter], |bundle| bundle.generated_after("fn main()"), "")
    }
}

/// The starter's types are offered through a glob, so a submission may define its own.
fn start(starter: &str, bundle: &Bundle) -> Option<String> {
    let (_, calls) = bundle.around_user()?;
    let calls = calls.replace("fn main() { ::judge_harness::serve(", "pub fn judge_main() { crate::serve_on_stdout(");
    let (types, _) = starter.rsplit_once("\nimpl ")?;
    Some(format!(
        "{}\nmod given {{\n{types}}}\n\n#[allow(warnings)]\nmod submission {{\n\
         use crate::{{given::*, preloaded::*}};\ninclude!(\"solution.rs\");\n{calls}}}\n\n\
         fn main() {{\n    submission::judge_main()\n}}\n",
        include_str!("start.rs")
    ))
}
