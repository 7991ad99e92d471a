//! Tells the teacher's mistake from the student's.
//!
//! A submission may be built with code that its author did not write: an overlay, or a library. A *control* is a right
//! solution of the problem's own that is built with that code too. Where it fails as the submission does, the
//! submission's failure proves nothing, and there is no verdict.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Fault, Judge, Run, Suite};
use crate::build::{Built, supplied_code};
use crate::language::Source;
use crate::problem::{Problem, SOLUTIONS_FOLDER};
use crate::text::files::children;
use crate::verdict::Verdict;
use crate::workspace::Submission;

pub(super) struct Control {
    source: Source,
    supplied: BTreeSet<String>,
    /// `None` if the machine failed to build it.
    built: OnceLock<Option<Built>>,
}

impl Judge<'_> {
    /// Refuses a problem whose overlay or libraries fail with one of its right solutions.
    pub fn check_controls(&self, suite: &Suite) -> Result<(), Fault> {
        for control in self.controls(suite) {
            for case in [None].into_iter().chain((0..suite.cases.len()).map(Some)) {
                if let Some(verdict) = self.failure_of(control, suite, case) {
                    return Err(control.fault(verdict, &control.supplied, &suite.problem));
                }
            }
        }
        Ok(())
    }

    /// The fault to report in place of a submission's `verdict` on a case, or with no case, of its CE.
    pub(super) fn excuse(
        &self,
        submission: &Submission,
        suite: &Suite,
        case: Option<usize>,
        verdict: Verdict,
    ) -> Option<Fault> {
        let source = &submission.source;
        let supplied = supplied_code(source, self.workspace);
        if supplied.is_empty() || submission.is_known() {
            return None;
        }
        let is_alike = |control: &&Control| {
            control.source.language.id == source.language.id && !control.supplied.is_disjoint(&supplied)
        };
        let control = self.controls(suite).iter().find(is_alike)?;
        (self.failure_of(control, suite, case)? == verdict)
            .then(|| control.fault(verdict, &(&control.supplied & &supplied), &suite.problem))
    }

    fn controls<'s>(&self, suite: &'s Suite) -> &'s [Control] {
        let control = |path: PathBuf| {
            let source = self.workspace.solution(&path, &suite.problem).ok()?;
            let supplied = supplied_code(&source, self.workspace);
            (!supplied.is_empty()).then(|| Control { source, supplied, built: OnceLock::new() })
        };
        suite.controls.get_or_init(|| right_solutions(&suite.problem).filter_map(control).collect())
    }

    /// Its verdict on a case, or with no case on its build, if that is a failure.
    fn failure_of(&self, control: &Control, suite: &Suite, case: Option<usize>) -> Option<Verdict> {
        let built = control.built.get_or_init(|| self.build_for(&control.source, &suite.problem).ok());
        let Built::Program(program) = built.as_ref()? else { return Some(Verdict::CompileError) };
        let run = Run::new(suite.cases[case?].input.clone(), suite.problem.limits);
        let ruling = self.judge_case(suite, program, run, case?).ok()?.ruling;
        (!ruling.is_accepted()).then_some(ruling.verdict)
    }
}

impl Control {
    /// Students may read it, so it quotes nothing of the solution.
    fn fault(&self, verdict: Verdict, supplied: &BTreeSet<String>, problem: &Problem) -> Fault {
        Fault::SuppliedCode {
            solution: problem.own_path(&self.source.path).to_owned(),
            verdict,
            supplied: Vec::from_iter(supplied.iter().map(String::as_str)).join(" and "),
            problem: problem.id.clone(),
        }
    }
}

/// The reference, and then the files that are expected to get AC.
fn right_solutions(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    let is_for_accepted = |folder: &PathBuf| {
        folder.file_name().and_then(|name| Verdict::named(name.to_str()?)) == Some(Verdict::Accepted)
    };
    let folders = children(&problem.folder.join(SOLUTIONS_FOLDER)).unwrap_or_default();
    let accepted = folders.into_iter().filter(is_for_accepted).flat_map(|folder| children(&folder).unwrap_or_default());
    problem.reference.clone().into_iter().chain(accepted)
}

/// The teacher's file that has a syntax error at a line which the compiler names. No student's code can cause that.
pub(super) fn syntax_fault(source: &Source, diagnostics: &str) -> Option<Fault> {
    let mut given = source.modules().filter(|(_, file)| file.is_given && source.language.is_code(&file.path));
    given.find_map(|(_, file)| {
        let alone = Source::of_text(&file.path, &source.language, file.text());
        let syntax = alone.syntax()?;
        let rows = syntax.nodes().filter(|node| node.is_error() || node.is_missing());
        // A compiler may notice a missing sign only on the next line.
        let lines: Vec<_> = rows.map(|node| node.start_position().row + 1..=node.end_position().row + 2).collect();
        let name = file.path.file_name()?.to_str()?;
        let number_in = |text: &str| text.split(|sign: char| !sign.is_ascii_digit()).find_map(|run| run.parse().ok());
        let mut named = diagnostics.lines().filter_map(|text| number_in(text.split_once(name)?.1));
        let line: usize = named.find(|line| lines.iter().any(|range| range.contains(line)))?;
        let cause = format!("the overlay has a syntax error near line {line}; correct it");
        Some(Fault::ProblemFile { path: file.path.clone(), cause })
    })
}
