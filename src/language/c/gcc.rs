//! Reads what gcc, its sanitizers and the C and C++ libraries write to stderr.

use crate::language::adapter::Shortcut;

/// What the name of every file of ours starts with, in a build or in its support folder.
const HARNESS: &str = "judge_";
/// What a sanitizer calls the folder of a build. Compilers take that name from `PWD`, which each build is given.
pub const BUILD_FOLDER: &str = "/proc/self/cwd/";
const EXPECTS: &str = "judge_expects ";

/// A directive that files the lines after it under `declaration`, so an error there says what was expected.
pub fn expecting(declaration: &str) -> String {
    format!("#line 1 \"{EXPECTS}{declaration};\"\n")
}

/// A faster linker. What it cannot link goes to the usual one, so that the messages are always that one's.
pub fn shortcut() -> Shortcut {
    Shortcut { files: Vec::new(), flags: Vec::new(), aid: None, links: true, may_be_to_blame: failed_to_link }
}

pub fn failed_to_link(stderr: &str) -> bool {
    ["collect2", "linker command failed"].iter().any(|sign| stderr.contains(sign))
}

pub fn tidy(stderr: &str, user_file: &str) -> String {
    if ["ERROR: AddressSanitizer", "ERROR: LeakCheck", ": runtime error: "].iter().any(|sign| stderr.contains(sign)) {
        tidy_sanitizer(stderr)
    } else if stderr.contains("relocation truncated to fit") {
        format!("{user_file}: error: its global and static arrays take more than 2 GiB; make them smaller\n")
    } else if stderr.lines().any(is_error) && stderr.contains(HARNESS) {
        tidy_compiler(stderr, user_file)
    } else {
        stderr.to_owned()
    }
}

pub fn exception(stderr: &str) -> Option<String> {
    let sanitizer = || after(stderr, "ERROR: AddressSanitizer: ").and_then(|report| report.split(" on ").next());
    exception_before_abort(stderr).or_else(|| after(stderr, ": runtime error: ").or_else(sanitizer).map(str::to_owned))
}

/// An exception that nothing caught, or an assertion that failed.
pub fn exception_before_abort(stderr: &str) -> Option<String> {
    if let Some(thrown) = after(stderr, "terminate called after throwing an instance of ") {
        let thrown = thrown.trim_matches('\'');
        return Some(after(stderr, "what():").map_or_else(|| thrown.into(), |what| format!("{thrown}: {what}")));
    }
    let assertion = after(stderr, ": Assertion ").filter(|assertion| assertion.ends_with("failed."))?;
    Some(format!("assertion {}", assertion.trim_end_matches('.')))
}

/// The rest of the last line that has the marker.
fn after<'a>(stderr: &'a str, marker: &str) -> Option<&'a str> {
    stderr.lines().rev().find_map(|line| Some(line.split_once(marker)?.1.trim()))
}

/// Whether a line is part of a sanitizer's stack.
pub fn is_frame(line: &str) -> bool {
    line.starts_with("    #") && line.contains(" 0x")
}

/// A frame's `FILE:LINE`, if that is in the user's code and not in a library or the harness.
pub fn users_place(frame: &str) -> Option<&str> {
    let (_, place) = frame.trim_end().split_once(BUILD_FOLDER)?;
    let place = place.trim_start_matches("./");
    (!place.starts_with(HARNESS) && place.contains(':')).then_some(place)
}

/// Keeps the user's frames, and drops the map of shadow memory.
fn tidy_sanitizer(stderr: &str) -> String {
    let lines = stderr.split_inclusive('\n').take_while(|line| !line.starts_with("SUMMARY: "));
    let lines = lines.filter(|line| !is_frame(line) || users_place(line).is_some());
    let lines = lines.filter(|line| !line.starts_with("======") && !line.starts_with("AddressSanitizer:DEADLYSIGNAL"));
    lines.map(|line| line.replace(BUILD_FOLDER, "")).collect()
}

