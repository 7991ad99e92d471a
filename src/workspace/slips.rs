//! What a path that leads nowhere was most likely meant to be.

use std::path::{Path, PathBuf};

use crate::text::names::nearest;

/// The next step, for a message that says that there is nothing at `path`.
pub fn advice_on_missing(path: &Path) -> String {
    nearest_path(path).map_or_else(|| "check the path".into(), |meant| format!("did you mean {}?", meant.display()))
}

/// Mends each part in turn.
fn nearest_path(path: &Path) -> Option<PathBuf> {
    let mut mended = PathBuf::new();
    // A path that was copied from Windows has backslashes.
    for part in Path::new(&path.to_str()?.replace('\\', "/")) {
        if mended.join(part).exists() {
            mended.push(part);
            continue;
        }
        let entries = std::fs::read_dir(Path::new(".").join(&mended)).ok()?.flatten();
        let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort();
        mended.push(nearest(part.to_str()?, names.iter().map(String::as_str))?);
    }
    Some(mended).filter(|mended| mended != path && mended.exists())
}
