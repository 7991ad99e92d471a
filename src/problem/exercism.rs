//! Loads an exercise of an Exercism track. Its tests are all public, and those that it skips are switched on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use super::unit_tests::{Choices, Parts, Places, files_under};
use super::{Limits, Package, PackageKind, Problem, ProblemError};
use crate::language::unit_tests::FRAMEWORKS;
use crate::language::{Languages, Payload, file_name, folder_of, resolve};
use crate::text::files::{plain_text, read_up_to};
use crate::text::settings::{MAX_SIZE, SettingsFile};

pub const META_FOLDER: &str = ".meta";
pub(super) const CONFIG_FILE: &str = ".meta/config.json";
pub(super) const INSTRUCTIONS: &str = ".docs/instructions.md";

/// The parts of a statement, in order.
const DOCUMENTS: [&str; 4] = ["introduction.md", "introduction.append.md", "instructions.md", "instructions.append.md"];

#[derive(Deserialize)]
struct Config {
    files: FileRoles,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FileRoles {
    /// The stubs that a student fills in.
    solution: Vec<String>,
    test: Vec<String>,
    /// A right solution. A concept exercise calls it the exemplar.
    example: Vec<String>,
    exemplar: Vec<String>,
}

pub(super) fn load(folder: &Path, limits: Limits, languages: &Languages) -> Result<Problem, ProblemError> {
    let path = folder.join(CONFIG_FILE);
    let unfit = |cause: String| ProblemError::in_file(&path, cause);
    let Config { files: roles } = serde_json::from_str(SettingsFile::read(&path)?.text())
        .map_err(|cause| unfit(format!("{cause}; correct it")))?;
    let examples = [&roles.example[..], &roles.exemplar].concat();
    let mut listed = roles.solution.iter().chain(&roles.test).chain(&examples);
    if let Some(name) = listed.find(|name| resolve("", name).as_ref() != Some(name)) {
        return Err(unfit(format!("`{name}` is no plain path in the exercise's folder; correct it")));
    } else if let Some(name) = roles.test.iter().chain(&examples).find(|name| !folder.join(name).is_file()) {
        return Err(unfit(format!("it lists {name}, which is not there; correct it")));
    }

    let test = roles.test.first().ok_or_else(|| unfit("it lists no `test` file; add one".into()))?;
    let found = languages.of_file(test.as_ref()).and_then(|language| {
        Some((language, *FRAMEWORKS.iter().find(|framework| framework.language() == language.id)?))
    });
    let (language, framework) = found.ok_or_else(|| {
        let known: Vec<&str> = FRAMEWORKS.iter().map(|framework| framework.language()).collect();
        unfit(format!("the judge has no framework that runs {test}; use an exercise in {}", known.join(" or ")))
    })?;

    let is_stub = |name: &String| roles.solution.contains(name) && !framework.is_reserved(name);
    let (starter, suite): (Places, Places) = files_under(folder)?.into_iter().partition(|(name, _)| is_stub(name));
    let mut reference = reference(folder, &examples, &roles.solution)?;
    reference.retain(|(name, _)| suite.iter().all(|(given, _)| given != name));
    let has_example = !reference.is_empty();
    // A stub that the example has no counterpart for is a part of it as it is.
    let unchanged: Places =
        starter.iter().filter(|(name, _)| reference.iter().all(|(own, _)| own != name)).cloned().collect();
    reference.extend(unchanged);

    let blank = Problem::blank(folder, limits);
    let tests = Parts { suite, reference, starter }.read(&blank.id, framework, language, Choices::all_public())?;
    let mut tests =
        tests.filter(|_| has_example).ok_or_else(|| unfit("it lists no `example` solution; add one".into()))?;
    let meta = files_under(&folder.join(META_FOLDER))?.into_iter().map(|(name, path)| (name, Payload::Disk(path)));
    tests.suite = framework.of_exercise(tests.suite, &meta.collect());
    let package = Package { kind: PackageKind::Exercise, settings_file: path, ..Package::default() };
    Ok(Problem { unit_tests: Some(Arc::new(tests)), package: Some(package), ..blank })
}

/// The example's files, each under the name of the stub that it stands for.
fn reference(folder: &Path, examples: &[String], stubs: &[String]) -> Result<Places, ProblemError> {
    let mut paths: Vec<PathBuf> = examples.iter().map(|name| folder.join(name)).collect();
    // An example with a folder of its own often lists only some of its files.
    for own in examples.iter().map(|name| folder_of(name)).filter(|own| own.matches('/').count() > 1) {
        let unlisted = files_under(&folder.join(own))?.into_iter().map(|(_, path)| path);
        paths.extend(Vec::from_iter(unlisted.filter(|path| !paths.contains(path))));
    }
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let is_taken = |stub: &&String| paths.iter().any(|path| name_of(path) == file_name(stub));
    let mut free: Vec<&String> = stubs.iter().filter(|stub| !is_taken(stub)).collect();
    let mut place = |path: &PathBuf| {
        let is_alike = |stub: &String| Path::new(stub).extension() == path.extension();
        let namesake = stubs.iter().find(|stub| file_name(stub) == name_of(path));
        let is_renamed = name_of(path).to_lowercase().contains("exampl") || name_of(path).contains("exemplar");
        let stub = namesake.or_else(|| Some(free.remove(free.iter().position(|stub| is_renamed && is_alike(stub))?)));
        let home = stubs.iter().find(|stub| is_alike(stub)).map_or("", |stub| folder_of(stub));
        (stub.cloned().unwrap_or_else(|| format!("{home}{}", name_of(path))), path.clone())
    };
    Ok(paths.iter().map(&mut place).collect())
}

/// The whole statement, from the folder of its parts.
pub(super) fn statement(folder: &Path) -> String {
    let parts = DOCUMENTS.iter().filter_map(|name| read_up_to(&folder.join(name), MAX_SIZE).ok()?);
    // A sequel opens with a heading that only names its file.
    let text = parts.map(|bytes| plain_text(&bytes).replacen("# Instructions append\n", "", 1));
    text.collect::<Vec<_>>().join("\n\n")
}
