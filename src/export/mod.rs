//! Writes problems out for others to use. Each target makes a [`Package`], which is then saved as a folder or a zip.

pub mod student;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::workspace::WorkspaceError;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error("{}: {message}", path.display())]
    File { path: PathBuf, message: String },
}

impl ExportError {
    fn in_file(path: impl Into<PathBuf>, message: impl ToString) -> Self {
        Self::File { path: path.into(), message: message.to_string() }
    }
}

/// Files by their paths in the package.
#[derive(Debug, Default)]
pub struct Package(BTreeMap<String, Vec<u8>>);

impl Package {
    fn add(&mut self, name: String, content: impl Into<Vec<u8>>) {
        self.0.insert(name, content.into());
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
        self.stage(out).map_err(|cause| ExportError::in_file(out, format!("cannot write it: {cause}")))
    }

    fn stage(&self, out: &Path) -> io::Result<()> {
        let out = std::path::absolute(out)?;
        let parent = out.parent().unwrap_or(&out);
        fs::create_dir_all(parent)?;
        let staging = tempfile::Builder::new().prefix(".export-").tempdir_in(parent)?;
        let staged = staging.path().join("package");
        if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            let mut zip = ZipWriter::new(File::create(&staged)?);
            for (name, content) in &self.0 {
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(content)?;
            }
            zip.finish()?;
        } else {
            for (path, content) in self.0.iter().map(|(name, content)| (staged.join(name), content)) {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(path, content)?;
            }
        }
        fs::rename(staged, out)
    }
}
