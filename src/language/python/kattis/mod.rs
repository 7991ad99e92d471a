//! Python in an exported Kattis package.

use crate::language::adapter::Bundle;
use crate::language::kattis::{Files, Kattis, as_main, as_written};
use crate::language::layout::owned;
use crate::language::{Language, Source};

const MAIN: &str = "main.py";

pub struct Layout;

impl Kattis for Layout {
    fn extension<'l>(&self, _language: &'l Language) -> &'l str {
        "py"
    }

    fn suits_validators(&self) -> bool {
        true
    }

    /// Kattis runs PyPy, which reserves room for all the recursion that the harness allows.
    fn reserves_memory(&self, has_driver: bool) -> bool {
        has_driver
    }

    /// The format's versions differ in where Python starts, and problemtools keeps to the old name in both.
    fn mark_start(&self, files: &mut Files, importable: bool) {
        if files.len() > 1 && files[0].0 == MAIN {
            files.push(("__main__.py".into(), files[0].1.clone()));
            files.extend(importable.then(|| owned(("__init__.py", ""))));
        }
    }

    fn accepting_with_42(&self, source: &Source) -> Option<Files> {
        let mut files = as_main(source);
        files[0].0 = "validator.py".into();
        files.insert(0, owned((MAIN, include_str!("accept.py"))));
        Some(files)
    }

    fn driver(&self, _starter: &str, bundle: &Bundle) -> Option<Files> {
        let needed = bundle.harness().filter(|(name, _)| name != "build.py");
        let renamed = needed.map(|(name, text)| (format!("judge_{name}"), text));
        Some([owned((MAIN, include_str!("main.py")))].into_iter().chain(renamed).collect())
    }

    fn solution(&self, source: &Source, _bundle: &Bundle, _starter: &Bundle) -> Result<Files, &'static str> {
        Ok(as_written(source))
    }
}
