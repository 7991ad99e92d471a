//! The parts of a case beyond its `.in` and `.ans`: `NAME.toml`, and the folders `NAME.files` and `NAME.after`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::{Case, CaseSettings, Problem, ProblemError};
use crate::compare::Phrases;
use crate::text::files::{has_extension, is_clutter};
use crate::text::settings::{Mistake, SettingsFile, forbid};

/// With the files that a case starts with, a program must stay well below the sandbox's limit.
const MAX_FILES: usize = 1000;
const MAX_ARGUMENT_BYTES: usize = 64 << 10;

/// `tests/GROUP/NAME.toml`, which says more of one case. Every key is optional.
#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "NAME.toml")]
pub struct CaseTable {
    /// What the case checks, in a few words.
    #[serde(default)]
    title: String,
    /// The program's command-line arguments.
    #[schemars(with = "Option<Vec<String>>")]
    args: Option<Spanned<Vec<String>>>,
    /// The code that the program must end with; 0 by default. "nonzero" stands for any other than 0.
    #[schemars(with = "Option<ExitCode>")]
    exit_code: Option<Spanned<ExitCode>>,
    /// In place of an `.ans` file, a text that the output must hold as whole words, or several in order.
    #[schemars(with = "Option<Texts>")]
    contains: Option<Spanned<Texts>>,
    /// In place of an `.ans` file, a text that the output must not hold, or several.
    #[schemars(with = "Option<Texts>")]
    lacks: Option<Spanned<Texts>>,
    /// In place of an `.ans` file, a regular expression that the whole output must match.
    #[schemars(with = "Option<String>")]
    pattern: Option<Spanned<String>>,
    /// The output is not judged, and `judge gen` writes no `.ans` file.
    #[serde(default)]
    any_output: bool,
    /// Files that must be there at the end, whatever they hold.
    #[schemars(with = "Option<Vec<String>>")]
    creates: Option<Spanned<Vec<String>>>,
}

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a text in quotes, or a list of them")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase", expecting = "expected a number from 0 to 255, or \"nonzero\"")]
pub enum ExitCode {
    Nonzero,
    #[serde(untagged)]
    Exactly(u8),
}

impl ExitCode {
    pub fn admits(self, code: u8) -> bool {
        self == Self::Exactly(code) || self == Self::Nonzero && code != 0
    }
}

impl std::fmt::Display for ExitCode {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Nonzero => out.write_str("an exit code other than 0"),
            Self::Exactly(code) => write!(out, "exit code {code}"),
        }
    }
}

/// What a case with parts expects of a program, beside its answer.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// As its `.toml` gives it. `None` stands for 0.
    pub exit_code: Option<ExitCode>,
    /// What the working folder must hold at the end, by name.
    pub files: Vec<(String, PathBuf)>,
    /// The same, for files that may hold anything.
    pub creates: Vec<String>,
    pub phrases: Phrases,
    pub any_output: bool,
}

impl Expected {
    /// Whether the output is held against an `.ans` file, where there is one.
    pub fn takes_answer(&self) -> bool {
        !self.any_output && self.phrases.is_empty()
    }

    /// Whether there is something to judge beside the output.
    pub fn goes_beyond_output(&self) -> bool {
        self.exit_code.is_some_and(|code| !code.admits(0)) || !self.files.is_empty() || !self.creates.is_empty()
    }
}

/// Where the parts of one case lie.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub table: Option<PathBuf>,
    pub files: Option<PathBuf>,
    pub after: Option<PathBuf>,
}

impl Parts {
    /// One of them, if there is any.
    pub(super) fn any(&self) -> Option<&PathBuf> {
        self.table.as_ref().or(self.files.as_ref()).or(self.after.as_ref())
    }

    pub(super) fn load(self, has_answer: bool, warnings: &mut Vec<String>) -> Result<CaseSettings, ProblemError> {
        let mut settings = match self.table.as_deref().map(SettingsFile::read).transpose()? {
            Some(file) => {
                file.check_encoding()?;
                file.parse::<CaseTable>()?.settings().map_err(|mistake| file.show(mistake))?
            }
            None => CaseSettings { expected: Some(Expected::default()), ..CaseSettings::default() },
        };
        settings.files = files_in(self.files.as_deref(), warnings)?;
        if let Some(expected) = &mut settings.expected {
            expected.files = files_in(self.after.as_deref(), warnings)?;
            settings.skips_answer = !expected.takes_answer() || !has_answer && expected.goes_beyond_output();
        }
        Ok(CaseSettings { parts: self, ..settings })
    }
}

