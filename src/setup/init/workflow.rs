//! Adds a CI job that judges the workspace's solutions.

use std::path::{Path, PathBuf};

use super::error::InitError;
use crate::text::new_files::write_new;
use crate::workspace::as_typed;

/// The line of each template that says where the workspace is.
const FOLDER_LINE: &str = "JUDGE_FOLDER: .\n";

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Service {
    Github,
    Gitlab,
}

/// Writes it at the top of the git repository around `root`, if there is one, and gives its path.
pub fn add_workflow(service: Service, root: &Path) -> Result<PathBuf, InitError> {
    let (name, template) = match service {
        Service::Github => (".github/workflows/judge.yml", include_str!("../../../integrations/github.yml")),
        Service::Gitlab => (".gitlab-ci.yml", include_str!("../../../integrations/gitlab.yml")),
    };
    let top = root.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(root);
    let folder = Path::new(".").join(root.strip_prefix(top).unwrap_or(root)).to_string_lossy().into_owned();
    // Both services expand what follows a dollar sign, even in quotes.
    if folder.contains('$') {
        return Err(InitError::UnfitFolder(root.to_owned()));
    }
    let path = as_typed(&top.join(name));
    write_new(&path, template.replace(FOLDER_LINE, &format!("JUDGE_FOLDER: {}\n", serde_json::json!(folder))))?;
    Ok(path)
}
