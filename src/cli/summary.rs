//! Reports for a command that sums up in its own way and judges no list of submissions.

use std::io::{self, Write};

use serde_json::Value;

use super::destination::{Destination, prepare_all, unwritten};
use super::flags::{Format, ReportFile};
use super::output::print_json;
use super::status::Failure;
use crate::workspace::Workspace;

pub struct Summary {
    /// Whether the command prints its own text on stdout.
    pub is_human: bool,
    files: Vec<(ReportFile, Destination)>,
}

impl Summary {
    pub fn open(format: Format, reports: &[ReportFile], workspace: &Workspace) -> Result<Self, Failure> {
        let files = prepare_all(reports, workspace, |report| Ok((report.clone(), Destination::file(&report.path)?)))?;
        Ok(Self { is_human: format == Format::Human, files })
    }

    /// Such a command has two kinds of report: the `document` as JSON, and one for people.
    pub fn finish(
        self,
        document: &Value,
        for_people: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if !self.is_human {
            print_json(document);
        }
        let failure = self.files.iter().find_map(|(ReportFile { kind, path }, destination)| {
            let written = destination
                .write(|out| if kind.name == "json" { writeln!(out, "{document}") } else { for_people(out) });
            unwritten(&path.to_string_lossy(), &written.err()?)
        });
        failure.map_or(Ok(()), Err)
    }
}