impl CaseTable {
    fn settings(self) -> Result<CaseSettings, Mistake> {
        let list = |key: &Option<Spanned<Vec<String>>>| key.clone().map(Spanned::into_inner).unwrap_or_default();
        let (arguments, creates) = (list(&self.args), list(&self.creates));
        let is_unfit = arguments.concat().contains('\0') || arguments.join(" ").len() > MAX_ARGUMENT_BYTES;
        forbid(&self.args, is_unfit, "arguments may take up to 64 KiB, and hold no NUL; put such data in a file")?;
        forbid(&self.creates, !creates.iter().all(|name| is_in_folder(name)), NOT_IN_FOLDER)?;
        let texts = |key: &Option<Spanned<Texts>>| {
            let texts = match key.clone().map(Spanned::into_inner) {
                Some(Texts::One(text)) => vec![text],
                Some(Texts::Several(texts)) => texts,
                None => Vec::new(),
            };
            let is_blank = texts.is_empty() || texts.iter().any(|text| text.trim().is_empty());
            forbid(key, is_blank, "this is blank; to accept any output, write `any_output = true`").map(|()| texts)
        };
        if let Some(pattern) = &self.pattern {
            Phrases::compile(pattern.get_ref(), false).map_err(|cause| Mistake::at(pattern, cause))?;
        }
        let (contains, lacks) = (texts(&self.contains)?, texts(&self.lacks)?);
        let clash = "with `any_output`, this would not be checked; remove one of them";
        forbid(&self.contains, self.any_output, clash)?;
        forbid(&self.lacks, self.any_output, clash)?;
        forbid(&self.pattern, self.any_output, clash)?;
        let expected = Expected {
            exit_code: self.exit_code.map(Spanned::into_inner),
            files: Vec::new(),
            creates,
            phrases: Phrases { contains, lacks, pattern: self.pattern.map(Spanned::into_inner) },
            any_output: self.any_output,
        };
        Ok(CaseSettings { title: self.title, arguments, expected: Some(expected), ..CaseSettings::default() })
    }

    /// The text of a case's `.toml` with this exit code, and all else as it was.
    pub fn with_exit_code(path: Option<&Path>, code: u8) -> Result<String, ProblemError> {
        let Some(file) = path.map(SettingsFile::read).transpose()? else { return Ok(format!("exit_code = {code}\n")) };
        let mut text = file.text().to_owned();
        match file.parse::<Self>()?.exit_code {
            Some(old) => text.replace_range(old.span(), &code.to_string()),
            None => text = format!("{}\nexit_code = {code}\n", text.trim_end()).trim_start().to_owned(),
        }
        Ok(text)
    }
}

pub(super) const NOT_IN_FOLDER: &str = "name a file within the working folder, such as \"out.txt\" or \"data/out.txt\"";

pub(super) fn is_in_folder(name: &str) -> bool {
    name.split('/').all(|step| !["", ".", ".."].contains(&step)) && !name.contains(['\0', '\\'])
}

/// Hidden files and empty folders would not survive Git, a kit or a snapshot, so no run gets them.
fn files_in(folder: Option<&Path>, warnings: &mut Vec<String>) -> Result<Vec<(String, PathBuf)>, ProblemError> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|cause| ProblemError::in_file(folder, cause))?;
        let (path, name) = (entry.path(), entry.relative_path());
        let is_empty_folder =
            has_extension(folder, &["files"]) && path.read_dir().is_ok_and(|mut list| list.next().is_none());
        if name.iter().any(is_clutter) || is_empty_folder {
            let advice = "a case can have no hidden file and no empty folder";
            warnings
                .extend((!name.ends_with(".DS_Store")).then(|| format!("{} is passed over; {advice}", path.display())));
        } else if entry.file_type().is_file() {
            let name = name.to_str().ok_or_else(|| ProblemError::in_file(path, "this name is not UTF-8; rename it"))?;
            files.push((name.to_owned(), path.to_owned()));
        }
        if files.len() > MAX_FILES {
            return Err(ProblemError::in_file(
                folder,
                format!("a case may have at most {MAX_FILES} files; remove some"),
            ));
        }
    }
    Ok(files)
}

