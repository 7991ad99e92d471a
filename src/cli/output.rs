//! Connects reports to stdout and to files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::{AutoStream, StripStream};
use anstyle::AnsiColor;

use super::flags::{Format, Judging};
use super::status::{Failure, Status};
use crate::event::Event;
use crate::report::{Human, Json, Progress, Report, visible};

/// The width of a report that goes to a file or a pipe.
const PLAIN_WIDTH: usize = 120;

/// Every report that the user asked for, and the exit code that the results so far call for.
pub struct Reports {
    open: Vec<(String, Box<dyn Report + Send>)>,
    status: Status,
    failure: Option<Failure>,
}

impl Reports {
    pub fn open(flags: &Judging) -> Result<Self, Failure> {
        Self::open_as(flags, false)
    }

    /// For a command that sums up the results that are as expected in its own way.
    pub fn open_terse(flags: &Judging) -> Result<Self, Failure> {
        Self::open_as(flags, true)
    }

    fn open_as(flags: &Judging, terse: bool) -> Result<Self, Failure> {
        let on_stdout: Box<dyn Report + Send> = match flags.format {
            Format::Human => Box::new(Human::new(AutoStream::auto(io::stdout()), width()).terse(terse)),
            Format::Json => Box::new(Json::new(BufWriter::new(io::stdout()))),
        };
        let mut open: Vec<(String, Box<dyn Report + Send>)> =
            vec![("stdout".to_owned(), Box::new(Progress::new(on_stdout)))];
        for wanted in &flags.reports {
            let name = wanted.path.display().to_string();
            let file = create(&wanted.path)
                .map_err(|cause| Failure::bad_input(format!("cannot write the report {name}: {cause}")))?;
            open.push((
                name,
                match wanted.kind {
                    Format::Human => Box::new(Human::new(StripStream::new(file), PLAIN_WIDTH).terse(terse)),
                    Format::Json => Box::new(Json::new(BufWriter::new(file))),
                },
            ));
        }
        Ok(Self { open, status: Status::AsExpected, failure: None })
    }

    pub fn event(&mut self, event: &Event) {
        if let Event::Judged(result) = event {
            self.status = self.status.max(Status::of(result));
        }
        if matches!(event, Event::Verified(problem) if !problem.is_sound()) {
            self.status = self.status.max(Status::Unexpected);
        }
        self.open.retain_mut(|(name, report)| {
            let Err(cause) = report.event(event) else { return true };
            // A reader that has seen enough, such as `head`, is no fault.
            if cause.kind() != io::ErrorKind::BrokenPipe {
                self.failure = Some(Failure {
                    status: Status::Undecided,
                    message: format!("cannot write the report to {name}: {cause}"),
                });
            }
            false
        });
    }

    pub fn add_field(&mut self, name: &str, value: &serde_json::Value) {
        self.open.iter_mut().for_each(|(_, report)| report.field(name, value));
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.failure.map_or(Ok(self.status), Err)
    }
}

fn create(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create(path)
}

pub fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(PLAIN_WIDTH, |(width, _)| width.0.into())
}

/// Prints a line that may hold users' text.
pub fn print_line(text: &str) {
    let _ = writeln!(io::stdout(), "{}", visible_lines(text));
}

/// Prints what a report has styled and escaped.
pub fn print_styled(text: &str) {
    let _ = write!(AutoStream::auto(io::stdout()), "{text}");
}

pub fn print_json(document: &serde_json::Value) {
    let _ = writeln!(io::stdout(), "{document}");
}

pub fn print_error(message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(AutoStream::auto(io::stderr()), "{style}error:{style:#} {}", visible_lines(message));
}

fn visible_lines(text: &str) -> String {
    text.lines().map(visible).collect::<Vec<_>>().join("\n")
}
