//! What a problem gives to read: its statement and editorial with their pictures, and its samples.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;

use super::addresses::media_type;
use super::{Rendered, library_checker, parts, render, tex};
use crate::compare::dialogue;
use crate::problem::formats::{Format, Paths, places};
use crate::problem::{Case, Problem, ShownFiles, exercism};
use crate::store::Digest;
use crate::text::editors::{Misnamed, NOT_UTF_8, is_garbled};
use crate::text::excerpt::{Excerpt, Recorder};
use crate::text::files::{plain_text, read_up_to};

const ENGLISH: [&str; 2] = ["en", "english"];

const MAX_TEXT: ByteSize = ByteSize::mib(1);
/// A sample is shown whole up to this size, so that it can be copied.
const MAX_SAMPLE: ByteSize = ByteSize::kib(64);
const MAX_SAMPLES: usize = 50;

#[derive(Default)]
pub struct Document {
    pub html: String,
    /// What the HTML was made from.
    pub markdown: String,
    folder: PathBuf,
    pictures: BTreeSet<String>,
}

/// Maths is slow to render, so each file's latest document is kept, with the hash of its Markdown.
pub struct Documents {
    rendered: Mutex<HashMap<PathBuf, (Digest, Arc<Document>)>>,
    picture_prefix: PicturePrefix,
}

/// What goes before a picture's path, from the problem and the document's folder.
type PicturePrefix = fn(&Problem, &Path) -> String;

#[derive(Debug, Default, serde::Serialize)]
pub struct Sample {
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
    /// A dialogue's lines, which are shown in place of the input and the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interaction: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The command line and the files that the program starts with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<Labelled>,
    /// What is checked beside the answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub expected: Vec<Labelled>,
}

#[derive(Debug, serde::Serialize)]
pub struct Labelled {
    pub label: String,
    pub text: String,
}

impl Documents {
    pub fn new(picture_prefix: PicturePrefix) -> Self {
        Self { rendered: Mutex::default(), picture_prefix }
    }

    pub fn statement(&self, problem: &Problem) -> io::Result<Arc<Document>> {
        let file = statement_file(problem);
        match file.is_none().then(|| Misnamed::instead_of(&problem.folder.join("statement.md"))).flatten() {
            Some(misnamed) => Err(io::Error::other(misnamed)),
            None => self.read(problem, file),
        }
    }

    pub fn editorial(&self, problem: &Problem) -> io::Result<Arc<Document>> {
        self.read(problem, editorial_file(problem))
    }

    fn read(&self, problem: &Problem, file: Option<PathBuf>) -> io::Result<Arc<Document>> {
        let Some(file) = file else { return Ok(Arc::default()) };
        let folder = file.parent().unwrap_or(&problem.folder).to_owned();
        let too_large = || io::Error::other(format!("{} is larger than {MAX_TEXT}; shorten it", file.display()));
        let bytes = read_up_to(&file, MAX_TEXT)?.ok_or_else(too_large)?;
        if problem.package.is_none() && is_garbled(&bytes) {
            return Err(io::Error::other(format!("{}: {NOT_UTF_8}", file.display())));
        }
        let text = plain_text(&bytes);
        let markdown = match file.extension() {
            Some(extension) if extension == "tex" => tex::to_markdown(&text, &folder),
            _ if file.ends_with("task.md") => library_checker::expand(&text, &problem.settings_file()),
            _ if file.ends_with(exercism::INSTRUCTIONS) => exercism::statement(&folder),
            _ => text,
        };
        let digest = blake3::hash(markdown.as_bytes());
        if let Some((_, document)) = self.rendered.lock().unwrap().get(&file).filter(|(known, _)| *known == digest) {
            return Ok(document.clone());
        }
        let Rendered { html, pictures } = render(&markdown, &(self.picture_prefix)(problem, &folder));
        let document = Arc::new(Document { html, markdown, folder, pictures });
        self.rendered.lock().unwrap().insert(file, (digest, document.clone()));
        Ok(document)
    }
}

impl Document {
    /// Those that [`picture`](Self::picture) gives, each by its name in the text, with its file.
    pub fn pictures(&self, problem: &Problem) -> Vec<(&str, PathBuf)> {
        self.pictures.iter().filter_map(|name| Some((name.as_str(), self.picture(name, problem)?.0))).collect()
    }

