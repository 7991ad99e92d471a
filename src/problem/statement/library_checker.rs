//! Fills in the placeholders of a Library Checker `task.md`, and keeps its English.

use std::path::Path;

use heck::ToTitleCase;

use crate::text::settings::SettingsFile;

pub fn expand(text: &str, settings: &Path) -> String {
    let info: toml::Table = SettingsFile::read(settings).and_then(|file| file.parse()).unwrap_or_default();
    let parameter = |name: &str| Some(info.get("params")?.get(name)?.to_string());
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
    // Its maths goes on in code, where ours is not drawn.
    let mut in_block = false;
    let line = |line: &str| {
        let is_fence = line.starts_with("~~~") || line.starts_with("```");
        in_block ^= is_fence;
        let plain = |(index, part): (usize, &str)| part.replace('$', if in_block || index % 2 == 1 { "" } else { "$" });
        line.split('`').enumerate().map(plain).collect::<Vec<_>>().join("`") + "\n"
    };
    expanded.lines().filter(|line| line.trim() != "##").map(line).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_english_is_kept_with_its_parameters() {
        let settings = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&settings, "[params]\nN_MAX = 200_000").unwrap();
        let task = "## @{keyword.input}\n@{lang.en}`$N$`, $N < @{param.N_MAX}$@{lang.ja}@{param.N_MAX}@{lang.end}\n\
                    ~~~\n$N$\n~~~\n## @{keyword.sample}\n@{example.example_00}";
        assert_eq!(super::expand(task, settings.path()), "## Input\n`N`, $N < 200000$\n~~~\nN\n~~~\n");
    }
}
