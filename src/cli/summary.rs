//! Reports for a command that sums up in its own way and judges no list of submissions.

use std::io::Write;

use anstream::adapter::strip_str;
use serde_json::Value;

use super::destination::Destination;
use super::flags::{Format, Judging, ReportFile};
use super::output::print_json;
use super::status::{Failure, Status};

pub struct Summary {
    /// Whether the command prints its own text on stdout.
    pub is_human: bool,
    files: Vec<(ReportFile, Destination)>,
}

impl Summary {
    /// Fails now for a report that cannot be written.
    pub fn open(flags: &Judging) -> Result<Self, Failure> {
        let open = |wanted: &ReportFile| {
            let destination = match wanted.kind.name {
                "human" | "json" => Destination::file(&wanted.path).map_err(|cause| cause.to_string()),
                _ => Err("this command writes only `human` and `json` reports".into()),
            };
            let refuse =
                |cause| Failure::bad_input(format!("cannot write the report {}: {cause}", wanted.path.display()));
            Ok((wanted.clone(), destination.map_err(refuse)?))
        };
        let files = flags.reports.iter().map(open).collect::<Result<_, Failure>>()?;
        Ok(Self { is_human: flags.format != Format::Json, files })
    }

    pub fn finish(self, text: &str, document: &Value) -> Result<(), Failure> {
        if !self.is_human {
            print_json(document);
        }
        self.files.iter().try_for_each(|(ReportFile { kind, path }, destination)| {
            let write = |out: &mut dyn Write| match kind.name {
                "json" => writeln!(out, "{document}"),
                _ => write!(out, "{}", strip_str(text)),
            };
            destination.write(write).map_err(|cause| Failure {
                status: Status::Undecided,
                message: format!("cannot write the report to {}: {cause}", path.display()),
            })
        })
    }
}
