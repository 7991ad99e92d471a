//! `judge init`.

use super::output::print_line;
use super::status::{Failure, Status};
use crate::setup::init::{InitError, Initialised, Proposal, Service, Statements, add_workflow, initialise};
use crate::workspace::Workspace;

/// The bundled problem that is quickest to solve.
const FIRST_PROBLEM: &str = "minimum-falling-path-sum";

/// Make this folder a workspace, with the bundled problems or for the solutions in it
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Add a job that judges each push, also to a workspace that exists already
    #[arg(long, value_enum, value_name = "SERVICE", num_args = 0..=1, default_missing_value = "github", ignore_case = true)]
    ci: Option<Service>,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        match initialise() {
            Ok(Initialised::Fresh(count)) => print_line(&format!(
                "Wrote judge.toml and {count} problems. Next:\n\n  judge list\n  judge show {FIRST_PROBLEM}\n  \
                 judge start {FIRST_PROBLEM} --language python\n\nOr work in a browser, with `judge serve`."
            )),
            Ok(Initialised::Repository(proposal)) => tell(&proposal),
            Err(InitError::Exists | InitError::Inside(_)) if self.ci.is_some() => {}
            Err(error) => return Err(error.into()),
        }
        if let Some(service) = self.ci {
            let path = add_workflow(service, &Workspace::current()?.root)?;
            print_line(&format!("Wrote {}. Its first lines name two variables for you to set.", path.display()));
        }
        Ok(Status::AsExpected)
    }
}

fn tell(Proposal { patterns, problems_folder, statements, without_problem }: &Proposal) {
    print_line(if patterns.is_empty() { "Wrote judge.toml." } else { "Wrote judge.toml, with these patterns:" });
    patterns.iter().for_each(|(pattern, files)| print_line(&format!("  {pattern}  ({files} file(s))")));
    let Statements { imported, with_unread, refused } = statements;
    if *imported > 0 {
        print_line(&format!(
            "Imported {imported} problem(s) into {}, with their samples as the only tests.",
            problems_folder.display()
        ));
    }
    if *with_unread > 0 {
        print_line(&format!("In {with_unread} of them, problem.toml lists as `unread` what was not understood."));
    }
    refused.iter().for_each(|cause| print_line(&format!("  not imported: {cause}")));
    print_line(&match without_problem {
        0 => "Run `judge run`.".to_owned(),
        count => format!(
            "{count} solution(s) have no problem here, so `judge run` fails. Add problems with `judge new`, or set \
             `unmatched = \"ignore\"` in judge.toml."
        ),
    });
}

impl From<InitError> for Failure {
    fn from(error: InitError) -> Self {
        Self::bad_input(error)
    }
}