/// Whether a file is something other than text in UTF-8, to go by its first 64 KiB.
pub fn is_binary(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    let is_whole = File::open(path)?.take(64 << 10).read_to_end(&mut start)? < 64 << 10;
    let is_garbled = str::from_utf8(&start).is_err_and(|error| is_whole || error.error_len().is_some());
    Ok(is_garbled || start.iter().any(|byte| matches!(byte, 0..=6 | 14..=25)))
}

impl Case {
    /// If it has no `.in` file, its `.toml` stands in that place, and its input is empty.
    pub fn is_input_file(path: &Path) -> bool {
        !has_extension(path, &["toml"])
    }

    /// How the program is called, if it is given arguments or files.
    pub fn command_line(&self) -> Option<String> {
        let CaseSettings { arguments, files, expected, .. } = &*self.settings;
        let words = ["program"].into_iter().chain(arguments.iter().map(String::as_str));
        let is_worth_showing = !arguments.is_empty() || !files.is_empty() || !Self::is_input_file(&self.input);
        shlex::try_join(words).ok().filter(|_| expected.is_some() && is_worth_showing)
    }

    pub fn kind(&self) -> CaseKind {
        match &self.settings.expected {
            Some(_) if self.command_line().is_some() => CaseKind::CommandLine,
            Some(expected) if !expected.takes_answer() || expected.goes_beyond_output() => CaseKind::FreeOutput,
            _ => CaseKind::Plain,
        }
    }

    /// The files of its `.files` and `.after` folders.
    pub fn folder_files(&self) -> impl Iterator<Item = &PathBuf> {
        let CaseSettings { files, expected, .. } = &*self.settings;
        expected.iter().flat_map(|expected| &expected.files).chain(files).map(|(_, path)| path)
    }
}

/// How much of a problem's cases an input and its answer can stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseKind {
    /// At least one case is no more than that.
    #[default]
    Plain,
    /// Some need only an input, but none of those is held against a whole answer.
    FreeOutput,
    /// Each has arguments or files.
    CommandLine,
}

impl CaseKind {
    pub(super) fn of(cases: &[Case]) -> Self {
        cases.iter().map(Case::kind).min().unwrap_or_default()
    }

    /// Why a program cannot be judged on a new input.
    pub fn obstacle(self) -> Option<&'static str> {
        match self {
            Self::Plain => None,
            Self::FreeOutput => Some(
                "this problem's cases check more or less than the whole output, so a new input has no answer; write a case",
            ),
            Self::CommandLine => {
                Some("this problem's cases have arguments or files, which an input alone cannot give; write a case")
            }
        }
    }
}

impl Problem {
    /// Refuses the parts that this kind of problem would not use.
    pub(super) fn check_parts(&self) -> Result<(), ProblemError> {
        for case in &self.cases {
            let CaseSettings { arguments, files, expected: Some(expected), parts, .. } = &*case.settings else {
                continue;
            };
            let observes = !expected.takes_answer() || expected.goes_beyond_output();
            let cause = if self.signature.is_some()
                && (observes || !arguments.is_empty() || !Case::is_input_file(&case.input))
            {
                "a function's case needs its `.in` file, and can add only a `title` and `.files`; remove the rest"
            } else if self.is_interactive() && observes {
                "the interactor or the checker gives the verdict, so a case can add only a `title`, `args` and `.files`"
            } else if files.iter().any(|(name, _)| Some(name) == self.pipeline.input_file.as_ref()) {
                "this case's `.files` has the problem's `input_file`, which is made from its `.in`; remove it"
            } else {
                continue;
            };
            return Err(ProblemError::in_file(parts.any().unwrap_or(&case.input), cause));
        }
        Ok(())
    }
}
