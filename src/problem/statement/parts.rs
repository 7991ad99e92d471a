//! A case's arguments, files and further checks, as a sample or a failure shows them.

use std::io;
use std::path::PathBuf;

use super::material::{Labelled, excerpt};
use crate::problem::{Case, is_binary};
use crate::text::excerpt::Excerpt;

const MAX_SHOWN_FILES: usize = 5;

/// The first few files of its `.files` folder, by name.
pub fn shown_files(case: &Case) -> io::Result<Vec<(String, Excerpt)>> {
    // A package's files may be for the jury alone.
    excerpts(if case.settings.expected.is_some() { &case.settings.files } else { &[] })
}

pub(super) fn given(case: &Case) -> io::Result<Vec<Labelled>> {
    let command = case.command_line().map(|text| Labelled { label: "command".into(), text });
    let file = |(name, text): (_, Excerpt)| Labelled { label: format!("{name} at the start"), text: text.to_string() };
    Ok(command.into_iter().chain(shown_files(case)?.into_iter().map(file)).collect())
}

pub(super) fn expected(case: &Case) -> io::Result<Vec<Labelled>> {
    let Some(expected) = &case.settings.expected else { return Ok(Vec::new()) };
    let mut checks = expected.phrases.describe();
    checks.extend(expected.exit_code.filter(|code| !code.admits(0)).map(|code| format!("it ends with {code}")));
    checks.extend(expected.creates.iter().map(|name| format!("it creates {name}")));
    let checks = (!checks.is_empty()).then(|| Labelled { label: "checks".into(), text: checks.join("\n") });
    let file = |(name, text): (_, Excerpt)| Labelled { label: format!("{name} at the end"), text: text.to_string() };
    Ok(excerpts(&expected.files)?.into_iter().map(file).chain(checks).collect())
}

fn excerpts(files: &[(String, PathBuf)]) -> io::Result<Vec<(String, Excerpt)>> {
    let shown = |path: &PathBuf| match path.metadata()?.len() {
        0 => Ok(Excerpt::of(b"[empty]")),
        size if is_binary(path)? => Ok(Excerpt::of(format!("[{size} bytes that are not text]").as_bytes())),
        _ => excerpt(path).map(|text| text.map(|text| text.replace("\r\n", "\n").replace('\u{feff}', ""))),
    };
    files.iter().take(MAX_SHOWN_FILES).map(|(name, path)| Ok((name.clone(), shown(path)?))).collect()
}
