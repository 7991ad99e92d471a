use proptest::prelude::*;

use super::*;

const RULE: Rule = Rule { mode: Mode::Dialogue { tolerance: None }, ignore_case: false };

/// `|` stands for a line feed.
fn bytes(text: &str) -> Vec<u8> {
    format!("{}\n", text.replace('|', "\n")).into_bytes()
}

fn summary(answer: &str, output: &str) -> Option<String> {
    difference(RULE, &bytes(answer), &bytes(output)).unwrap().map(|difference| difference.summary)
}

const FUEL: [&str; 2] = ["75%", "< cat|< 3/4|> 75%"];
const TILL: [&str; 2] = ["Total: 3|Total: 5", "< a|> Total: 3|< x|< b|> Total: 5|< q"];

#[test]
fn prompts_complaints_and_menus_are_free() {
    let table = [
        (FUEL, "? Fraction: |< cat|? Fraction: |< 3/4|> 75%"),
        (FUEL, "< cat|< 3/4|> |> 75%  "),
        (FUEL, "> Welcome|> Enter one|< cat|> No good!|> Try again|< 3/4|> 75%"),
        (FUEL, "> 50%|> 75%|? Pick: |< cat|> 50%|> 75%|? Pick: |< 3/4|> 75%"),
        (TILL, "> Next item|< a|> Total: 3|> And then|< x|> Unknown|> And then|< b|> Total: 5|> Next item|< q"),
        (TILL, "> a) tea|> b) pie|? > |< a|> Total: 3|> a) tea|> b) pie|? > |< x|? > |< b|> Total: 5|> More?|? > |< q"),
    ];
    for (answers, output) in table {
        assert_eq!(answers.map(|answer| summary(answer, output)), [None, None], "{output}");
    }
}

#[test]
fn no_wrong_program_hides_behind_a_prompt() {
    let table = [
        (FUEL, "< cat|> 75%|! 3/4", "after `cat`, it ended, where it should have asked again; `3/4` was still"),
        (FUEL, "< cat|< 3/4|> 75%|? Fraction: |^D", "after `3/4`, it asked for more input"),
        (FUEL, "< cat|< 3/4|^D|...", "asked for more input"),
        (FUEL, "> 75%|< cat|< 3/4", "expected `75%`"),
        (FUEL, "? Is it 75%? |< cat|? Is it 75%? |< 3/4", "expected `75%`"),
        (FUEL, "< cat|> 0%|< 3/4|> 75%", "`0%`"),
        (FUEL, "< cat|< 3/4|> 175%", "got `175%`"),
        (FUEL, "< cat|< 3/4|> E|> 75%", "got `E`"),
        (TILL, "< a|> Total: 3|< x|> Total: 3|< b|> Total: 5|< q", "`Total:`"),
        (TILL, "< a|> Total: 4|< x|< b|> Total: 5|< q", "after `a`, line 1, column 8: expected `3`, got `4`"),
        (TILL, "? Item: |< a|> Total: 3|> Free|? Item: |< x|< b|> Total: 5|< q", "`Free`"),
        (TILL, "< a|> Total: 3|> Free|< x|< b|> Total: 5|< q", "`Free`"),
        (TILL, "< a|? Total: 3 Item: |< x|< b|? Total: 5 Item: |< q", "expected `Total:`"),
        ([" #|##", "< 2|>  #|> ##"], "< 2|> #|> ##", "after `2`, line 1"),
    ];
    for (answers, output, sign) in table {
        for answer in answers {
            let found = summary(answer, output);
            assert!(found.as_ref().is_some_and(|found| found.contains(sign)), "{answer} / {output}: {found:?}");
        }
    }
}

#[test]
fn a_transcript_says_whether_the_input_is_ended() {
    let reads_to_the_end = "< 1|< 2|^D|> 3";
    assert_eq!([summary("3", reads_to_the_end), summary("< 1|< 2|< ^D|> 3", reads_to_the_end)], [None, None]);
    assert!(summary("< 1|< 2|> 3", reads_to_the_end).unwrap().contains("asked for more"));
    assert!(summary("< 1|> 1|< ^D", "< 1|> 1").unwrap().contains("Ctrl-D was still to be typed"));
    let fit = |answer, input| fits(&bytes(answer), &bytes(input));
    assert!(fit("< 1|< ^D", "1") && fit("< 1|< ^D", "1|^D") && fit("2", "1") && fit("<|> 2", ""));
    assert!(!fit("< 1", "2") && !fit("< 1", "1|^D") && !fit("< 1|< 2", "1"));
}

#[test]
fn a_reference_gives_its_answers_without_its_prompts() {
    let answer = |output| answer_of(&bytes(output)).map(|text| String::from_utf8(text).unwrap().replace('\n', "|"));
    assert_eq!(
        answer("> Due: 9|? Coin: |< 5|> Due: 4|> Coin?|^D|> |> Bye").unwrap(),
        "> Due: 9|< 5|> Due: 4|< ^D|> Bye|"
    );
    assert_eq!(answer("> hello").unwrap(), "hello|");
    assert!(answer("> Enter a number|< 5").unwrap_err().contains("a prompt or an answer"));
    assert!(answer("< 5|! 6").unwrap_err().contains("`6` was still to be typed"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// A program cannot forge a mark, and is right by the answer that it gives itself.
    #[test]
    fn whatever_is_printed_stays_output(printed in prop::collection::vec("([<>?!] |\\^D|\\.\\.\\.|[a1:]|\n| ){0,8}", 2..5)) {
        let mut recording = Recording::default();
        for (index, text) in printed.iter().enumerate() {
            if index > 0 {
                recording.typed(Some("x"));
            }
            recording.printed(text.as_bytes());
        }
        let output = recording.finish(None);
        let shown = screen(&output);
        let typed_in = printed.join("‹x›\n");
        prop_assert_eq!(shown.trim_end(), typed_in.trim_end());
        if let Ok(answer) = answer_of(&output) {
            prop_assert!(fits(&answer, "x\n".repeat(printed.len() - 1).as_bytes()));
            prop_assert!(misstep(&answer, &output, |_| true).is_none());
        }
    }
}
