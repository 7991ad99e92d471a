//! Rewrites the paths that an event holds or speaks of.

use std::path::PathBuf;

use super::Event;

impl Event {
    /// `rename` gets each path, and each message that may hold one.
    pub fn with_paths(mut self, rename: impl Fn(&str) -> String) -> Self {
        let text = |text: &mut String| *text = rename(text);
        let path = |path: &mut PathBuf| *path = rename(&path.to_string_lossy()).into();
        match &mut self {
            Self::Notice(notice) => text(notice),
            Self::Building { path: built } => path(built),
            Self::Judged(result) => {
                path(&mut result.path);
                text(&mut result.message);
                result.cases.iter_mut().for_each(|case| text(&mut case.message));
            }
            Self::Verified(problem) => {
                problem.remarks.iter_mut().for_each(|remark| text(&mut remark.message));
                problem.skipped.iter_mut().for_each(|skip| text(&mut skip.reason));
            }
            _ => {}
        }
        self
    }
}
