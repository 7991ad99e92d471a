//! The checker of Zuma Moves: what it accepts, why it rejects, and that no output breaks it.

use super::inputs::Dice;

#[expect(dead_code, reason = "its `main` is for the judge")]
#[path = "../../../problems/zuma-moves/checker.rs"]
pub mod checker;

use checker::Failure;

fn outcome(answer: &str, output: &[u8]) -> String {
    match checker::check("RRWW\r\nRWG\r\n", answer, output) {
        Ok(()) => "accepted".to_owned(),
        Err(Failure::Wrong(reason)) => reason,
        Err(Failure::Fault(reason)) => format!("fault: {reason}"),
    }
}

#[test]
fn each_output_gets_its_reason() {
    for (answer, output, expected) in [
        ("2", "2\n0 R\n0 W\n", "accepted"),
        ("2", "2\r\n4 W \r\n1 R", "accepted"),
        ("-1", "-1\n", "accepted"),
        ("2", "-1", "the output is -1, but the board can be emptied"),
        ("2", "", "the number of moves must be from -1 to 3, found the end of the output"),
        ("2", "0", "the moves leave RRWW on the board"),
        ("2", "2 0 R 3 W", "the position in move 2 must be from 0 to 2, found `3`"),
        ("2", "2 0 R 0 R", "move 2 needs a ball from the hand WG, found `R`"),
        ("2", "3 0 R 0 W 0 G", "the board is already empty before move 3"),
        ("2", "2 0 R 0 W \u{1b}[0m", "expected the end of the output, found `\\x1b[0m`"),
        ("1", "2 0 R 0 W", "the board is emptied in 2 moves, but it can be done in 1"),
        ("3", "2 0 R 0 W", "fault: the answer is 3, but the submission emptied the board in 2"),
        ("-1", "2 0 R 0 W", "fault: the answer is -1, but the submission emptied the board in 2"),
        ("", "-1", "fault: the answer does not start with a number"),
    ] {
        assert_eq!(outcome(answer, output.as_bytes()), expected, "for {output:?}");
    }
}

#[test]
fn damaged_output_gets_a_verdict_and_a_short_printable_reason() {
    let outputs = Dice::draw(5000, |dice| {
        let mut output = b"2\n0 R\n0 W\n".to_vec();
        let (at, byte) = (dice.roll(0..=9) as usize, dice.roll(0..=255) as u8);
        output.splice(at..=at, vec![byte; [0, 1, 2, 500][dice.roll(0..=3) as usize]]);
        output
    });
    for output in outputs {
        let reason = outcome("2", &output);
        let printable = reason.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        assert!(printable && reason.len() < 200 && !reason.starts_with("fault"), "{reason:?} for {output:?}");
    }
}
