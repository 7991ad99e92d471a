//! The assignment file: which problems count and for how much, and what lateness and several attempts do.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use toml::Spanned;

use super::period::Period;
use super::times::{BareDate, TimeColumn};
use crate::event::{Gradebook, GradedProblem, Student};
use crate::language::{Language, Languages};
use crate::problem::{Problem, ProblemError};
use crate::text::editors::with_slashes;
use crate::text::names::{letters, nearest};
use crate::text::settings::{Mistake, SettingsFile};
use crate::workspace::{Catalogue, WorkspaceError};

/// Beside `judge.toml`, it is used with no flag.
pub const ASSIGNMENT_FILE: &str = "assignment.toml";

/// The title of an assignment that was given none.
pub(super) const UNTITLED: &str = "Assignment";

const MAX_WEIGHT: f64 = 1e6;

#[derive(Debug)]
pub struct Assignment {
    pub title: String,
    file: Option<PathBuf>,
    pub tasks: Vec<Task>,
    /// The command line chose the tasks, so the file may speak of others.
    pub is_partial: bool,
    /// The file lists no problems.
    pub has_all: bool,
    pub timezone: Option<TimeZone>,
    pub opens: Option<Timestamp>,
    pub deadline: Option<Timestamp>,
    /// When late work stops earning anything.
    pub closes: Option<Timestamp>,
    pub late_penalty: Option<LatePenalty>,
    pub attempts: Attempts,
    pub languages: Vec<Arc<Language>>,
    pub roster: Option<PathBuf>,
    pub adjustments: Option<PathBuf>,
    pub overlay: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Task {
    pub problem: Arc<Problem>,
    /// What a full score is worth.
    pub weight: f64,
}

/// Such as `"20%"` or `"10% per day"`.
#[derive(Clone, Copy, Debug, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct LatePenalty {
    pub percent: f64,
    /// It is taken for each of these that has begun, or else just once.
    pub period: Option<Period>,
}

/// Which of a student's attempts at a problem counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(extend("enum" = ["latest", "last", "first", "best"]))]
pub enum Attempts {
    #[default]
    #[serde(alias = "last")]
    Latest,
    First,
    Best,
}

/// `assignment.toml`, which holds the rules for `judge grade` and the practice site. Every key is optional.
#[derive(Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "assignment.toml")]
pub struct AssignmentTable {
    /// Also the column's name in Canvas.
    title: Option<String>,
    /// The problems that count; by default, all.
    #[schemars(with = "Vec<String>")]
    problems: Vec<Spanned<String>>,
    /// By problem, what a full score is worth; by default, the problem's own points.
    #[schemars(with = "BTreeMap<String, f64>")]
    weights: BTreeMap<Spanned<String>, Spanned<f64>>,
    /// Such as "Europe/Paris". A time with no offset needs it.
    #[schemars(with = "Option<String>")]
    timezone: Option<Spanned<String>>,
    /// When the practice site starts to show the problems.
    #[schemars(with = "Option<String>")]
    opens: Option<Spanned<toml::Value>>,
    /// Such as 2030-01-14T18:00:00. A date alone means the end of that day.
    #[schemars(with = "Option<String>")]
    deadline: Option<Spanned<toml::Value>>,
    /// When late work stops earning anything.
    #[schemars(with = "Option<String>")]
    closes: Option<Spanned<toml::Value>>,
    /// A share of the points earned: "10% per day", for each day begun, or a flat "20%".
    late_penalty: Option<LatePenalty>,
    /// Which of a student's attempts counts; "latest" by default.
    attempts: Attempts,
    /// Ids of those that are allowed; by default, all.
    #[schemars(with = "Vec<String>")]
    languages: Vec<Spanned<String>>,
    /// The class list, as CSV, relative to this file.
    roster: Option<PathBuf>,
    /// Extensions, hand-in times and overridden marks, as CSV, relative to this file.
    adjustments: Option<PathBuf>,
    /// A folder of your own files to lay over each submission, relative to this file.
    overlay: Option<PathBuf>,
}

