//! What a problem gives to read: its statement and editorial with their pictures, and its samples.

mod library_checker;
mod tex;

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::excerpt::{Recorder, text_of};
use crate::problem::Problem;
use crate::statement;
use crate::store::Digest;

/// Where each format keeps its statement, ours first. `*` is a human language.
const STATEMENTS: [&str; 8] = [
    "statement",
    "task",
    "statement/problem.*",
    "problem_statement/problem.*",
    "problem_statement/problem",
    "statements/*/problem",
    "statements/.pdf/*/problem",
    "problem",
];
const EDITORIALS: [&str; 4] =
    ["editorial", "solution/solution.*", "problem_statement/solution.*", "statements/*/tutorial"];
const ENGLISH: [&str; 2] = ["en", "english"];

const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

/// The name under which a statement's PDF is served, wherever it lies.
pub const PDF_NAME: &str = "statement.pdf";

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');

const MAX_TEXT: ByteSize = ByteSize::mib(1);
/// A sample is shown whole up to this size, so that it can be copied.
const MAX_SAMPLE: ByteSize = ByteSize::kib(64);

#[derive(Default)]
pub struct Document {
    pub html: String,
    folder: PathBuf,
    pictures: BTreeSet<String>,
}

/// Maths is slow to render, so each file's latest document is kept, with the hash of its Markdown.
#[derive(Default)]
pub struct Documents(Mutex<HashMap<PathBuf, (Digest, Arc<Document>)>>);

impl Documents {
    pub fn statement(&self, problem: &Problem) -> io::Result<Arc<Document>> {
        self.read(problem, find(problem, &STATEMENTS, &["md", "tex"]))
    }

    pub fn editorial(&self, problem: &Problem) -> io::Result<Arc<Document>> {
        self.read(problem, editorial_file(problem))
    }

    fn read(&self, problem: &Problem, file: Option<PathBuf>) -> io::Result<Arc<Document>> {
        let Some(file) = file else { return Ok(Arc::default()) };
        let folder = file.parent().unwrap_or(&problem.folder).to_owned();
        let too_large = || io::Error::other(format!("{} is larger than {MAX_TEXT}; shorten it", file.display()));
        let bytes = read_up_to(&file, MAX_TEXT)?.ok_or_else(too_large)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let markdown = match file.extension() {
            Some(extension) if extension == "tex" => tex::to_markdown(&text, &folder).into(),
            _ if file.ends_with("task.md") => library_checker::expand(&text, &problem.settings_file()).into(),
            _ => text,
        };
        let digest = blake3::hash(markdown.as_bytes());
        if let Some((_, document)) = self.0.lock().unwrap().get(&file).filter(|(known, _)| *known == digest) {
            return Ok(document.clone());
        }
        let statement::Rendered { html, pictures } = statement::render(&markdown, &address(problem, ""));
        let document = Arc::new(Document { html, folder, pictures });
        self.0.lock().unwrap().insert(file, (digest, document.clone()));
        Ok(document)
    }
}

impl Document {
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

pub fn editorial_file(problem: &Problem) -> Option<PathBuf> {
    find(problem, &EDITORIALS, &["md", "tex"])
}

pub fn pdf(problem: &Problem) -> Option<PathBuf> {
    find(problem, &STATEMENTS, &["pdf"])
}

/// From the page, which may stand under any prefix.
pub fn address(problem: &Problem, name: &str) -> String {
    format!("api/problems/{}/files/{name}", utf8_percent_encode(&problem.id, ENCODED))
}

pub fn sample_text(path: &Path) -> io::Result<String> {
    if let Some(whole) = read_up_to(path, MAX_SAMPLE)? {
        return Ok(text_of(&whole).trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    }
    let mut ends = Recorder::default();
    io::copy(&mut File::open(path)?, &mut ends)?;
    Ok(ends.finish().to_string())
}

/// `None` if it is larger.
pub fn read_up_to(path: &Path, most: ByteSize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most.as_u64() + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most.as_u64()))
}

/// In English if there is a choice. A link counts only if it leads to the same kind of file.
fn find(problem: &Problem, patterns: &[&str], extensions: &[&str]) -> Option<PathBuf> {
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
    let patterns = if problem.package.is_some() { patterns } else { &patterns[..1] };
    let stems = patterns.iter().flat_map(|pattern| spellings(pattern));
    let mut files = stems
        .flat_map(|stem| extensions.iter().map(move |extension| problem.folder.join(format!("{stem}.{extension}"))));
    files.find(|file| file.canonicalize().is_ok_and(|real| real.is_file() && real.extension() == file.extension()))
}

fn media_type(picture: &Path) -> Option<&'static str> {
    let extension = picture.extension()?;
    PICTURES.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, media_type)| media_type)
}

fn is_inside(real: &Path, problem: &Problem) -> bool {
    problem.folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
}
