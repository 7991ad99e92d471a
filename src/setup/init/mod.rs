//! Makes a folder a workspace: an empty one gets the bundled problems, and a repository gets patterns for its own layout.
//!
//! It adds a CI job if asked, and changes no file that is there.

mod bundled;
mod error;
mod layout;
mod statements;
mod workflow;

pub use error::InitError;
pub use statements::Statements;
pub use workflow::{Service, add_workflow};

use std::fs;
use std::path::{Path, PathBuf};

use crate::problem::PROBLEM_FILE;
use crate::text::new_files::{NewFileError, write_new};
use crate::text::settings::SettingsFile;
use crate::workspace::{Catalogue, WORKSPACE_FILE, Workspace};
use layout::Layout;

const HEADER: &str = "# This file marks the workspace: `judge` finds it by walking up from the current folder.\n";

/// Where problems go in a repository that keeps something else in `problems`.
const SPARE_PROBLEMS_FOLDER: &str = "judge-problems";

#[derive(Debug)]
pub enum Initialised {
    /// With so many bundled problems.
    Fresh(usize),
    Repository(Proposal),
}

#[derive(Debug)]
pub struct Proposal {
    /// Each with the number of files that it is for.
    pub patterns: Vec<(String, usize)>,
    pub problems_folder: PathBuf,
    pub statements: Statements,
    /// Solutions whose problem the workspace still lacks.
    pub without_problem: usize,
}

/// Works in the current folder.
pub fn initialise() -> Result<Initialised, InitError> {
    if Path::new(WORKSPACE_FILE).symlink_metadata().is_ok() {
        return Err(InitError::Exists);
    }
    let here = Path::new(".");
    let root = here.canonicalize().map_err(|cause| NewFileError::Unwritable { path: here.into(), cause })?;
    if let Ok(Workspace { marked: true, root: above, problems, submissions, .. }) = Workspace::current()
        && [problems, submissions].iter().any(|own| own.canonicalize().is_ok_and(|own| root.starts_with(own)))
    {
        return Err(InitError::Inside(above));
    }
    let entries: Vec<PathBuf> =
        fs::read_dir("problems").into_iter().flatten().flatten().map(|one| one.path()).collect();
    let has_problems = entries.iter().any(|entry| entry.join(PROBLEM_FILE).exists());
    let is_taken = (!has_problems && !entries.is_empty()) || Path::new("problems").is_file();
    let mut settings = HEADER.to_owned();
    if is_taken {
        settings += &format!("problems = \"{SPARE_PROBLEMS_FOLDER}\"\n");
    }
    let workspace =
        Workspace::from_settings(&root, &SettingsFile::from_bytes(WORKSPACE_FILE.as_ref(), settings.as_bytes()))?;
    let catalogue = Catalogue::without_overlays(&workspace);
    let sources = catalogue.sources_under(here)?;
    if sources.is_empty() && !has_problems {
        let count = bundled::write(&workspace.problems)?;
        let folder = &workspace.submissions;
        fs::create_dir_all(folder).map_err(|cause| NewFileError::Unwritable { path: folder.clone(), cause })?;
        write_new(WORKSPACE_FILE.as_ref(), &settings)?;
        return Ok(Initialised::Fresh(count));
    }

    let layout = Layout::of(sources, &catalogue)?;
    let statements = Statements::import(&layout.solutions, &catalogue)?;
    let catalogue = Catalogue::without_overlays(&workspace);
    let without_problem = layout.solutions.iter().filter(|one| catalogue.folder_captured(one.name()).is_none()).count();
    let patterns = layout.patterns();
    settings += &list(
        "Where the solutions are. {problem} is the part of a path that names the problem.",
        "patterns",
        patterns.iter().map(|(pattern, _)| pattern),
    );
    settings += &list("Source files that are no solutions.", "ignore", layout.ignored.iter());
    settings +=
        "\n# A solution whose problem is not here fails `judge run`. To judge only those whose problem is here:\n";
    settings += "# unmatched = \"ignore\"\n";
    write_new(WORKSPACE_FILE.as_ref(), &settings)?;
    Ok(Initialised::Repository(Proposal {
        patterns,
        problems_folder: workspace.problems.clone(),
        statements,
        without_problem,
    }))
}

/// Makes the current folder a workspace with no problems, if it holds only hidden files. Tells whether it did.
pub fn mark_if_empty() -> Result<bool, InitError> {
    let is_hidden = |entry: fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_empty = fs::read_dir(".").is_ok_and(|entries| entries.flatten().all(is_hidden));
    if is_empty {
        write_new(WORKSPACE_FILE.as_ref(), HEADER)?;
    }
    Ok(is_empty)
}

fn list<'a>(comment: &str, key: &str, entries: impl Iterator<Item = &'a String>) -> String {
    let lines: String = entries.map(|entry| format!("  {},\n", toml::Value::from(entry.as_str()))).collect();
    if lines.is_empty() { lines } else { format!("\n# {comment}\n{key} = [\n{lines}]\n") }
}
