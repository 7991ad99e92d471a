//! Tells which of a package's own solutions a path stands for.

use std::path::{Path, PathBuf};

use super::attribution::real_folder;
use crate::problem::{KnownSolution, Problem};

/// The solution at this path, or the one of whose files it is. It comes with its own path, spelt as `path` is.
pub fn solution_at<'p>(problem: &'p Problem, path: &Path) -> Option<(&'p KnownSolution, PathBuf)> {
    // A link is not followed at the end, since one file may be linked to from folders that expect different things.
    let place = |path: &Path| Some(real_folder(path)?.join(path.file_name()?));
    let solutions = &problem.package.as_ref()?.solutions;
    let absolute = std::path::absolute(path).ok()?;
    path.ancestors().chain(absolute.ancestors()).find_map(|above| {
        let mut namesakes = solutions.iter().filter(|solution| solution.listing.path.file_name() == above.file_name());
        Some((namesakes.find(|solution| place(&solution.listing.path) == place(above))?, above.to_owned()))
    })
}

/// Whether a file came up only because the search went through its whole package, with its validators and templates.
pub fn is_swept_up(problem: &Problem, file: &Path, places: &[PathBuf]) -> bool {
    let Ok(package) = problem.folder.canonicalize() else { return false };
    let holds_package = |place: &PathBuf| place.canonicalize().is_ok_and(|place| package.starts_with(place));
    problem.has_jury()
        && real_folder(file).is_some_and(|folder| folder != package && folder.starts_with(&package))
        && places.iter().any(holds_package)
}
