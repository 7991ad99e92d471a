//! Holds the source to the table of modules in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use regex_lite::Regex;

use crate::workspace::REPOSITORY;

#[test]
fn imports_point_one_way() {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let mut rows = BTreeMap::new();
    for (row, cell) in table.lines().filter_map(|line| line.split('|').nth(1)).enumerate() {
        rows.extend(cell.split('`').skip(1).step_by(2).map(|module| (module, row)));
    }
    let import = Regex::new(r"\bcrate::(\w+)|^use crate::(\{)").unwrap();
    let (mut unseen, mut upward) = (rows.clone(), Vec::new());
    for file in walkdir::WalkDir::new(Path::new(REPOSITORY).join("src")).into_iter().map(Result::unwrap) {
        let path = file.relative_path();
        let stem = path.with_extension("");
        // A harness is a crate of its own, and a unit test may use a later stage to make its data.
        let is_apart = stem.iter().any(|part| ["harness", "tests", "lib", "main"].iter().any(|apart| part == *apart));
        if is_apart || path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let own = stem.iter().next().unwrap().to_str().unwrap();
        let row = rows.get(own).unwrap_or_else(|| panic!("the table lacks `{own}`"));
        unseen.remove(own);
        let text = fs::read_to_string(file.path()).unwrap();
        for found in
            text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| import.captures_iter(line))
        {
            let other = found.get(1).unwrap_or_else(|| panic!("{path:?} needs a `use` for each module")).as_str();
            if other != own && rows.get(other).is_some_and(|theirs| theirs >= row) {
                upward.push(format!("{} imports {other}", path.display()));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
    assert!(unseen.is_empty(), "src lacks {unseen:?}");
}
