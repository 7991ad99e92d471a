//! Reads `judge.toml` and `problem.toml`, and shows a mistake in either at its line.

mod quantities;

pub use quantities::{Size, Time};

use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use bytesize::ByteSize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::editors::{Misnamed, NOT_UTF_8, is_garbled, stray_character};
use super::files::{plain_text, read_up_to};
use super::names::nearest;

/// The largest settings file that is read.
pub const MAX_SIZE: ByteSize = ByteSize::mib(1);

/// Something wrong at one place in a settings file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Range<usize>,
    /// The cause and the next step.
    pub message: String,
}

impl Mistake {
    pub fn at<T>(value: &Spanned<T>, message: impl ToString) -> Self {
        Self { span: value.span(), message: message.to_string() }
    }
}

/// A mistake at `key`, if that is given and is `wrong`.
pub fn forbid<T>(key: &Option<Spanned<T>>, wrong: bool, message: &str) -> Result<(), Mistake> {
    key.as_ref().filter(|_| wrong).map_or(Ok(()), |value| Err(Mistake::at(value, message)))
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{} is larger than {MAX_SIZE}, the limit for a settings file; keep test data under tests/", .0.display())]
    TooLarge(PathBuf),
    #[error(transparent)]
    Misnamed(#[from] Misnamed),
    /// The message, with the line that it is about.
    #[error("{0}")]
    Mistake(String),
}

/// The text of a settings file.
#[derive(Debug)]
pub struct SettingsFile {
    path: PathBuf,
    text: String,
    is_garbled: bool,
}

impl SettingsFile {
    /// Whether there is a file to [`read`](Self::read), or one that it would ask to have renamed.
    pub fn is_at(path: &Path) -> bool {
        path.is_file() || Misnamed::instead_of(path).is_some()
    }

    pub fn read(path: &Path) -> Result<Self, SettingsError> {
        let unreadable = |cause| match Misnamed::instead_of(path) {
            Some(misnamed) => misnamed.into(),
            None => SettingsError::Unreadable { path: path.to_owned(), cause },
        };
        let read = read_up_to(path, MAX_SIZE).map_err(unreadable);
        Ok(Self::from_bytes(path, &read?.ok_or_else(|| SettingsError::TooLarge(path.to_owned()))?))
    }

    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), text: plain_text(bytes), is_garbled: is_garbled(bytes) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if a value has lost characters to an old code page. In a comment, that does no harm.
    pub fn check_encoding(&self) -> Result<(), SettingsError> {
        let is_lossy = |table: toml::Table| table.to_string().contains(char::REPLACEMENT_CHARACTER);
        if self.is_garbled && self.text.parse().is_ok_and(is_lossy) {
            let start = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(self.show(Mistake { span: start..start + 1, message: NOT_UTF_8.into() }));
        }
        Ok(())
    }

    /// The same, for a file that must open all the same.
    pub fn encoding_warning(&self) -> Option<String> {
        self.check_encoding().err().map(|_| format!("{}: {NOT_UTF_8}", self.path.display()))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, SettingsError> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let plainly = || error.message().replace("a nonzero usize", "a whole number, 1 or more");
            let message =
                self.editors_doing(span.start).or_else(|| with_suggestion(error.message())).unwrap_or_else(plainly);
            self.show(Mistake { span, message })
        })
    }

    /// The cause of a syntax error at this byte, if it comes of how the file was typed or saved.
    fn editors_doing(&self, place: usize) -> Option<String> {
        self.text.parse::<toml::Table>().err()?;
        let (before, after) = self.text.split_at_checked(place)?;
        let line = [before.rsplit('\n').next()?, after.split('\n').next()?].concat();
        let escape =
            "in double quotes, a backslash starts an escape; write a path with /, and other text in single quotes";
        let is_escape = before.chars().rev().take(2).any(|sign| sign == '\\');
        is_escape.then_some(escape).or_else(|| stray_character(line.split(" #").next()?)).map(Into::into)
    }

    pub fn show(&self, Mistake { span, message }: Mistake) -> SettingsError {
        let span = self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end);
        let path = self.path.to_string_lossy();
        let snippet = Snippet::source(&self.text).path(&path).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(&message).element(snippet)];
        SettingsError::Mistake(Renderer::plain().render(&report))
    }
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" so that it names the nearest choice.
fn with_suggestion(message: &str) -> Option<String> {
    let (kind, rest) = match message.strip_prefix("unknown field `") {
        Some(rest) => ("key", rest),
        None => ("value", message.strip_prefix("unknown variant `")?),
    };
    let (name, choices) = rest.rsplit_once("`, expected ")?;
    Some(match nearest(name, choices.split('`').skip(1).step_by(2)) {
        Some(choice) => format!("unknown {kind} `{name}`; did you mean `{choice}`?"),
        None => format!("unknown {kind} `{name}`; use {choices}"),
    })
}
