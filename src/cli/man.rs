//! `judge man`: the help of every command, as one page.

use std::io;

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::help::{ENVIRONMENT, EXIT_CODES, FIRST_STEPS, Row, examples_of};
use super::output::print_text;
use super::status::{Failure, Status};

/// Print the manual page, which covers every command
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, grammar: Command) -> Result<Status, Failure> {
        let mut grammar =
            grammar.disable_help_subcommand(true).disable_help_flag(true).subcommand_value_name("COMMAND");
        grammar.build();
        let man = Man::new(grammar.clone()).title("JUDGE");
        let mut page = rendered(&man, &[Man::render_title, Man::render_name_section, Man::render_synopsis_section])?;
        // A flag or a path that is hyphenated can no longer be copied.
        page += &Roff::new().control("nr", ["HY", "0"]).control("nh", []).to_roff();
        page += &list("SH", "FIRST STEPS", FIRST_STEPS);
        for command in grammar.get_subcommands() {
            page += &section(command)?;
        }
        page += &list("SH", "EXIT STATUS", EXIT_CODES);
        page += &list("SH", "ENVIRONMENT", ENVIRONMENT);
        print_text(&page);
        Ok(Status::AsExpected)
    }
}

/// A command, followed by its own subcommands.
fn section(command: &Command) -> io::Result<String> {
    let name = command.get_bin_name().unwrap_or_default();
    let (about, usage) = (command.get_about().unwrap_or_default(), command.clone().render_usage().to_string());
    let mut head = Roff::new();
    head.control("SH", [name.to_uppercase().as_str()]).text([bold(usage.trim_start_matches("Usage: "))]);
    head.control("PP", []).text([roman(format!("{about}."))]);
    let flags = Man::new(command.clone());
    let mut text = head.to_roff() + &rendered(&flags, &[Man::render_options_section])?.replace("\n.SH ", "\n.SS ");
    if !command.has_subcommands() {
        text += &list("SS", "EXAMPLES", &examples_of(name));
    }
    for below in command.get_subcommands() {
        text += &section(below)?;
    }
    Ok(text)
}

type Part = fn(&Man, &mut dyn io::Write) -> io::Result<()>;

fn rendered(man: &Man, parts: &[Part]) -> io::Result<String> {
    let mut bytes = Vec::new();
    parts.iter().try_for_each(|part| part(man, &mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn list(level: &str, heading: &str, rows: &[Row]) -> String {
    let mut roff = Roff::new();
    if !rows.is_empty() {
        roff.control(level, [heading]);
    }
    for (term, meaning) in rows {
        roff.control("TP", []).text([bold(*term)]).text([roman(*meaning)]);
    }
    roff.to_roff()
}
