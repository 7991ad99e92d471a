//! Where a report goes. An earlier file stays as it is until the new one is whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::flags::ReportFile;
use super::output::log;
use super::status::Failure;
use crate::problem::ARCHIVES;
use crate::text::files::{self, has_extension};
use crate::workspace::Workspace;

/// Settings and cases have these extensions.
const NEVER_REPORTS: [&str; 3] = ["toml", "in", "ans"];

#[derive(Debug)]
pub enum Destination {
    File(PathBuf),
    /// A pipe or a device, which cannot be replaced.
    Stream(File),
}

impl Destination {
    /// Fails now if writing would fail later, and changes nothing but to make the folders above.
    pub fn file(path: &Path) -> io::Result<Self> {
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::new(ErrorKind::IsADirectory, "that is a folder; name a file"));
        }
        let path = match File::options().append(true).open(path) {
            // `/dev/stdout` may lead to a plain file, which the shell still holds open.
            Ok(file) if !file.metadata()?.is_file() || path.starts_with("/dev/fd") || is_standard_stream(path) => {
                return Ok(Self::Stream(file));
            }
            Ok(_) => path.canonicalize()?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => std::path::absolute(path)?,
            Err(cause) => return Err(cause),
        };
        prepare_folder(path.parent().unwrap_or(&path))?;
        Ok(Self::File(path))
    }

    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &mut dyn Write| {
            let mut out = BufWriter::new(file);
            content(&mut out).and_then(|()| out.flush())
        };
        match self {
            Self::Stream(file) => fill(&mut log(file.try_clone()?)),
            Self::File(path) => files::replace(path, |file| fill(file)),
        }
    }
}

/// Makes the folder, and fails now if writing in it would fail later.
pub fn prepare_folder(folder: &Path) -> io::Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(io::Error::new(ErrorKind::NotADirectory, "that is a file; name a folder"));
    }
    fs::create_dir_all(folder)?;
    tempfile::tempfile_in(folder).map(drop)
}

/// Prepares each report before any work is done, and refuses one that could not be written afterwards.
pub fn prepare_all<T>(
    reports: &[ReportFile],
    workspace: &Workspace,
    mut prepare: impl FnMut(&ReportFile) -> io::Result<T>,
) -> Result<Vec<T>, Failure> {
    let is_work = |path: &Path| {
        has_extension(path, &NEVER_REPORTS)
            || has_extension(path, &ARCHIVES)
            || workspace.languages.iter().any(|language| language.is_code(path))
    };
    refuse_overwriting(reports, is_work)?;
    let mut taken = HashSet::new();
    let mut checked = |report: &ReportFile| match taken.insert(std::path::absolute(&report.path)?) {
        true => prepare(report),
        false => Err(io::Error::other("another report goes there too; give each its own path")),
    };
    let refuse =
        |path: &Path, cause| Failure::bad_input(format!("cannot write the report {}: {cause}", path.display()));
    reports.iter().map(|report| checked(report).map_err(|cause| refuse(&report.path, cause))).collect()
}

/// Refuses a report that would replace one of the files that this command reads.
pub fn protect<'p>(reports: &[ReportFile], inputs: impl IntoIterator<Item = &'p PathBuf>) -> Result<(), Failure> {
    let real: Vec<PathBuf> = inputs.into_iter().filter_map(|input| input.canonicalize().ok()).collect();
    refuse_overwriting(reports, |path| real.iter().any(|input| input == path))
}

fn refuse_overwriting(reports: &[ReportFile], is_work: impl Fn(&Path) -> bool) -> Result<(), Failure> {
    let clashes = |path: &&PathBuf| {
        !is_standard_stream(path) && path.canonicalize().is_ok_and(|real| real.is_file() && is_work(&real))
    };
    reports.iter().map(|report| &report.path).find(clashes).map_or(Ok(()), |path| {
        Err(Failure::bad_input(format!("a report would replace your {}; give it another path", path.display())))
    })
}

/// A reader that has seen enough, such as `head`, is no fault.
pub fn unwritten(name: &str, cause: &io::Error) -> Option<Failure> {
    let failure = Failure::undecided(format!("cannot write the report to {name}: {cause}"));
    (cause.kind() != ErrorKind::BrokenPipe).then_some(failure)
}

fn is_standard_stream(path: &Path) -> bool {
    path == "/dev/stdout" || path == "/dev/stderr"
}
