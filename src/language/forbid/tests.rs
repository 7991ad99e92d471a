//! In each example, the lines that end in `HIT` are those that use an entry.

use proptest::prelude::*;

use super::Forbidden;
use crate::language::Languages;

fn entries(list: &str) -> Vec<Forbidden> {
    list.split(' ').map(|entry| entry.to_owned().try_into().unwrap()).collect()
}

/// `examples.txt` has examples that open with `== LANGUAGE ENTRY...`, and further files that open with `-- NAME`.
#[test]
fn each_example_is_read_as_marked() {
    let (languages, mut wrong) = (Languages::built_in(), Vec::new());
    for example in include_str!("examples.txt").split("\n== ").skip(1) {
        let (head, code) = example.split_once('\n').unwrap();
        let (language, list) = head.split_once(' ').unwrap();
        let code = format!("main\n{code}");
        let files = code.split("\n-- ").map(|file| file.split_once('\n').unwrap());
        let files: Vec<_> = files.map(|(name, text)| (format!("hw/{name}").into(), format!("{text}\n"))).collect();
        let found = languages.by_id(language).unwrap().breaches(&entries(list), &files, true).unwrap();
        for (file, (_, text)) in files.iter().enumerate() {
            let is_found = |row: usize| found.iter().any(|breach| (breach.file, breach.line) == (file, row + 1));
            let lines = text.lines().enumerate().filter(|(row, line)| line.ends_with("HIT") != is_found(*row));
            wrong.extend(lines.map(|(_, line)| format!("{head}: {line}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_entry_that_no_code_can_match_is_refused() {
    for entry in ["", "sorted()", "import math", "**", "a..b", "recursion", "list.sort", "Array.prototype.sort", "1x"] {
        assert!(Forbidden::try_from(entry.to_owned()).is_err(), "{entry}");
    }
}

#[test]
fn every_grammar_has_its_naming() {
    for adapter in Languages::built_in().iter().filter_map(|language| language.adapter) {
        assert_eq!(adapter.grammar().is_some(), adapter.naming().is_some());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn no_piece_of_code_panics(start in 0..8000_usize, length in 0..400_usize, gap in 0..400_usize) {
        let letters = include_str!("examples.txt").chars().skip(start).take(length).enumerate();
        let text: String = letters.filter(|(place, _)| *place != gap).map(|(_, letter)| letter).collect();
        for language in Languages::built_in().iter().filter(|language| language.has_harness()) {
            let files = [("a".into(), text.clone()), ("b/c".into(), text.clone())];
            prop_assert!(language.forbidden_uses(&entries("sort for std"), &files, true).is_some());
        }
    }
}
