//! Finds a problem's cases: each `.in` file under a folder, with the answer beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Manifest, ProblemError, case_files};
use crate::compare::Rule;
use crate::text::editors::Misnamed;
use crate::text::files::{has_extension, is_clutter};
use crate::text::settings::SettingsError;

/// The group that students may see.
pub const SAMPLE_GROUP: &str = "sample";

pub const MAX_CASES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `sample/01`.
    pub name: String,
    pub public: bool,
    pub input: PathBuf,
    /// `None` until `judge gen` writes it.
    pub answer: Option<PathBuf>,
    pub settings: Arc<CaseSettings>,
}

impl Case {
    /// A hidden case with no settings of its own.
    pub fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { name, public: false, input, answer, settings: Arc::default() }
    }

    /// Empty for a case that lies directly in the tests' folder.
    pub fn group(&self) -> &str {
        Self::group_of(&self.name)
    }

    pub fn group_of(name: &str) -> &str {
        name.split_once('/').map_or("", |(group, _)| group)
    }

    pub fn is_public_group(group: &str) -> bool {
        [SAMPLE_GROUP, "samples"].iter().any(|public| group.eq_ignore_ascii_case(public))
    }
}

#[derive(Default)]
struct Pair {
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    /// Other tools call the answer `.out`.
    out: Option<PathBuf>,
}

/// An uncommitted case is listed even while its files are absent. A case that its name hides gets one of the `warnings`.
pub fn find(tests: &Path, manifest: &Manifest, warnings: &mut Vec<String>) -> Result<Vec<Case>, ProblemError> {
    if !tests.exists() {
        return Ok(Vec::new());
    }
    let (mut pairs, mut stray) = (BTreeMap::<String, Pair>::new(), None);
    let walk = walkdir::WalkDir::new(tests).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_clutter(entry.file_name())) {
        let entry = entry.map_err(|cause| ProblemError::in_file(tests, cause))?;
        if let Some(misnamed) = Misnamed::ending_of(entry.path(), |name| has_extension(name, &["in", "ans"])) {
            let case = misnamed.found.with_file_name(&misnamed.wanted);
            if ["in", "ans"].iter().any(|side| case.with_extension(side).exists()) {
                return Err(SettingsError::from(misnamed).into());
            }
            warnings.push(misnamed.warning());
        }
        let extension = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
        if extension == "txt" && entry.file_name().as_encoded_bytes().to_ascii_lowercase().starts_with(b"input") {
            stray.get_or_insert_with(|| entry.path().to_owned());
        }
        if !entry.file_type().is_file() || !["in", "ans", "out"].iter().any(|known| extension == *known) {
            continue;
        }
        let pair = pairs.entry(entry.relative_path().with_extension("").to_string_lossy().into_owned()).or_default();
        let place = match extension.to_str() {
            Some("in") => &mut pair.input,
            Some("ans") => &mut pair.answer,
            _ => &mut pair.out,
        };
        refuse_twin(entry.path(), place.replace(entry.path().to_owned()))?;
        check_count(tests, pairs.len())?;
    }
    warnings.extend(stray.map(|file| format!("{} is passed over; a case is NAME.in and NAME.ans", file.display())));
    pairs.retain(|name, pair| !manifest.is_leftover(name, pair.input.is_some()));
    for (name, _) in manifest.0.iter().filter(|(_, entry)| entry.recipe.is_some()) {
        let [input, answer] = case_files(tests, name).map(Some);
        pairs.insert(name.clone(), Pair { input, answer, out: None });
    }
    let (mut cases, settings) = (Vec::with_capacity(pairs.len()), Arc::<CaseSettings>::default());
    for (name, pair) in pairs {
        match (pair.input, pair.answer) {
            (Some(input), answer) => {
                let mut case =
                    Case { name, public: false, input, answer: answer.or(pair.out), settings: settings.clone() };
                case.public = Case::is_public_group(case.group());
                cases.push(case);
            }
            (None, Some(answer)) => {
                return Err(ProblemError::in_file(
                    answer,
                    "this answer has no `.in` file beside it; add one, or delete the answer",
                ));
            }
            (None, None) => {}
        }
    }
    sort(&mut cases);
    Ok(cases)
}

/// Samples first, and `2` before `10`.
pub(super) fn sort(cases: &mut [Case]) {
    cases.sort_by(|a, b| b.public.cmp(&a.public).then_with(|| alphanumeric_sort::compare_str(&a.name, &b.name)));
}

/// `twin` is the file that already stands for the same side of the same case, if one does.
pub(super) fn refuse_twin(file: &Path, twin: Option<PathBuf>) -> Result<(), ProblemError> {
    let message = |twin: PathBuf| format!("{} has the same name; rename one of them", twin.display());
    twin.map_or(Ok(()), |twin| Err(ProblemError::in_file(file, message(twin))))
}

pub(super) fn check_count(place: &Path, cases: usize) -> Result<(), ProblemError> {
    if cases <= MAX_CASES {
        return Ok(());
    }
    Err(ProblemError::in_file(place, format!("a problem may have at most {MAX_CASES} cases; put several in one file")))
}

/// What may differ between the cases of one problem.
#[derive(Clone, Debug, Default)]
pub struct CaseSettings {
    /// In place of the problem's.
    pub rule: Option<Rule>,
    /// For the submission.
    pub arguments: Vec<String>,
    /// Put in the submission's working folder, under these names.
    pub files: Vec<(String, PathBuf)>,
    /// For the checkers and the interactor.
    pub checker_arguments: Vec<String>,
    /// For each input validator, by its place among the problem's. Those past the end get none.
    pub validator_arguments: Vec<Vec<String>>,
    /// Whether students who fail the case are shown its data. By default they are for a sample.
    pub full_feedback: Option<bool>,
    pub shown: ShownFiles,
}

/// What students are shown in place of a case's own files, which are then for the jury alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShownFiles {
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    /// An example of an interaction, which stands for both.
    pub interaction: Option<PathBuf>,
}
