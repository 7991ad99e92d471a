//! The `data` folder: the cases in the order in which we run them, and the groups with their points.

use serde_json::{Value, json};

use super::export::Export;
use super::names::Names;
use super::validators::{BOUNDS, Checking};
use crate::compare::Mode;
use crate::export::ExportError;
use crate::judging::{CaseData, Suite};
use crate::problem::{Aggregation, Case, Group, GroupPoints, SAMPLE_GROUP};

type Settings = Vec<(&'static str, Value)>;

/// A folder under `data` that holds cases.
struct Folder<'a> {
    path: String,
    group: Option<&'a Group>,
    cases: Vec<(&'a Case, &'a CaseData)>,
}

impl Export<'_> {
    pub(super) fn add_data(&mut self, suite: &Suite, checking: &Checking) -> Result<(), ExportError> {
        let folders = self.folders(suite);
        for folder in &folders {
            self.add_cases(folder)?;
            let mut settings = self.points(folder, &folders)?;
            if let Some(group) = folder.group.filter(|group| group.description.is_some()) {
                let place = self.problem.groups.iter().position(|other| other.name == group.name).unwrap_or_default();
                settings.push(match self.is_legacy() {
                    true => ("input_validator_flags", json!(place.to_string())),
                    false => ("input_validator_args", json!({ BOUNDS: [place.to_string()] })),
                });
            }
            if let (Checking::Default(flags), false) = (checking, self.is_legacy()) {
                settings.push(("output_validator_args", json!(flags)));
            }
            // In the new version, the file is what makes a folder a group.
            if !settings.is_empty() || (folder.path.contains('/') && !self.is_legacy()) {
                self.add_settings(&format!("data/{}", folder.path), &settings);
            }
        }
        // Unless it is told so, BAPCtools expects a validator to accept an answer in other case and spacing.
        if matches!(checking, Checking::Custom) && !self.is_legacy() && self.problem.interactor.is_none() {
            let minds = json!(["case_sensitive", "space_change_sensitive"]);
            self.add_settings("data/valid_output", &vec![("output_validator_args", minds)]);
        }
        if self.problem.has_points() {
            self.add_total();
        }
        Ok(())
    }

    fn add_settings(&mut self, folder: &str, settings: &Settings) {
        let file = if self.is_legacy() { "testdata.yaml" } else { "test_group.yaml" };
        self.add_yaml(&format!("{folder}/{file}"), settings);
    }

    fn folders<'s>(&mut self, suite: &'s Suite) -> Vec<Folder<'s>> {
        let problem = &*suite.problem;
        let group = |name: &str| problem.groups.iter().find(|group| group.name == name);
        let (samples, hidden): (Vec<_>, Vec<_>) =
            problem.cases.iter().zip(&suite.cases).partition(|(case, _)| case.public);
        let sample = Folder { path: "sample".into(), group: group(SAMPLE_GROUP), cases: samples };
        let mut folders: Vec<Folder<'_>> = Vec::new();
        // Samples earn nothing in either version, so a secret copy of them does.
        let earn = problem.scoring.of_group(SAMPLE_GROUP).is_some_and(|group| group.points > 0.0);
        if hidden.is_empty() && !earn {
            self.package.note("there are no hidden cases, so the samples stand in data/secret too");
        }
        let repeated = if earn || hidden.is_empty() { &sample.cases[..] } else { &[] };
        for &(case, data) in repeated.iter().chain(&hidden) {
            let own = group(case.group());
            let is_same = |folder: &&mut Folder<'_>| folder.group.map(|group| &group.name) == own.map(|own| &own.name);
            match folders.iter_mut().find(is_same) {
                Some(folder) => folder.cases.push((case, data)),
                None => folders.push(Folder { path: "secret".into(), group: own, cases: vec![(case, data)] }),
            }
        }
        if problem.has_points() {
            folders.sort_by_key(|folder| {
                problem.groups.iter().position(|one| folder.group.is_some_and(|own| own.name == one.name))
            });
        }
        if folders.len() > 1 || problem.has_points() {
            let width = folders.len().to_string().len();
            for (place, folder) in folders.iter_mut().enumerate() {
                let name = Names::default().take(folder.group.map_or("other", |group| &group.name), "");
                folder.path = format!("secret/{:0width$}-{name}", place + 1);
            }
        }
        [sample].into_iter().filter(|sample| !sample.cases.is_empty()).chain(folders).collect()
    }

    /// Kattis runs cases in the order of their names' bytes, so they are numbered unless that is our order too.
    fn add_cases(&mut self, folder: &Folder<'_>) -> Result<(), ExportError> {
        let (mut taken, own) = (Names::default(), folder.cases[0].0.group());
        let is_uniform = folder.cases.iter().all(|(case, _)| case.group() == own) && !own.is_empty();
        let start = if is_uniform { own.len() + 1 } else { 0 };
        let names: Vec<String> = folder.cases.iter().map(|(case, _)| taken.take(&case.name[start..], "")).collect();
        let is_ordered = names.is_sorted() && names.iter().map(|name| format!("{name}.in")).is_sorted();
        let width = names.len().to_string().len();
        for (place, (name, (case, data))) in names.iter().zip(&folder.cases).enumerate() {
            let name = if is_ordered { name.clone() } else { format!("{:0width$}-{name}", place + 1) };
            for (extension, data) in [("in", &data.input), ("ans", &data.answer)] {
                let mut text = self.judge.store.read(data).map_err(|cause| ExportError::in_file(&case.input, cause))?;
                if self.problem.rule.mode != Mode::Exact && text.last().is_some_and(|last| *last != b'\n') {
                    text.push(b'\n');
                }
                self.package.add(format!("data/{}/{name}.{extension}", folder.path), text);
            }
        }
        Ok(())
    }

    fn points(&self, folder: &Folder<'_>, all: &[Folder<'_>]) -> Result<Settings, ExportError> {
        let worth = |folder: &Folder<'_>| {
            self.problem.scoring.of_group(&folder.group.filter(|_| folder.path != "sample")?.name)
        };
        let Some(group @ GroupPoints { name, .. }) = worth(folder) else {
            let is_scored = self.problem.has_points() && self.is_legacy();
            let unscored =
                [("grader_flags", json!("first_error")), ("accept_score", json!(0)), ("range", json!("0 0"))];
            return Ok(if is_scored { unscored.into() } else { Vec::new() });
        };
        let (points, per_case) = (group.points, group.aggregation == Aggregation::Sum);
        if self.is_legacy() {
            if !group.depends_on.is_empty() {
                return Err(self.needs_new_version(&format!("the `depends_on` of the group `{name}`")));
            }
            let (on_reject, flags) =
                if per_case { ("continue", "first_error avg accept_if_any_accepted") } else { ("break", "min") };
            return Ok(vec![
                ("on_reject", json!(on_reject)),
                ("grader_flags", json!(flags)),
                ("accept_score", json!(points)),
                ("range", json!(format!("0 {points}"))),
            ]);
        }
        if points.fract() != 0.0 {
            return Err(
                self.refusal(format!("version 2025-09 has only whole points; change those of the group `{name}`"))
            );
        }
        let mut settings = vec![
            ("max_score", json!(points as u64)),
            ("score_aggregation", json!(if per_case { "sum" } else { "pass-fail" })),
        ];
        let mut needed = Vec::new();
        // A group that is not run fails in its turn, so only the direct dependencies are listed.
        for other in &group.depends_on {
            let Some(folder) = all.iter().find(|folder| folder.group.is_some_and(|group| group.name == *other)) else {
                continue;
            };
            if worth(folder).is_some_and(|group| group.aggregation == Aggregation::Sum) {
                return Err(self.refusal(format!(
                    "in Kattis's format `{name}` cannot depend on `{other}`, which has `per_case`; drop one of the two keys"
                )));
            }
            needed.push(folder.path.as_str());
        }
        settings.extend((!needed.is_empty()).then(|| ("require_pass", json!(needed))));
        Ok(settings)
    }

    fn add_total(&mut self) {
        let total = self.problem.max_score();
        if !self.is_legacy() {
            return self.add_settings("data/secret", &vec![("max_score", json!(total as u64))]);
        }
        for (folder, flags) in [("data", "ignore_sample"), ("data/secret", "first_error accept_if_any_accepted")] {
            let settings = vec![
                ("on_reject", json!("continue")),
                ("grader_flags", json!(flags)),
                ("range", json!(format!("0 {total}"))),
            ];
            self.add_settings(folder, &settings);
        }
    }
}