impl Assignment {
    /// From the `named` file, or the workspace's own, or with neither, the defaults. `problems` replace the file's.
    pub fn load(named: Option<&Path>, problems: &[String], catalogue: &Catalogue<'_>) -> Result<Self, WorkspaceError> {
        let own = catalogue.workspace.root.join(ASSIGNMENT_FILE);
        let path = named.or(Some(own.as_path()).filter(|own| SettingsFile::is_at(own)));
        let file = path.map_or_else(|| Ok(SettingsFile::from_bytes(&own, b"")), SettingsFile::read)?;
        file.check_encoding()?;
        let table: AssignmentTable = file.parse()?;
        let chosen: Vec<_> = if problems.is_empty() && !table.problems.is_empty() {
            let load = |name: &Spanned<String>| match catalogue.named(name.get_ref()) {
                Err(WorkspaceError::Usage(message)) => Err(file.show(Mistake::at(name, message)).into()),
                loaded => loaded,
            };
            table.problems.iter().map(load).collect::<Result<_, _>>()?
        } else {
            catalogue.select(problems)?
        };
        if let Some(problem) = chosen.iter().find(|problem| !can_be_marked(problem)) {
            let message = "a mark is a share of the highest score, which this problem has not; bound and maximise it";
            return Err(ProblemError::in_file(problem.settings_file(), message).into());
        }
        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        let assignment = table.resolve(chosen, !problems.is_empty(), folder, catalogue);
        Ok(Self { file: path.map(Into::into), ..assignment.map_err(|mistake| file.show(mistake))? })
    }

    /// Gives each task's problem its overlay. The `catalogue` is one [without overlays](Catalogue::without_overlays).
    pub fn lay_overlay(&mut self, catalogue: &Catalogue<'_>) -> Result<(), WorkspaceError> {
        for Task { problem, .. } in &mut self.tasks {
            *problem = match &self.overlay {
                Some(folder) => catalogue.under_overlay(problem, folder)?,
                None => catalogue.as_assigned(problem, self.file.as_deref())?,
            };
        }
        Ok(())
    }

    /// No assignment at all: each of these problems that can be marked, at any time, and the best attempt counts.
    pub fn practice(problems: &[Arc<Problem>], catalogue: &Catalogue<'_>) -> Self {
        let table = AssignmentTable { title: Some("Practice".into()), attempts: Attempts::Best, ..Default::default() };
        let problems = problems.iter().filter(|problem| can_be_marked(problem)).cloned().collect();
        table.resolve(problems, false, Path::new(""), catalogue).expect("the defaults hold no mistake")
    }

    pub fn allows(&self, language: &Language) -> bool {
        self.languages.iter().any(|allowed| allowed.id == language.id)
    }

    /// Whether this is the task's starter code, untouched.
    pub fn is_starter(&self, task: usize, language: &Language, text: &str) -> bool {
        let problem = &self.tasks[task].problem;
        // The work may be from before the problem had a driver.
        let starters = [problem.starter(language), language.starter(problem.signature.as_ref())];
        starters.iter().flatten().any(|starter| starter.split_whitespace().eq(text.split_whitespace()))
    }

    /// The zone whose calendar days count.
    pub(super) fn zone(&self) -> TimeZone {
        self.timezone.clone().unwrap_or(TimeZone::UTC)
    }

    pub(super) fn shown(&self, time: Timestamp) -> String {
        time.to_zoned_datetime(self.zone()).strftime("%Y-%m-%d %H:%M %Z").to_string()
    }

    /// Reads a column of one of its sheets.
    pub(super) fn times<'c>(&self, cells: impl IntoIterator<Item = &'c str>) -> TimeColumn<'_> {
        TimeColumn::new(cells, self.timezone.as_ref(), self.deadline.or(self.closes))
    }

    pub(super) fn gradebook(&self, mut students: Vec<Student>) -> Gradebook {
        let problem = |Task { problem, weight }: &Task| GradedProblem {
            id: problem.id.clone(),
            title: problem.title.clone(),
            weight: *weight,
        };
        students.sort_by_cached_key(|student| (letters(&student.name), student.name.clone()));
        let problems = self.tasks.iter().map(problem).collect();
        Gradebook { title: self.title.clone(), problems, students, ..Gradebook::default() }
    }

    /// The task that a name such as `ZumaGame` stands for.
    pub fn task_named(&self, name: &str, catalogue: &Catalogue<'_>) -> Option<usize> {
        let with_id = |id: &str| self.tasks.iter().position(|task| task.problem.id == id);
        with_id(name).or_else(|| with_id(catalogue.folder_meant_by(name)?.file_name()?.to_str()?))
    }
}

