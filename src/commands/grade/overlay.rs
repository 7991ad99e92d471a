//! The teacher's own files, which are laid beside each submission and win where names clash.

use std::collections::BTreeMap;
use std::path::Path;

use super::Assignment;
use crate::language::Source;
use crate::workspace::{Catalogue, WorkspaceError, could_answer};

/// What is laid over the submissions to one task.
#[derive(Default)]
pub struct Overlay {
    /// Each file's text, by its path from the submission's folder.
    pub files: BTreeMap<String, String>,
    /// Programs, each of which starts the submissions in its language in their place.
    pub drivers: Vec<Source>,
}

/// One for each task. A folder named after a problem is for that one, and all else is for every task.
pub fn read(assignment: &Assignment, catalogue: &Catalogue<'_>) -> Result<Vec<Overlay>, WorkspaceError> {
    let mut overlays: Vec<Overlay> = assignment.tasks.iter().map(|_| Overlay::default()).collect();
    let Some(folder) = &assignment.overlay else { return Ok(overlays) };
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
            Some((task, rest)) => _ = overlays[task].files.insert(rest.to_owned(), text),
            None => overlays
                .iter_mut()
                .for_each(|overlay| _ = overlay.files.entry(name.to_string()).or_insert(text.clone())),
        }
    }
    for (overlay, task) in overlays.iter_mut().zip(&assignment.tasks) {
        for (name, text) in
            overlay.files.iter().filter(|(name, _)| !name.contains('/') && task.problem.signature.is_none())
        {
            let Some(language) = languages.of_file(name.as_ref()) else { continue };
            let source = Source::new(name, language, text.as_bytes());
            let is_main = Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"));
            overlay.drivers.extend((is_main && could_answer(&source, &task.problem)).then_some(source));
        }
    }
    Ok(overlays)
}
