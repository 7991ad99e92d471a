//! Java in an exported Kattis package, where a file is named after the class to start.

use crate::language::adapter::Bundle;
use crate::language::calls::CALLS_FILE;
use crate::language::kattis::{Files, Kattis, as_declared, as_main, files_of};
use crate::language::layout::owned;
use crate::language::{Language, Source};

pub struct Layout;

impl Kattis for Layout {
    fn solution_name(&self, _language: &Language) -> String {
        "Solution.java".into()
    }

    fn may_rename(&self) -> bool {
        false
    }

    fn standalone(&self, source: &Source) -> Files {
        let Ok(bundle) = source.language.bundle(&source.text, None) else { return as_main(source) };
        files_of(source, format!("{}.java", bundle.entry.replace('.', "/")), bundle.files[0].1.clone())
    }

    fn driver(&self, _starter: &str, bundle: &Bundle) -> Option<Files> {
        let calls = serde_json::json!(bundle.file(CALLS_FILE)?).to_string();
        let driver = ("Driver.java".into(), include_str!("Driver.java").replace("\"@CALLS@\"", &calls));
        let classes = bundle.harness().filter(|(name, _)| name.ends_with(".java")).chain([driver]);
        let files = classes.map(|(name, text)| (format!("judge/{name}"), text));
        Some([owned(("Main.java", include_str!("Main.java")))].into_iter().chain(files).collect())
    }

    fn advice(&self) -> Option<&'static str> {
        Some("In Java, keep the starter code's imports and its classes, and call no class `Main`.")
    }

    fn solution(&self, source: &Source, bundle: &Bundle, starter: &Bundle) -> Result<Files, &'static str> {
        let mut files = as_declared(source, [bundle, starter], |bundle| bundle.file(CALLS_FILE), "")?;
        // Beside the user's file, the only source is the node class that the solution leaves to us.
        files.extend(bundle.files.iter().filter(|(name, _)| bundle.sources[1..].contains(name)).cloned());
        Ok(files)
    }
}