    /// The file and media type of a picture that it shows. Whatever it or a link names, this is a picture in the
    /// problem's folder, and none that is drawn from a hidden case.
    pub fn picture(&self, name: &str, problem: &Problem) -> Option<(PathBuf, &'static str)> {
        let real = self.folder.join(self.pictures.get(name)?).canonicalize().ok()?;
        let media_type = media_type(&real)?;
        let hidden = problem.cases.iter().filter(|case| !case.public);
        let folders: BTreeSet<&Path> = hidden.filter_map(|case| case.input.parent()).collect();
        let is_hidden = folders.into_iter().any(|folder| folder.canonicalize().ok().as_deref() == real.parent());
        (is_inside(&real, problem) && !is_hidden).then_some((real, media_type))
    }
}

pub fn statement_file(problem: &Problem) -> Option<PathBuf> {
    find(problem, |format| format.statements, &["md", "tex"])
}

pub fn editorial_file(problem: &Problem) -> Option<PathBuf> {
    find(problem, |format| format.editorials, &["md", "tex"])
}

pub fn pdf(problem: &Problem) -> Option<PathBuf> {
    find(problem, |format| format.statements, &["pdf"])
}

/// A package may have samples that are only made when it is judged. Those are left out.
pub fn samples(problem: &Problem) -> Vec<Sample> {
    let sample = |case: &Case| -> io::Result<Sample> {
        let (name, ShownFiles { input, answer, interaction }) = (case.name.clone(), &case.settings.shown);
        if let Some(interaction) = interaction {
            return Ok(Sample { name, interaction: Some(sample_text(interaction)?), ..Sample::default() });
        }
        let answer = answer.as_deref().or(case.answer.as_deref()).map(sample_text).transpose()?;
        let input = Some(input.as_deref().unwrap_or(&case.input)).filter(|path| Case::is_input_file(path));
        let input = input.map(sample_text).transpose()?.unwrap_or_default();
        let is_transcript = |text: &String| problem.rule.is_dialogue() && dialogue::is_transcript(text.as_bytes());
        let (interaction, title) = (answer.clone().filter(is_transcript), case.settings.title.clone());
        let answer = answer.filter(|_| interaction.is_none());
        Ok(Sample {
            name,
            input,
            answer,
            interaction,
            title,
            given: parts::given(case)?,
            expected: parts::expected(case)?,
        })
    };
    let public = problem.cases.iter().filter(|case| case.public && problem.unit_tests.is_none());
    public.take(MAX_SAMPLES).flat_map(sample).collect()
}

/// What students who fail a case are shown as its input, if that is not the input itself.
pub fn shown_input(case: &Case) -> Option<io::Result<Excerpt>> {
    let ShownFiles { input, interaction, .. } = &case.settings.shown;
    // The transcript of their own run takes the place of the example's.
    if interaction.is_some() { Some(Ok(Excerpt::default())) } else { input.as_deref().map(excerpt) }
}

pub(super) fn excerpt(path: &Path) -> io::Result<Excerpt> {
    let mut ends = Recorder::default();
    io::copy(&mut File::open(path)?, &mut ends)?;
    Ok(ends.finish())
}

fn sample_text(path: &Path) -> io::Result<String> {
    if let Some(whole) = read_up_to(path, MAX_SAMPLE)? {
        return Ok(plain_text(&whole));
    }
    Ok(excerpt(path)?.to_string())
}

/// In English if there is a choice. A link counts only if it leads to the same kind of file.
fn find(problem: &Problem, patterns: fn(&Format) -> Paths, extensions: &[&str]) -> Option<PathBuf> {
    let spellings = |pattern: &str| match pattern.split_once('*') {
        None => vec![pattern.to_owned()],
        Some((before, after)) => {
            let (folder, start) = before.rsplit_once('/').unwrap_or_default();
            let entries = std::fs::read_dir(problem.folder.join(folder)).into_iter().flatten().flatten();
            let language = |name: String| Some(name.strip_prefix(start)?.split('.').next()?.to_owned());
            let mut languages: Vec<String> =
                entries.filter_map(|entry| language(entry.file_name().into_string().ok()?)).collect();
            languages.sort_by_key(|language| (!ENGLISH.contains(&language.as_str()), language.clone()));
            languages.iter().map(|language| format!("{before}{language}{after}")).collect()
        }
    };
    let stems = places(problem.package.is_some(), patterns).flat_map(spellings);
    let mut files = stems
        .flat_map(|stem| extensions.iter().map(move |extension| problem.folder.join(format!("{stem}.{extension}"))));
    files.find(|file| file.canonicalize().is_ok_and(|real| real.is_file() && real.extension() == file.extension()))
}

fn is_inside(real: &Path, problem: &Problem) -> bool {
    problem.folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
}
