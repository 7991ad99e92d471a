//! `judge gen`.

use std::path::Path;

use serde_json::json;

use super::flags::{Judging, reports_among};
use super::output::{print_error, print_line, print_warning};
use super::pipe::stop_when_unread;
use super::status::{Failure, Status};
use super::summary::Summary;
use super::verify::subject;
use crate::authoring::AuthoringError;
use crate::authoring::generate::{Generation, generate};
use crate::authoring::verify::{Hardened, harden};
use crate::judging::{Coverage, Judge, Options};
use crate::report::json::document::Generated;
use crate::report::visible;
use crate::workspace::Catalogue;

/// How many stale files are named.
const NAMED: usize = 5;

/// Write problems' tests and answers
#[derive(Debug, clap::Args)]
#[command(mut_arg("reports", reports_among(&["human", "json"])))]
pub struct Args {
    /// Problems' ids or folders [default: all of the workspace's]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write nothing, and fail if the tests are stale
    #[arg(long)]
    check: bool,
    /// Also add a case for each mutant of the reference, and each known wrong solution, that the tests miss
    #[arg(long, conflicts_with = "check")]
    harden: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        if self.check {
            stop_when_unread(&self.judging.reports);
        }
        let workspace = self.judging.workspace()?;
        let catalogue = Catalogue::new(&workspace);
        if self.problems.is_empty() {
            catalogue.passed_over().iter().for_each(|warning| print_warning(warning));
        }
        let mut problems = catalogue.select(&self.problems)?;
        if self.problems.is_empty() && problems.iter().any(|problem| problem.package.is_none()) {
            problems.retain(|problem| problem.package.is_none());
        }
        problems.retain(|problem| !self.problems.is_empty() || problem.unit_tests.is_none());
        problems.iter().try_for_each(|problem| problem.check_inputs().and_then(|()| problem.check_writable()))?;
        // What is generated must not depend on `--all`.
        let options = Options { coverage: Coverage::FirstFailure, ..self.judging.options() };
        let judge = Judge::open(&workspace, options, problems.iter().map(|problem| problem.folder.clone()))?;
        let summary = Summary::open(self.judging.format, &self.judging.reports, &workspace)?;
        let (mut status, mut entries) = (Status::AsExpected, Vec::new());
        for problem in &problems {
            let mut entry = Generated { problem: problem.id.clone(), ..Generated::default() };
            let finished = generate(&judge, problem).and_then(|generation| self.finish(&generation, &mut entry));
            let hardened =
                |status| if self.harden { add_missing_cases(&judge, &problem.folder, &mut entry) } else { Ok(status) };
            let finished = finished.map_err(Failure::from).and_then(hardened);
            entry.messages.iter().filter(|_| summary.is_human).for_each(|line| print_line(line));
            status = status.max(finished.unwrap_or_else(|failure| {
                print_error(&failure.message);
                entry.error = Some(failure.message);
                failure.status
            }));
            entries.push(entry);
        }
        let sandbox = !judge.options.no_sandbox;
        let document = json!({ "version": 1, "sandbox": sandbox, "submissions": [], "problems": entries });
        summary.finish(&document, |out| {
            let messages = entries.iter().flat_map(|entry| entry.messages.iter().chain(&entry.error));
            messages.flat_map(|message| message.lines()).try_for_each(|line| writeln!(out, "{}", visible(line)))
        })?;
        Ok(status)
    }

    fn finish(&self, generation: &Generation, entry: &mut Generated) -> Result<Status, AuthoringError> {
        let Generation { changes, generated, hand_made, edited, obstacle } = generation;
        (entry.generated, entry.hand_made) = (*generated, *hand_made);
        entry.stale = changes.stale().map(|path| path.display().to_string()).collect();
        let (id, stale) = (&entry.problem, entry.stale.len());
        if !self.check {
            changes.apply()?;
        }
        let outcome = match stale {
            0 => "up to date".to_owned(),
            _ if self.check => format!("{stale} stale file(s); run `judge gen {id}`"),
            _ => format!("{stale} file(s) changed"),
        };
        entry.messages.push(format!("{id}: {generated} generated and {hand_made} hand-made case(s), {outcome}"));
        let named = entry.stale.iter().take(if self.check { NAMED } else { 0 }).map(|path| format!("stale: {path}"));
        let edited =
            edited.iter().map(|path| format!("{} was edited, so it is kept as a hand-made case", path.display()));
        entry.messages.extend(named.chain(edited).chain(obstacle.clone()).map(|note| format!("  {note}")));
        Ok(if self.check && stale > 0 { Status::Unexpected } else { Status::AsExpected })
    }
}

/// The problem is loaded again, since its cases have just been written.
fn add_missing_cases(judge: &Judge<'_>, folder: &Path, entry: &mut Generated) -> Result<Status, Failure> {
    let catalogue = Catalogue::new(judge.workspace);
    let Hardened { added, unexposed } = harden(judge, &subject(&catalogue, &catalogue.load(folder)?)?)?;
    for (case, exposed) in &added {
        entry.messages.push(format!("  added {}, which exposes {exposed}", case.display()));
    }
    for solution in &unexposed {
        entry
            .messages
            .push(format!("  {solution} still passes, and no input that exposes it was found; add one by hand"));
    }
    Ok(if unexposed.is_empty() { Status::AsExpected } else { Status::Unexpected })
}

impl From<AuthoringError> for Failure {
    fn from(error: AuthoringError) -> Self {
        match error {
            AuthoringError::Problem(error) => error.into(),
            AuthoringError::Fault(fault) => fault.into(),
            AuthoringError::Disagreement { .. } => Self { status: Status::Unexpected, message: error.to_string() },
        }
    }
}
