//! `judge doctor`.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::flags::Format;
use super::output::{print_json, print_styled};
use super::pipe::stop_when_unread;
use super::status::{Failure, Status};
use crate::judging::{Judge, Options};
use crate::report;
use crate::setup::doctor::{self, Finding, Health, PROBE_FLAG, Probe, REFUSED};
use crate::workspace::Workspace;

/// Check the sandbox and each toolchain, and say how to mend what is missing
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to print on stdout
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[arg(long = PROBE_FLAG, hide = true, requires = "file")]
    probe: Option<Probe>,
    #[arg(hide = true, requires = "probe")]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        if let (Some(probe), Some(file)) = (self.probe, &self.file) {
            return match probe.play(file) {
                Err(cause) if cause.kind() == ErrorKind::PermissionDenied => std::process::exit(REFUSED.into()),
                result => Ok(result.map(|()| Status::AsExpected)?),
            };
        }
        stop_when_unread(&[]);
        let workspace = Workspace::current()?;
        let sandbox = doctor::check_sandbox(&std::env::current_exe()?);
        let is_broken = |findings: &[Finding]| findings.iter().any(|finding| finding.health == Health::Broken);
        // The probes are our own programs, so toolchains can be tried even where the sandbox cannot start.
        let options = Options { rerun: true, no_sandbox: is_broken(&sandbox), ..Options::default() };
        let toolchains = doctor::check_toolchains(&Judge::open(&workspace, options, [])?);
        match self.format {
            Format::Json => {
                print_json(&serde_json::json!({"version": 1, "sandbox": sandbox, "toolchains": toolchains}))
            }
            Format::Human => print_styled(&report::findings(&[("Sandbox", &sandbox), ("Toolchains", &toolchains)])),
        }
        let usable = toolchains.iter().any(|finding| finding.health == Health::Ok && finding.name != "make");
        Ok(if is_broken(&sandbox) || is_broken(&toolchains) || !usable {
            Status::Undecided
        } else {
            Status::AsExpected
        })
    }
}
