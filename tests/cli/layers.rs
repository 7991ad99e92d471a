//! Holds the source to the table of modules and the rules in `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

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
    for (path, text) in sources() {
        let stem = path.with_extension("");
        let own = stem.iter().next().unwrap().to_str().unwrap();
        let row = rows.get(own).unwrap_or_else(|| panic!("the table lacks `{own}`"));
        unseen.remove(own);
        for found in code_lines(&text).flat_map(|line| import.captures_iter(line)) {
            let other = found.get(1).unwrap_or_else(|| panic!("{path:?} needs a `use` for each module")).as_str();
            if other != own && rows.get(other).is_some_and(|theirs| theirs >= row) {
                upward.push(format!("{} imports {other}", path.display()));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
    assert!(unseen.is_empty(), "src lacks {unseen:?}");
}

/// What differs between languages belongs in `Adapter`, where the compiler lists what a new language lacks.
#[test]
fn only_the_language_module_tests_a_languages_id() {
    let folders = fs::read_dir(Path::new(REPOSITORY).join("src/language")).unwrap().map(Result::unwrap);
    let languages = folders.filter(|folder| folder.path().join("language.toml").exists());
    let mut ids: Vec<String> = languages.map(|folder| folder.file_name().into_string().unwrap()).collect();
    // The language of shell scripts has no id of that name, and Kattis has its own code for Python.
    ids.retain(|id| id != "script");
    ids.push("python3".into());
    assert!(ids.contains(&"java".into()), "the languages were not found");
    let test = Regex::new(&format!(r#""({})"|language\.(id|code\(\))(\.as_str\(\))? [=!]= ""#, ids.join("|"))).unwrap();
    let mut found = Vec::new();
    for (path, text) in sources().filter(|(path, _)| !path.starts_with("language")) {
        // A unit test may name a language to make its data.
        let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code_lines(product).filter(|line| test.is_match(line));
        found.extend(lines.map(|line| format!("{}: {}", path.display(), line.trim())));
    }
    assert!(found.is_empty(), "{found:#?}");
}

/// Each of our own Rust files, by its path from `src`.
fn sources() -> impl Iterator<Item = (PathBuf, String)> {
    walkdir::WalkDir::new(Path::new(REPOSITORY).join("src")).into_iter().map(Result::unwrap).filter_map(|file| {
        let path = file.relative_path();
        let stem = path.with_extension("");
        // A harness is a crate of its own, and a unit test may use a later stage to make its data.
        let is_apart = stem.iter().any(|part| ["harness", "tests", "lib", "main"].iter().any(|apart| part == *apart));
        let is_ours = !is_apart && path.extension().is_some_and(|extension| extension == "rs");
        is_ours.then(|| (path.to_owned(), fs::read_to_string(file.path()).unwrap()))
    })
}

fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_start().starts_with("//"))
}
