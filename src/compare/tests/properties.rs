//! Seeded random texts and values, judged by both the comparers and the model.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::model::check;
use super::{KattisRule, Mode, Rule};

const GAPS: &[&str] = &[" ", " ", "\n", "\n", "\r\n", "  ", " \n", "\n\n", "\t", "\x0b", "\x0c", ""];

/// Groups of tokens that are equal or nearly so.
const KIN: &[&[&str]] = &[
    &["2", "2.0", "+2", "2.0000000001", "2.1", "0.2e1", "0.2E1", "2."],
    &["123.4567890123", "123.45678901", "123.4567", "123.4569", "123.4567890123e1", "123.456789x"],
    &["-0.000", "0", "-0.0000001", "0.00000019", "0.00009", "000.00001", "000.00009"],
    &["1000000007", "1000000008", "1000000007.0", "1000000006.9"],
    &["x1.0000001", "x1.0000002", "--1.0000001", "--1.0000002", "1.1.0000001", "1.1.0000002"],
    &["yes", "Yes", "ye", "é", "è", "nan", "inf", "1e999", "\0"],
    &["sí", "SÍ", "Si", "да", "ДА", "ς", "Σ", "σ", "ß", "SS", "ſÍ", "𐐀", "𐐨"],
];

fn text_rule() -> impl Strategy<Value = Rule> {
    let tolerant =
        [None, Some(1e-6), Some(0.1)].map(|tolerance| [Mode::Tokens { tolerance }, Mode::Lines { tolerance }]);
    let error = || select(&[None, Some(1e-6), Some(0.1)][..]);
    let kattis =
        (any::<[bool; 2]>(), error(), error()).prop_map(|(sensitive, absolute_tolerance, relative_tolerance)| {
            let [case_sensitive, space_change_sensitive] = sensitive;
            Mode::Kattis(KattisRule { case_sensitive, space_change_sensitive, absolute_tolerance, relative_tolerance })
        });
    let own =
        [tolerant.as_flattened(), &[Mode::Exact, Mode::Layout, Mode::UnorderedLines, Mode::UnorderedTokens]].concat();
    let own = (select(own), any::<bool>()).prop_map(|(mode, ignore_case)| Rule { mode, ignore_case });
    prop_oneof![3 => own, 1 => kattis.prop_map(Rule::from)]
}

/// A choice for each side, which is mostly the same one.
fn mostly_same(choices: &'static [&'static str]) -> impl Strategy<Value = [&'static str; 2]> {
    (select(choices), select(choices), 0..4)
        .prop_map(|(ours, other, odds)| [ours, if odds == 0 { other } else { ours }])
}

fn texts() -> impl Strategy<Value = [String; 2]> {
    let piece = (select(KIN).prop_flat_map(mostly_same), mostly_same(GAPS));
    (mostly_same(GAPS), vec(piece, 0..6), any::<bool>()).prop_map(|(lead, pieces, reverse)| {
        [0, 1].map(|side| {
            let mut pieces: Vec<_> = pieces.iter().map(|(token, gap)| [token[side], gap[side]].concat()).collect();
            if reverse && side == 1 {
                pieces.reverse();
            }
            lead[side].to_owned() + &pieces.concat()
        })
    })
}

/// A value and one much like it, in another order. Neighbouring reals are within 0.1 of each other.
fn values() -> impl Strategy<Value = [Value; 2]> {
    let leaf = prop_oneof![
        4 => (0..6, -1..2).prop_map(|(step, drift)| [step, step + drift].map(|step| json!(f64::from(step) * 0.07))),
        2 => (0..3).prop_map(|whole| [json!(whole), json!(f64::from(whole))]),
        1 => mostly_same(&["true", "1", "null", "\"aé\"", "\"AÉ\"", "[]"]).prop_map(|texts| texts.map(|text| text.parse().unwrap())),
    ];
    leaf.prop_recursive(3, 24, 6, |inner| {
        (vec(inner, 0..6), 0..6usize).prop_map(|(pairs, turn)| {
            let (ours, mut theirs): (Vec<_>, Vec<_>) = pairs.into_iter().map(|[ours, theirs]| (ours, theirs)).unzip();
            theirs.rotate_left(turn.min(ours.len()));
            [ours.into(), theirs.into()]
        })
    })
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn text_rules_match_the_model(rule in text_rule(), [answer, output] in texts(), sizes in vec(1..9usize, 1..4)) {
        check(rule, answer.as_bytes(), output.as_bytes(), &sizes);
        // The short cut for numbers needs some text on both sides of them.
        let [answer, output] = [answer, output].map(|text| format!("{0}{text}{0}", " - - - - - - - - "));
        check(rule, answer.as_bytes(), output.as_bytes(), &sizes);
    }

    #[test]
    fn values_match_the_model(unordered_depth in 0..4usize, tolerant: bool, ignore_case: bool, [answer, output] in values()) {
        let rule = Rule { mode: Mode::Value { unordered_depth, tolerance: tolerant.then_some(0.1) }, ignore_case };
        check(rule, answer.to_string().as_bytes(), format!("{output:#}").as_bytes(), &[3]);
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_edge_of_the_window_changes_nothing(
        rule in text_rule(),
        filler in select(&["ab", "a\n", "é", "7 ", "  "][..]),
        short in 0..20usize,
        texts in texts(),
        sizes in vec(1..70_000usize, 1..4),
    ) {
        let [answer, output] = texts.map(|text| filler.repeat((64 << 10) - short) + &text);
        check(rule, answer.as_bytes(), output.as_bytes(), &sizes);
    }
}
