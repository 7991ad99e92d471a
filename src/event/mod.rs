//! What judging tells the reports: one ordered stream of events, and the results that they carry.

mod breach;
mod evidence;
mod gradebook;
mod redaction;
mod renaming;
mod verification;

pub use evidence::{Evidence, Exhibit, Spool};
pub use gradebook::{Gradebook, GradedProblem, Identity, Mark, Override, Standing, Student, hundredths};
pub use verification::{Exposure, GroupResult, MutantReport, Skip, SolutionRow, Survivor, Verification};

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;

use crate::problem::WHOLE_GROUP;
use crate::text::excerpt::Excerpt;
use crate::verdict::{Expectation, Points, Verdict};

#[derive(Clone, Debug)]
pub enum Event {
    /// Always first. `cases` counts the cases of every submission.
    Started { submissions: usize, cases: usize, sandboxed: bool },
    /// Something the user should know that changes no verdict, such as a file that was passed over.
    Notice(String),
    /// Work has begun on a submission.
    Building { path: PathBuf },
    /// This many more cases are behind us, judged or passed over after a failure.
    Advanced { cases: usize },
    /// Submissions are reported in the order in which they were given, whatever the number of jobs.
    Judged(Box<SubmissionResult>),
    /// What a submission made of the user's own input. It follows the `Judged`, if there was anything to judge it by.
    Tried(Box<Outputs>),
    /// `judge verify` is done with a problem. It comes after every `Judged`.
    Verified(Box<Verification>),
    /// `judge grade` has the marks. It comes once, after every `Judged`.
    Graded(Box<Gradebook>),
    /// The source files in judged folders that match no problem. They fail the run, unless they are `ignored`.
    Unmatched { paths: Vec<PathBuf>, ignored: bool },
    /// Always last.
    Finished { elapsed: Duration },
}

#[derive(Clone, Debug)]
pub struct SubmissionResult {
    /// As the user would type it.
    pub path: PathBuf,
    pub problem: String,
    pub language: String,
    /// The verdict of the first case that failed, or CE, or JE.
    pub verdict: Verdict,
    pub expected: Expectation,
    pub score: f64,
    pub max_score: f64,
    /// The compiler's diagnostics for CE, the cause for JE, and otherwise the first failing case's message.
    pub message: String,
    /// In the problem's order. Unless every case was asked for, it ends with the first failure.
    pub cases: Vec<CaseResult>,
    /// How many cases the problem has.
    pub case_count: usize,
    /// Whether all of them are samples, so that AC says little.
    pub samples_only: bool,
    /// The parts of the score, which add up to it. Samples that earn nothing may be in none.
    pub groups: Vec<GroupScore>,
    /// The score of each group at any depth, by its name.
    pub subtotals: Vec<(String, f64)>,
    /// The folder that it was judged with, as one project.
    pub project: Option<PathBuf>,
    /// How its folder was taken and how it was built, where that could have been otherwise.
    pub notes: Vec<String>,
    /// Set by `judge grade`.
    pub student: Option<String>,
    /// Set by `judge grade`: the student's own files that were built, the main one first.
    pub sources: Vec<SourceText>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupScore {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    /// Whether each case earns an equal share, as opposed to all or nothing.
    pub per_case: bool,
    /// How many cases it has, run or not.
    pub case_count: usize,
    /// A group that it requires and that was not passed, so that it earns nothing.
    pub blocked_by: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Outputs {
    pub path: PathBuf,
    pub output: Excerpt,
    /// With what a function printed.
    pub stderr: Excerpt,
    /// The reference's output.
    pub expected: Option<Excerpt>,
}

#[derive(Clone, Debug)]
pub struct SourceText {
    /// Its path within the hand-in.
    pub name: String,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    /// Such as `sample/01`.
    pub name: String,
    /// Whether students may see this case's data.
    pub public: bool,
    pub verdict: Verdict,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: ByteSize,
    pub cached: bool,
    /// What a checker or an interactor gave, beside its verdict.
    pub points: Option<Points>,
    /// One or two sentences on what went wrong. Empty for AC.
    pub message: String,
    /// The start and the end of the `judgemessage.txt` that a checker or an interactor wrote, whatever the verdict.
    pub judge_message: String,
    /// What students read in place of `message`, if that has words for the jury.
    pub team_message: Option<String>,
    /// What students see in place of the evidence's input, if that is the jury's.
    pub shown_input: Option<Arc<Excerpt>>,
    /// Present when the case failed.
    pub evidence: Option<Exhibit>,
}

impl SubmissionResult {
    /// AC, on no cases.
    pub fn blank(path: PathBuf, problem: &str, language: &str) -> Self {
        Self {
            path,
            problem: problem.to_owned(),
            language: language.to_owned(),
            verdict: Verdict::Accepted,
            expected: Expectation::default(),
            score: 100.0,
            max_score: 100.0,
            message: String::new(),
            cases: Vec::new(),
            case_count: 0,
            samples_only: false,
            groups: Vec::new(),
            subtotals: Vec::new(),
            project: None,
            notes: Vec::new(),
            student: None,
            sources: Vec::new(),
        }
    }

    /// With this verdict, and no score.
    pub fn failed(self, verdict: Verdict, message: String) -> Self {
        Self { verdict, message, score: 0.0, ..self }
    }

    pub fn is_as_expected(&self) -> bool {
        self.breach().is_none()
    }

    /// Empty unless the problem gives its groups points.
    pub fn scored_groups(&self) -> &[GroupScore] {
        if self.groups.iter().any(|group| group.name == WHOLE_GROUP) { &[] } else { &self.groups }
    }

    /// Whether the judge failed on any of it, so that its score means nothing.
    pub fn is_undecided(&self) -> bool {
        self.verdict == Verdict::JudgeError || self.cases.iter().any(|case| case.verdict == Verdict::JudgeError)
    }

    /// The case that gave the verdict, which is a later one only if a package's rules pass over the first.
    pub fn first_failure(&self) -> Option<&CaseResult> {
        let mut failures = self.cases.iter().filter(|case| case.verdict != Verdict::Accepted);
        failures.clone().find(|case| case.verdict == self.verdict && case.message == self.message).or(failures.next())
    }
}

impl CaseResult {
    pub fn evidence(&self) -> Option<Arc<Evidence>> {
        self.evidence.as_ref().map(Exhibit::open)
    }

    /// JE, for a case on which the judge itself failed.
    pub fn undecided(name: &str, public: bool, message: String) -> Self {
        let (cpu, wall, memory) = Default::default();
        Self {
            name: name.to_owned(),
            public,
            verdict: Verdict::JudgeError,
            cpu,
            wall,
            memory,
            cached: false,
            points: None,
            message,
            judge_message: String::new(),
            team_message: None,
            shown_input: None,
            evidence: None,
        }
    }
}
