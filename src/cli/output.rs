//! Writes to stdout and stderr. Users' text stays text, and styles go only where they are wanted.

use std::io::{self, Write};
use std::sync::OnceLock;

use anstream::AutoStream;
use anstream::stream::RawStream;
use anstyle::AnsiColor;

use crate::report::PLAIN_WIDTH;
use crate::report::{github, visible};
use crate::workspace::as_named;

/// Kept for the end, so that a command does not stop halfway through its files for a line that it could not print.
static FAILED_WRITE: OnceLock<io::Error> = OnceLock::new();

/// A stream on which users' text cannot pass for a command to the CI system.
pub fn log(out: impl Write + Send + 'static) -> Box<dyn Write + Send> {
    if github::is_running() { Box::new(github::Defused::new(out)) } else { Box::new(out) }
}

/// Like [`log`], and it strips styles where they are not wanted.
pub fn styled(out: impl RawStream + Send + 'static) -> AutoStream<Box<dyn Write + Send>> {
    let choice = AutoStream::choice(&out);
    AutoStream::new(log(out), choice)
}

pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(PLAIN_WIDTH, |(width, _)| width.0.into())
}

/// Prints what is safe as it stands.
pub fn print_text(text: &str) {
    print(log(io::stdout()), text);
}

/// Prints a line that may hold users' text.
pub fn print_line(text: &str) {
    print_text(&format!("{}\n", visible_lines(text)));
}

/// Prints what a report has styled and escaped.
pub fn print_styled(text: &str) {
    print(styled(io::stdout()), text);
}

/// Prints a faint paragraph, and says whether anyone is still reading.
pub fn print_aside(text: &str) -> bool {
    let style = anstyle::Style::new().dimmed();
    print_styled(&format!("{style}{}{style:#}\n\n", visible_lines(text)));
    failed_write().is_none()
}

pub fn print_json(document: &serde_json::Value) {
    print_text(&format!("{document}\n"));
}

pub fn print_error(message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(styled(io::stderr()), "{style}error:{style:#} {}", visible_lines(&as_named(message)));
}

pub fn print_warning(message: &str) {
    let _ = writeln!(log(io::stderr()), "warning: {}", visible_lines(message));
}

/// Why the first print on stdout that failed did.
pub fn failed_write() -> Option<&'static io::Error> {
    FAILED_WRITE.get()
}

fn print(mut out: impl Write, text: &str) {
    if let Err(cause) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        let _ = FAILED_WRITE.set(cause);
    }
}

fn visible_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}
