//! Markdown for a job summary or a comment. Users' text is always code, which no renderer turns into links or mentions.

use std::io::{self, Write};

use bytesize::ByteSize;

use super::failure::{cases_passed, explanation, finding, needs_attention};
use super::record::{Record, remarks};
use super::terminal::visible;
use super::words::{NO_SANDBOX, points};
use crate::event::{Gradebook, SubmissionResult};
use crate::problem::Level;

/// GitHub drops a job summary above 1 MiB.
pub const MAX_SIZE: ByteSize = ByteSize::kib(1000);

/// The other failures are only in the table.
const MOST_EXPLAINED: usize = 50;

const CUT_SHORT: &str = "\n*The rest is left out for want of room. The `html` and `json` reports have it all.*\n";

pub fn write(record: &Record, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(within(record, MAX_SIZE).as_bytes())
}

/// As much of the report as fits, which starts with what matters most.
pub fn within(record: &Record, room: ByteSize) -> String {
    let mut text = String::new();
    for piece in pieces(record) {
        if (text.len() + piece.len() + CUT_SHORT.len()) as u64 > room.as_u64() {
            return if text.is_empty() { text } else { text + CUT_SHORT };
        }
        text += &piece;
    }
    text
}

/// The document is whole after each piece.
fn pieces(record: &Record) -> Vec<String> {
    let (passes, outcome) = record.outcome();
    let warning = if record.sandboxed { String::new() } else { format!("\n**Warning:** {NO_SANDBOX}.\n") };
    let mut pieces = vec![format!("## {} {outcome}\n\n{}\n{warning}", sign(passes), record.tally())];
    pieces.extend(record.notices.iter().map(|notice| format!("\nNote: {}\n", code(notice))));
    for problem in &record.problems {
        pieces.push(format!("\n### {} Problem {}\n\n", sign(problem.is_sound()), code(&problem.problem)));
        pieces.extend(remarks(problem).iter().map(|remark| {
            let level = match remark.level {
                Level::Error => "**error**",
                Level::Warning => "warning",
                Level::Note => "note",
            };
            format!("- {level}: {}\n", code(&remark.message))
        }));
    }
    if !record.strays().is_empty() && (record.unmatched_fails || record.gradebook.is_some()) {
        pieces.push("\n### Files that match no problem\n\n".into());
        pieces.extend(record.strays().iter().map(|path| format!("- {}\n", code(&path.to_string_lossy()))));
    }
    match &record.gradebook {
        Some(gradebook) => marks(gradebook, &mut pieces),
        None if record.results.is_empty() => {}
        None => submissions(&record.results, &mut pieces),
    }
    pieces
}

fn submissions(results: &[SubmissionResult], pieces: &mut Vec<String>) {
    let (failures, others): (Vec<_>, Vec<_>) = results.iter().partition(|result| needs_attention(result));
    for result in failures.iter().take(MOST_EXPLAINED) {
        let (path, text) = (code(&result.path.to_string_lossy()), explanation(result));
        let fence = fence_for(&text, 3);
        pieces.push(format!("\n### {path}: {}\n\n{fence}text\n{text}\n{fence}\n", finding(result)));
    }
    pieces.push("\n### Submissions\n\n| Submission | Problem | Result | Cases |\n|---|---|---|--:|\n".into());
    pieces.extend(failures.into_iter().chain(others).map(|result| {
        let outcome = format!("{} {}", sign(!needs_attention(result)), finding(result));
        row([cell(&result.path.to_string_lossy()), cell(&result.problem), outcome, cases_passed(result)])
    }));
}

/// No case's data is shown, since students may read a job's summary.
fn marks(gradebook: &Gradebook, pieces: &mut Vec<String>) {
    let problems = gradebook.problems.iter().map(|problem| cell(&problem.id));
    let header = row(["Student".into()].into_iter().chain(problems).chain(["Total".into()]));
    pieces.push(format!("\n### Marks\n\n{header}|---|{}\n", "--:|".repeat(gradebook.problems.len() + 1)));
    pieces.extend(gradebook.students.iter().map(|student| {
        let marks = student.marks.iter().map(|mark| mark.points()).chain([student.total()]).map(points);
        row([cell(&student.name)].into_iter().chain(marks))
    }));
}

fn sign(is_good: bool) -> &'static str {
    if is_good { "✅" } else { "❌" }
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// A bar ends a cell even inside code, and renderers disagree on one that follows a backslash.
fn cell(text: &str) -> String {
    code(text).replace("\\|", "\\x5c|").replace('|', "\\|")
}

fn code(text: &str) -> String {
    let text = visible(text);
    let (fence, pad) = (fence_for(&text, 1), if text.is_empty() || text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

fn fence_for(text: &str, shortest: usize) -> String {
    "`".repeat(text.split(|sign| sign != '`').map(|run| run.len() + 1).fold(shortest, usize::max))
}
