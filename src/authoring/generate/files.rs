//! Works out which files under `tests/` must change, and changes them. Only files that `judge gen` wrote ever do.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::cases::{Generated, groups};
use super::hand_made::HandMade;
use crate::problem::{
    Case, Entry, FileChange, Fingerprint, MANIFEST_FILE, Manifest, Problem, ProblemError, case_files, change_test_files,
};

/// What `judge gen` has to do to one problem's files.
#[derive(Debug, Default)]
pub struct Changes {
    tests: PathBuf,
    /// The manifest comes last.
    files: Vec<FileChange>,
    /// Those of the files that do not make the tests stale, such as uncommitted cases that are absent.
    optional: HashSet<PathBuf>,
}

/// The cases with a file that is neither as the manifest has it nor as it is about to be written.
pub(super) fn hand_made<'a>(problem: &'a Problem, generated: &[Generated]) -> Result<Vec<&'a Case>, ProblemError> {
    let generated: HashMap<&str, &Generated> = generated.iter().map(|case| (case.name.as_str(), case)).collect();
    let mut cases = Vec::new();
    for case in &problem.cases {
        let entry = problem.manifest.0.get(&case.name);
        if entry.is_some_and(|entry| entry.input.is_none()) || case.settings.expected.is_some() {
            cases.push(case);
            continue;
        }
        let recorded = [entry.and_then(|entry| entry.input.as_ref()), entry.map(|entry| &entry.answer)];
        let planned = generated.get(case.name.as_str());
        for (index, path) in [Some(&case.input), case.answer.as_ref()].into_iter().enumerate() {
            let Some(found) = path.map(|path| Fingerprint::of_file(path)).transpose()?.flatten() else { continue };
            if recorded[index] != Some(&found)
                && planned.is_none_or(|planned| Fingerprint::of(&planned.texts[index]) != found)
            {
                if entry.is_some_and(|entry| entry.recipe.is_some()) {
                    let message =
                        "this uncommitted case was edited; move its files up a folder to keep it, or delete them";
                    return Err(ProblemError::in_file(&case.input, message));
                }
                cases.push(case);
                break;
            }
        }
    }
    Ok(cases)
}

impl Changes {
    /// Also gives the manifest as it will be.
    pub(super) fn plan(
        problem: &Problem,
        generated: Vec<Generated>,
        hand_made: Vec<HandMade>,
    ) -> Result<(Self, Manifest), ProblemError> {
        let (tests, mut changes, mut manifest) =
            (problem.tests(), Self { tests: problem.tests(), ..Self::default() }, Manifest::default());
        let taken: HashSet<&str> = hand_made.iter().map(|made| made.case.name.as_str()).collect();
        let inputs: HashSet<&Fingerprint> = hand_made.iter().map(|made| &made.input).collect();
        let mut ignoring = BTreeSet::new();
        for Generated { mut name, texts, recipe } in generated {
            let [input, answer] = [&texts[0], &texts[1]].map(|text| Fingerprint::of(text));
            if inputs.contains(&input) {
                continue;
            }
            while taken.contains(name.as_str()) {
                name.push('+');
            }
            // An uncommitted case is rebuilt unless both of its files are there.
            let count = if problem.is_interactive() && recipe.is_none() { 1 } else { 2 };
            for (path, text) in case_files(&tests, &name).into_iter().zip(texts).take(count) {
                ignoring.extend(recipe.as_ref().map(|_| path.with_file_name(".gitignore")));
                changes.optional.extend((recipe.is_some() && !path.exists()).then(|| path.clone()));
                changes.write(path, text)?;
            }
            manifest.0.insert(name, Entry::generated(input, answer, recipe));
        }
        for HandMade { case, files, entry, .. } in &hand_made {
            for (path, text) in files.iter().cloned() {
                match text {
                    Some(text) => changes.write(path, text)?,
                    None => changes.files.push((path, None)),
                }
            }
            manifest.0.extend(entry.answered.is_some().then(|| (case.name.clone(), entry.clone())));
        }
        for path in ignoring.into_iter().filter(|path| !path.exists()) {
            changes.files.push((path, Some(b"*.in\n*.ans\n".to_vec())));
        }
        for (name, entry) in &problem.manifest.0 {
            if !manifest.0.contains_key(name) && !taken.contains(name.as_str()) {
                // The answer goes first, since an answer alone is a mistake.
                let [input, answer] = case_files(&tests, name);
                let folder = answer.with_extension("after");
                let after = entry.after.iter().map(|(file, recorded)| (folder.join(file), Some(recorded)));
                for (path, recorded) in after.chain([(answer, Some(&entry.answer)), (input, entry.input.as_ref())]) {
                    if Fingerprint::of_file(&path)?.is_some_and(|found| Some(&found) == recorded) {
                        changes.files.push((path, None));
                    }
                }
            }
        }
        if manifest != problem.manifest {
            changes.optional.extend(problem.manifest.is_completed_by(&manifest).then(|| tests.join(MANIFEST_FILE)));
            changes.files.push(manifest.as_change(&tests));
        }
        Ok((changes, manifest))
    }

    fn write(&mut self, path: PathBuf, text: Vec<u8>) -> Result<(), ProblemError> {
        if Fingerprint::of_file(&path)? != Some(Fingerprint::of(&text)) {
            self.files.push((path, Some(text)));
        }
        Ok(())
    }

    /// The files that are not as they should be.
    pub fn stale(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path).filter(|path| !self.optional.contains(*path))
    }

    pub fn apply(&self) -> Result<(), ProblemError> {
        change_test_files(&self.tests, &self.files)
    }
}

/// Stores a valid input that a search found in the last hidden group whose bounds it keeps, and gives its file. Later
/// runs of `judge gen` keep the input, as they do a hand-made one, and keep its answer current if it is `by_reference`. Any
/// other answer counts as hand-made, so that `judge gen` holds the reference to it.
pub fn keep_found(problem: &Problem, input: &[u8], answer: &[u8], by_reference: bool) -> Result<PathBuf, ProblemError> {
    let fits = |group: &&str| {
        !Case::is_public_group(group) && problem.description_of(group).is_none_or(|own| own.read(input).is_ok())
    };
    let Some(group) = groups(problem).into_iter().rfind(fits) else {
        let message = "the counterexample keeps no group's bounds, so it was not saved; add a group with none";
        return Err(ProblemError::in_file(problem.settings_file(), message));
    };
    let (tests, name) = (problem.tests(), format!("{group}/found-{}", &Fingerprint::of(input).0[..8]));
    let [input_file, answer_file] = case_files(&tests, &name);
    let mut changes = vec![(input_file.clone(), Some(input.to_vec()))];
    if !problem.is_interactive() {
        changes.push((answer_file, Some(answer.to_vec())));
        if by_reference {
            let mut manifest = Manifest::read(&tests)?;
            manifest.0.insert(name, Entry::answering(Fingerprint::of(input), Fingerprint::of(answer)));
            changes.push(manifest.as_change(&tests));
        }
    }
    if !input_file.exists() {
        change_test_files(&tests, &changes)?;
    }
    Ok(input_file)
}
