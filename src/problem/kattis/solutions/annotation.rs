//! The older way to declare verdicts: a comment such as `@EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT`.

use std::path::Path;

use super::folders::meaning;
use crate::problem::Remark;
use crate::text::excerpt::shorten;
use crate::text::settings::SettingsFile;
use crate::verdict::{Verdict, Verdicts};

const MARK: &str = "@EXPECTED_RESULTS@:";

/// From the first of a program's files that has one.
pub fn read(program: &Path, remarks: &mut Vec<Remark>) -> Option<Verdicts> {
    let files = walkdir::WalkDir::new(program).sort_by_file_name().into_iter().flatten();
    let list = files.filter(|entry| entry.path().is_file()).find_map(|entry| {
        let text = SettingsFile::read(entry.path()).ok()?.text().to_ascii_uppercase();
        Some(text.split_once(MARK)?.1.lines().next().unwrap_or_default().to_owned())
    })?;
    let mut verdicts = Vec::new();
    // What follows the last word may close the comment.
    for word in list.split(',').map(|word| word.trim_matches(|letter: char| !letter.is_alphabetic())) {
        match named(&word.replace('_', "-")) {
            Some(named) => verdicts.extend(named),
            None => remarks.push(Remark::error(format!(
                "{}: `{}` after {MARK} is not a verdict; write CORRECT, WRONG-ANSWER, TIMELIMIT or RUN-ERROR",
                program.display(),
                shorten(word, 30)
            ))),
        }
    }
    (!verdicts.is_empty()).then(|| Verdicts::of(verdicts))
}

fn named(word: &str) -> Option<Vec<Verdict>> {
    let code = match word {
        "CORRECT" => "AC",
        "NO-OUTPUT" | "WRONG-ANSWER" => "WA",
        "TIMELIMIT" => "TLE",
        "RUN-ERROR" | "RUN-TIME-ERROR" => "RTE",
        "OUTPUT-LIMIT" => return Some(vec![Verdict::OutputLimit]),
        "MEMORY-LIMIT" => return Some(vec![Verdict::MemoryLimit]),
        "COMPILER-ERROR" => return Some(vec![Verdict::CompileError]),
        "CHECK-MANUALLY" => return Some(Verdicts::of_a_run().iter().collect()),
        other => other,
    };
    let ours = || Verdict::named(word).filter(|verdict| *verdict != Verdict::JudgeError).map(|verdict| vec![verdict]);
    meaning(code).map(<[Verdict]>::to_vec).or_else(ours)
}
