//! `judge init`.

use super::output::print_line;
use super::status::{Failure, Status};
use crate::init::{InitError, Initialised, Proposal, Statements, initialise};

/// Make this folder a workspace: with the bundled problems if it has no code, and otherwise for the solutions in it
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        match initialise()? {
            Initialised::Fresh(ids) => {
                print_line(&format!("Wrote judge.toml and {} problems:\n  {}", ids.len(), ids.join("\n  ")));
                let id = ids.first().map_or("PROBLEM", String::as_str);
                print_line(&format!(
                    "Read problems/{id}/statement.md, solve it in {id}.py or another language, and run `judge run {id}.py`."
                ));
            }
            Initialised::Repository(proposal) => tell(&proposal),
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
