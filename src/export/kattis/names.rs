//! File names that the format allows.

use std::collections::HashSet;

/// Hands out the names within one folder.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A name like `stem` that the format allows and that is not yet taken, with `ending` after it.
    pub fn take(&mut self, stem: &str, ending: &str) -> String {
        let plain = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
        let mut stem: String = stem.replace('/', "-").chars().take(200).map(plain).collect();
        if stem.is_empty() || stem.starts_with('-') {
            stem.insert(0, '_');
        }
        let numbered =
            (1..).map(|count| if count == 1 { format!("{stem}{ending}") } else { format!("{stem}{count}{ending}") });
        numbered.into_iter().find(|name| self.0.insert(name.to_ascii_lowercase())).unwrap_or_default()
    }
}
