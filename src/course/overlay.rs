//! Reads an assignment's overlay, and gives each of its problems the files that are for it.

use std::path::Path;
use std::sync::Arc;

use super::Assignment;
use crate::language::{Overlay, OverlayFiles, Source};
use crate::workspace::{Catalogue, WorkspaceError};

/// A folder named after a problem is for that one, and all else is for every task.
pub fn lay(assignment: &mut Assignment, catalogue: &Catalogue<'_>) -> Result<(), WorkspaceError> {
    let Some(folder) = &assignment.overlay else { return Ok(()) };
    let mut overlays = vec![OverlayFiles::new(); assignment.tasks.len()];
    let languages = &catalogue.workspace.languages;
    let unfit =
        |path: &Path, why: String| WorkspaceError::Usage(format!("cannot use {} as an overlay: {why}", path.display()));
    if !folder.is_dir() {
        return Err(unfit(folder, "there is no such folder; check the path".into()));
    }
    for entry in walkdir::WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !entry.is_hidden()) {
        let entry = entry.map_err(|cause| unfit(folder, cause.to_string()))?;
        let (path, name) = (entry.path(), entry.relative_path().to_string_lossy());
        if !path.is_file() {
            continue;
        }
        let language = languages.iter().find(|language| language.is_code(path));
        let language =
            language.ok_or_else(|| unfit(path, "a build takes only source files and headers; move it".into()))?;
        let bytes = std::fs::read(path).map_err(|cause| unfit(path, cause.to_string()))?;
        let text = Source::new(path, language, &bytes).text;
        let owned =
            name.split_once('/').and_then(|(first, rest)| Some((assignment.task_named(first, catalogue)?, rest)));
        match owned {
            Some((task, rest)) => _ = overlays[task].insert(rest.to_owned(), text),
            None => overlays.iter_mut().for_each(|overlay| _ = overlay.entry(name.to_string()).or_insert(text.clone())),
        }
    }
    for (task, files) in assignment.tasks.iter_mut().zip(overlays) {
        Arc::make_mut(&mut task.problem).overlay = Arc::new(Overlay::new(files, Some(folder.clone()), languages));
    }
    Ok(())
}
