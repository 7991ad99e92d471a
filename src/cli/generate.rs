//! `judge gen`.

use std::path::Path;

use super::flags::Execution;
use super::output::{print_error, print_line};
use super::status::{Failure, Status};
use super::verify::subject;
use crate::generate::{GenerateError, Generation, generate};
use crate::judging::Judge;
use crate::verify::{Hardened, harden};
use crate::workspace::{Catalogue, Workspace};

/// How many stale files are named.
const NAMED: usize = 5;

/// Write problems' tests and answers
#[derive(Debug, clap::Args)]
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
    execution: Execution,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::find(Path::new("."))?;
        let catalogue = Catalogue::new(&workspace);
        let problems = catalogue.select(&self.problems)?;
        let judge =
            Judge::open(&workspace, self.execution.options(), problems.iter().map(|problem| problem.folder.clone()))?;
        let mut status = Status::AsExpected;
        for problem in &problems {
            let finished = generate(&judge, problem).and_then(|generation| self.finish(&problem.id, &generation));
            let hardened = |status| if self.harden { add_missing_cases(&judge, &problem.folder) } else { Ok(status) };
            status = status.max(finished.map_err(Failure::from).and_then(hardened).unwrap_or_else(|failure| {
                print_error(&failure.message);
                failure.status
            }));
        }
        Ok(status)
    }

    fn finish(&self, id: &str, generation: &Generation) -> Result<Status, GenerateError> {
        let Generation { changes, generated, hand_made, edited, obstacle } = generation;
        let stale = changes.stale().count();
        if !self.check {
            changes.apply()?;
        }
        let outcome = match stale {
            0 => "up to date".to_owned(),
            _ if self.check => format!("{stale} stale file(s); run `judge gen {id}`"),
            _ => format!("{stale} file(s) changed"),
        };
        print_line(&format!("{id}: {generated} generated and {hand_made} hand-made case(s), {outcome}"));
        let named =
            changes.stale().take(if self.check { NAMED } else { 0 }).map(|path| format!("stale: {}", path.display()));
        let edited =
            edited.iter().map(|path| format!("{} was edited, so it is kept as a hand-made case", path.display()));
        named.chain(edited).chain(obstacle.clone()).for_each(|note| print_line(&format!("  {note}")));
        Ok(if self.check && stale > 0 { Status::Unexpected } else { Status::AsExpected })
    }
}

/// The problem is loaded again, since its cases have just been written.
fn add_missing_cases(judge: &Judge<'_>, folder: &Path) -> Result<Status, Failure> {
    let catalogue = Catalogue::new(judge.workspace);
    let Hardened { added, unexposed } = harden(judge, &subject(&catalogue, &catalogue.load(folder)?)?)?;
    for (case, exposed) in &added {
        print_line(&format!("  added {}, which exposes {exposed}", case.display()));
    }
    for solution in &unexposed {
        print_line(&format!("  {solution} still passes, and no input that exposes it was found; add one by hand"));
    }
    Ok(if unexposed.is_empty() { Status::AsExpected } else { Status::Unexpected })
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Problem(error) => error.into(),
            GenerateError::Fault(fault) => fault.into(),
            GenerateError::Disagreement { .. } => Self { status: Status::Unexpected, message: error.to_string() },
        }
    }
}
