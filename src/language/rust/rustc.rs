//! Reads what rustc and a panicking program write to stderr.

pub const USER_FILE: &str = "submission.rs";

pub const MAIN_FILE: &str = "judge_main.rs";

/// Starts the comment that says what a generated line expects of the submission.
pub const EXPECTS: &str = "// judge expects: ";

pub fn tidy(stderr: &str) -> String {
    if stderr.contains("error: aborting due to") { tidy_compiler(stderr) } else { tidy_panic(stderr) }
}

pub fn exception(stderr: &str) -> Option<String> {
    let (_, report) = stderr.rsplit_once(" panicked at ")?;
    let mut lines = report.lines();
    let (place, message) = (lines.next()?.trim_end_matches(':'), lines.next()?);
    let line = place.strip_prefix(USER_FILE).and_then(|position| position.split(':').nth(1));
    Some(line.map_or_else(|| format!("panicked: {message}"), |line| format!("panicked at line {line}: {message}")))
}

/// The errors in our files, and those in the user's.
fn errors(stderr: &str) -> (Vec<&str>, Vec<&str>) {
    let is_closing = |error: &&str| {
        ["error: aborting", "For more information", "Some errors have"].iter().any(|start| error.starts_with(start))
    };
    let is_ours =
        |error: &&str| error.lines().find(|line| line.contains("--> ")).is_some_and(|place| place.contains("judge_"));
    stderr.split_inclusive("\n\n").filter(|error| !is_closing(error)).partition(is_ours)
}

/// What the harness expects, if all the errors are in its calls. The code then does not fit the problem.
pub fn unmet_declaration(stderr: &str) -> Option<&str> {
    let (ours, users) = errors(stderr);
    ours.iter().find_map(|error| error.split_once(EXPECTS)?.1.lines().next()).filter(|_| users.is_empty())
}

/// Keeps the errors in the user's file, if there are any.
fn tidy_compiler(stderr: &str) -> String {
    if let Some(declaration) = unmet_declaration(stderr) {
        return format!("error: the code cannot be called as this problem expects:\n\n{declaration}\n");
    }
    let (ours, users) = errors(stderr);
    if users.is_empty() { ours.concat() } else { users.into_iter().map(without_main_file).collect() }
}

/// Drops each excerpt of the generated file from an error that is the user's.
fn without_main_file(error: &str) -> String {
    let mut in_excerpt = false;
    let is_kept = |line: &&str| {
        let text = line.trim_start();
        if text.starts_with("--> ") || text.starts_with("::: ") {
            in_excerpt = text.contains(MAIN_FILE);
        } else if !text
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')
            .starts_with(['|', '+', '-', '~', '.'])
        {
            in_excerpt = false;
        }
        !in_excerpt
    };
    error.split_inclusive('\n').filter(is_kept).collect()
}

/// Keeps only the user's frames of a backtrace, and drops the advice to set variables that the sandbox does not pass.
fn tidy_panic(stderr: &str) -> String {
    let (before, backtrace) = stderr.split_once("stack backtrace:\n").unwrap_or((stderr, ""));
    let lines = before.split_inclusive('\n').filter(|line| !line.contains("`RUST_BACKTRACE="));
    let mut tidied: String = lines.map(without_thread_id).collect();
    let lines: Vec<&str> = backtrace.lines().collect();
    for (function, place) in lines.iter().zip(lines.iter().skip(1)) {
        if let (Some((_, function)), Some(start)) = (function.split_once(": "), place.find(USER_FILE)) {
            tidied += &format!("  in {} at {}\n", function.trim_start_matches("submission::"), &place[start..]);
        }
    }
    tidied
}

/// The id differs from run to run, and tells the user nothing.
fn without_thread_id(line: &str) -> String {
    let parts = line.strip_prefix("thread '").and_then(|rest| rest.split_once("' ("));
    match parts.and_then(|(name, rest)| Some((name, rest.split_once(") ")?.1))) {
        Some((name, event)) => format!("thread '{name}' {event}"),
        None => line.to_owned(),
    }
}
