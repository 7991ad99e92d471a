//! The kinds of report that `--report KIND=PATH` can write. A new kind is a row of [`KINDS`].

use std::io::{self, Write};

use anstream::StripStream;

use super::sheets::{self, Sheet};
use super::terminal::PLAIN_WIDTH;
use super::{Human, Json, Record, Report, gradescope, html, junit, markdown};

pub const KINDS: &[Kind] = &[
    Kind::any("human", Form::Stream(human)),
    Kind::any("json", Form::Stream(|out, _| Box::new(Json::new(out)))),
    Kind::any("html", Form::Document(html::overview)),
    Kind::any("junit", Form::Document(junit::write)),
    Kind::any("markdown", Form::Document(markdown::write)),
    Kind::any("gradescope", Form::Document(gradescope::write)),
    Kind::for_class("feedback", Form::Folder(html::feedback)),
    Kind::for_class("csv", Form::Stream(|out, _| Box::new(Sheet(out, sheets::csv)))),
    Kind::for_class("canvas", Form::Stream(|out, _| Box::new(Sheet(out, sheets::canvas)))),
    Kind::for_class("moodle", Form::Stream(|out, _| Box::new(Sheet(out, sheets::moodle)))),
];

#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub name: &'static str,
    pub form: Form,
    /// Whether only `judge grade` has what it shows.
    pub needs_class: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A file that is written as the events come.
    Stream(fn(std::fs::File, Topic) -> Box<dyn Report + Send>),
    /// A file that is written once all is known.
    Document(fn(&Record, &mut dyn Write) -> io::Result<()>),
    /// A folder that is written once all is known.
    Folder(fn(&Record, SaveFile<'_>) -> io::Result<()>),
}

/// Takes a file's name and its content.
pub type SaveFile<'a> = &'a mut dyn FnMut(&str, &[u8]) -> io::Result<()>;

/// What a command reports on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Submissions,
    /// The command sums up the results that are as expected in its own way.
    Problems,
    /// A gradebook follows the results.
    Class,
}

impl Kind {
    const fn any(name: &'static str, form: Form) -> Self {
        Self { name, form, needs_class: false }
    }

    pub const fn for_class(name: &'static str, form: Form) -> Self {
        Self { name, form, needs_class: true }
    }
}

fn human(out: std::fs::File, topic: Topic) -> Box<dyn Report + Send> {
    Box::new(Human::new(StripStream::new(out), PLAIN_WIDTH).terse(topic != Topic::Submissions))
}