impl AssignmentTable {
    fn resolve(
        self,
        problems: Vec<Arc<Problem>>,
        is_partial: bool,
        folder: &Path,
        catalogue: &Catalogue<'_>,
    ) -> Result<Assignment, Mistake> {
        let zone = |name: &Spanned<String>| {
            let message = "this machine knows no such time zone; name one such as \"Europe/Paris\", or install tzdata";
            TimeZone::get(name.get_ref()).map_err(|_| Mistake::at(name, message))
        };
        let timezone = self.timezone.as_ref().map(zone).transpose()?;
        let text = |value: &Spanned<toml::Value>| {
            value.get_ref().as_str().map_or_else(|| value.get_ref().to_string(), Into::into)
        };
        let written = [&self.opens, &self.deadline, &self.closes].into_iter().flatten().map(text);
        let times = TimeColumn::new(written, timezone.as_ref(), None);
        let time = |value, bare| times.parse(&text(value), bare).map_err(|message| Mistake::at(value, message));
        let opens = self.opens.as_ref().map(|opens| time(opens, BareDate::Start)).transpose()?;
        let deadline = self.deadline.as_ref().map(|deadline| time(deadline, BareDate::End)).transpose()?;
        if let Some(value) = self.deadline.as_ref().filter(|_| deadline < opens) {
            return Err(Mistake::at(value, "the deadline is before the assignment opens; correct one of them"));
        }
        let closes = self.closes.as_ref().map(|closes| time(closes, BareDate::End)).transpose()?;
        if let Some(value) = self.closes.as_ref().filter(|_| closes < deadline.or(opens)) {
            return Err(Mistake::at(
                value,
                "the assignment closes before it opens or is due; correct one of the times",
            ));
        }
        let mut tasks: Vec<Task> = Vec::new();
        for problem in problems {
            if tasks.iter().all(|task| task.problem.id != problem.id) {
                tasks.push(Task { weight: problem.max_score(), problem });
            }
        }
        let mut assignment = Assignment {
            title: self.title.unwrap_or_else(|| UNTITLED.into()),
            file: None,
            tasks,
            is_partial,
            has_all: self.problems.is_empty(),
            timezone,
            opens,
            deadline,
            closes,
            late_penalty: self.late_penalty,
            attempts: self.attempts,
            languages: allowed(&self.languages, &catalogue.workspace.languages)?,
            roster: self.roster.map(|path| folder.join(with_slashes(&path))),
            adjustments: self.adjustments.map(|path| folder.join(with_slashes(&path))),
            overlay: self.overlay.map(|path| folder.join(with_slashes(&path))),
        };
        for (name, weight) in &self.weights {
            if !(0.0..=MAX_WEIGHT).contains(weight.get_ref()) {
                return Err(Mistake::at(weight, format!("a weight is a number from 0 to {MAX_WEIGHT}")));
            }
            match assignment.task_named(name.get_ref(), catalogue) {
                Some(task) => assignment.tasks[task].weight = *weight.get_ref(),
                None if !is_partial => {
                    let ids = assignment.tasks.iter().map(|task| task.problem.id.as_str());
                    let advice = nearest(name.get_ref(), ids)
                        .map_or("add it to `problems`, or remove it".into(), |id| format!("did you mean `{id}`?"));
                    return Err(Mistake::at(name, format!("this is not one of the assignment's problems; {advice}")));
                }
                None => {}
            }
        }
        Ok(assignment)
    }
}

fn can_be_marked(problem: &Problem) -> bool {
    problem.max_score().is_normal() && !problem.scoring.minimises()
}

fn allowed(names: &[Spanned<String>], languages: &Languages) -> Result<Vec<Arc<Language>>, Mistake> {
    if names.is_empty() {
        return Ok(languages.iter().cloned().collect());
    }
    let find = |name: &Spanned<String>| {
        let is_it = |language: &&Arc<Language>| {
            [&language.id, &language.name].iter().any(|own| own.eq_ignore_ascii_case(name.get_ref()))
        };
        languages.iter().find(is_it).cloned().ok_or_else(|| {
            let ids: Vec<&str> = languages.iter().map(|language| language.id.as_str()).collect();
            Mistake::at(name, format!("no language has this id; use {}", ids.join(", ")))
        })
    };
    names.iter().map(find).collect()
}

impl TryFrom<String> for LatePenalty {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = || {
            let (percent, rest) = text.split_once('%')?;
            let percent = percent.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
            let period = match rest.trim().to_lowercase().as_str() {
                "" => None,
                rest => {
                    let period = rest.strip_prefix("per").or(rest.strip_prefix('/'))?.trim();
                    Some(Period::parse(period).or_else(|| Period::parse(&format!("1{period}")))?)
                }
            };
            Some(Self { percent, period })
        };
        read().ok_or("write a penalty as \"20%\", \"10% per day\" or \"5% per 6 hours\"")
    }
}
