//! Writes problems out for others to use. Each target makes a [`Package`], which is then saved as a folder or a zip.

pub mod gradescope;
pub mod kattis;
mod settings;
pub mod student;
mod unit_tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Table;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::problem::statement::{Document, Documents};
use crate::problem::{ARCHIVES, Problem, ProblemError};
use crate::text::files::has_extension;
use crate::text::new_files::{fill, write_whole};
use crate::text::settings::SettingsFile;
use crate::workspace::WorkspaceError;

const EXECUTABLE: u32 = 0o755;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
}

impl ExportError {
    fn in_file(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self::File { path: path.into(), message: message.to_string() }
    }
}

#[derive(Debug, Default)]
pub struct Package {
    /// By their paths in the package.
    files: BTreeMap<String, Vec<u8>>,
    executables: BTreeSet<String>,
    /// What was left out, or will not behave as it does here.
    pub notes: Vec<String>,
}

impl Package {
    fn add(&mut self, name: String, content: impl Into<Vec<u8>>) {
        self.files.insert(name, content.into());
    }

    fn add_executable(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        self.add(name.into(), content);
        self.executables.insert(name.into());
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn copy(&mut self, name: String, from: &Path) -> Result<(), ExportError> {
        self.add(name, fs::read(from).map_err(|cause| ExportError::in_file(from, cause))?);
        Ok(())
    }

    /// All of it or none, and never over anything. It is a zip if `out` is named so.
    pub fn save(&self, out: &Path) -> Result<(), ExportError> {
        let is_empty_folder = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
        if out.symlink_metadata().is_ok() && !is_empty_folder {
            return Err(ExportError::in_file(out, "this exists already; remove it, or choose another path"));
        }
        write_whole(out, |staged| if is_zip(out) { self.write_zip(staged) } else { self.write_folder(staged) })
            .map_err(|cause| ExportError::in_file(out, format!("cannot write it: {cause}")))
    }

    fn write_zip(&self, path: &Path) -> io::Result<()> {
        let mut zip = ZipWriter::new(File::create(path)?);
        for (name, content) in &self.files {
            let mode = if self.executables.contains(name) { EXECUTABLE } else { 0o644 };
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(content)?;
        }
        Ok(zip.finish().map(drop)?)
    }

    fn write_folder(&self, folder: &Path) -> io::Result<()> {
        fill(folder, &self.files)?;
        let allow = |name: &String| fs::set_permissions(folder.join(name), fs::Permissions::from_mode(EXECUTABLE));
        self.executables.iter().try_for_each(allow)
    }
}

/// `.kpp` is Kattis's name for one.
pub fn is_zip(path: &Path) -> bool {
    has_extension(path, &ARCHIVES)
}

/// Only these keys, and no comments: those are the teacher's own notes.
fn public_part(path: &Path, keys: &[&str]) -> Result<Table, WorkspaceError> {
    let mut table: Table = SettingsFile::read(path)?.parse()?;
    table.retain(|key, _| keys.contains(&key));
    Ok(table)
}

fn statement_of(problem: &Problem) -> Result<Arc<Document>, ExportError> {
    Documents::new(|_, _| String::new())
        .statement(problem)
        .map_err(|cause| ExportError::in_file(&problem.folder, cause))
}
