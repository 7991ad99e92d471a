//! `judge completions`.

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use super::output::print_text;
use super::status::{Failure, Status};
use crate::language::Languages;

/// Print the script that completes commands, flags and paths in your shell
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, grammar: clap::Command) -> Result<Status, Failure> {
        // These are only offered: a workspace may add languages.
        let built_in = Languages::built_in();
        let ids = PossibleValuesParser::new(built_in.iter().map(|language| &*language.id.clone().leak()));
        let mut grammar =
            grammar.mut_subcommand("start", |start| start.mut_arg("language", |flag| flag.value_parser(ids)));
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "judge", &mut script);
        print_text(&String::from_utf8_lossy(&script));
        Ok(Status::AsExpected)
    }
}
