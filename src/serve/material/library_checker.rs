//! Fills in the placeholders of a Library Checker `task.md`, and keeps its English.

use std::path::Path;

use heck::ToTitleCase;

use crate::settings::SettingsFile;

pub fn expand(text: &str, settings: &Path) -> String {
    let info: toml::Table = SettingsFile::read(settings).and_then(|file| file.parse()).unwrap_or_default();
    let parameter = |name: &str| Some(info.get("params")?.get(name)?.to_string().replace('_', ""));
    let has_english = text.contains("@{lang.en}");
    let mut pieces = text.split("@{");
    let (mut expanded, mut is_shown) = (pieces.next().unwrap_or_default().to_owned(), true);
    for piece in pieces {
        let (placeholder, rest) = piece.split_once('}').unwrap_or(("", piece));
        let filling = match placeholder.split_once('.') {
            Some(("lang", language)) => {
                is_shown = !has_english || ["en", "end"].contains(&language);
                String::new()
            }
            // The page shows the samples by itself.
            Some(("example", _) | ("keyword", "sample")) => String::new(),
            Some(("keyword", word)) => word.to_title_case(),
            Some(("param", name)) => parameter(name).unwrap_or_else(|| name.to_owned()),
            _ => format!("@{{{placeholder}}}"),
        };
        if is_shown {
            expanded.extend([filling.as_str(), rest]);
        }
    }
    expanded.lines().filter(|line| line.trim() != "##").flat_map(|line| [line, "\n"]).collect()
}