fn is_error(line: &str) -> bool {
    [": error: ", ": fatal error: ", ": sorry, unimplemented: "].iter().any(|kind| line.contains(kind))
}

/// One line of gcc's, with the source lines that it quotes.
#[derive(Clone, Copy)]
struct Remark<'a> {
    head: &'a str,
    text: &'a str,
}

impl Remark<'_> {
    fn is_primary(&self) -> bool {
        is_error(self.head) || self.head.contains(": warning: ")
    }

    fn is_include_chain(&self) -> bool {
        self.head.starts_with("In file included from ") || self.head.trim_start().starts_with("from ")
    }

    fn is_in_harness(&self) -> bool {
        self.head.split(": ").next().is_some_and(|place| place.contains(HARNESS))
    }
}

fn tidy_compiler(stderr: &str, user_file: &str) -> String {
    let diagnostics = diagnostics(stderr);
    // clang puts `./` before the name of an included file.
    let in_user_file = |remark: &Remark<'_>| remark.head.trim_start_matches("./").starts_with(user_file);
    // A call that does not fit has notes in the user's file too, but its error is in ours.
    let is_users = |diagnostic: &&Vec<Remark<'_>>| {
        let mut lead = diagnostic.iter().take_while(|remark| !remark.head.contains(": note: "));
        lead.any(in_user_file)
            || diagnostic.iter().any(|remark| in_user_file(remark) && remark.head.contains("to match"))
    };
    let users: Vec<_> = diagnostics.iter().filter(is_users).flatten().collect();
    if users.iter().any(|remark| is_error(remark.head)) {
        return users.into_iter().map(|remark| without_harness(remark, user_file)).collect();
    }
    // The generated code is well formed, so a syntax error in it is one that the user's file left open.
    if stderr.lines().any(|line| is_error(line) && line.ends_with("at end of input")) {
        return format!("{user_file}: error: the file ends too early; look for a missing `}}`\n");
    }
    let expected = stderr.split_once(EXPECTS).and_then(|(_, rest)| rest.split_once(';'));
    match expected {
        Some((declaration, _)) if !stderr.contains("ld returned") && !stderr.contains(": error: expected ") => {
            format!("error: the code cannot be called as this problem expects:\n\n{declaration}\n")
        }
        _ => diagnostics.iter().flatten().map(|remark| without_harness(remark, user_file)).collect(),
    }
}

/// What of a remark is worth showing. An error that is filed under the harness keeps only its message.
fn without_harness(remark: &Remark<'_>, user_file: &str) -> String {
    match remark.head.split_once(": ") {
        _ if !remark.is_in_harness() => remark.text.to_owned(),
        Some((_, message)) if is_error(remark.head) || message.contains("undefined reference") => {
            format!("{user_file}: {message}")
        }
        _ => String::new(),
    }
}

/// Groups the remarks by the error or warning that they lead up to or follow.
fn diagnostics(stderr: &str) -> Vec<Vec<Remark<'_>>> {
    let mut diagnostics: Vec<Vec<Remark<'_>>> = Vec::new();
    let mut context = Vec::new();
    for remark in remarks(stderr).filter(|remark| !remark.is_include_chain()) {
        context.push(remark);
        match diagnostics.last_mut() {
            _ if remark.is_primary() => diagnostics.push(std::mem::take(&mut context)),
            Some(last) if remark.head.contains(": note: ") => last.append(&mut context),
            _ => {}
        }
    }
    diagnostics
}

fn remarks(mut rest: &str) -> impl Iterator<Item = Remark<'_>> {
    let is_quote = |line: &&str| {
        line.trim_start_matches([' ', '+', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']).starts_with('|')
    };
    std::iter::from_fn(move || {
        let mut lines = rest.split_inclusive('\n');
        let head = lines.next()?;
        let (text, after) = rest.split_at(head.len() + lines.take_while(is_quote).map(str::len).sum::<usize>());
        rest = after;
        Some(Remark { head, text })
    })
}
