//! `judge list`.

use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_str;
use serde_json::json;

use super::flags::Format;
use super::output::{print_json, print_styled};
use super::status::{Failure, Status};
use crate::judging::Options;
use crate::report::list::{self, Row};
use crate::scheduler;
use crate::site::database::{Address, Database, Owner};
use crate::workspace::solved::{Diary, Stage};
use crate::workspace::{Catalogue, Heading, Workspace};

/// Show the problems, and which are solved
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to print on stdout
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::current()?;
        let store = workspace.open_store()?;
        let diary = Diary::of(&workspace, &store);
        let row = |folder: PathBuf| {
            let id = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned();
            Row {
                title: Heading::of(&folder).title.unwrap_or_else(|| id.clone()),
                id,
                progress: diary.progress(&folder),
            }
        };
        let folders = Catalogue::without_overlays(&workspace).select_folders(&[])?;
        let mut rows = scheduler::map(Options::default().jobs_in(&workspace), folders, row);
        rows.sort_by(|a, b| compare_str(&a.id, &b.id));
        add_work_on_the_site(&mut rows, &workspace)?;
        match self.format {
            Format::Human => print_styled(&list::human(&rows)),
            Format::Json => print_json(&json!({ "version": 1, "problems": rows })),
        }
        Ok(Status::AsExpected)
    }
}

/// That of the one person who needs no login. The rows are in the order of their ids.
fn add_work_on_the_site(rows: &mut [Row], workspace: &Workspace) -> Result<(), Failure> {
    let address = Address::within(&workspace.root);
    if address.file().is_some_and(Path::exists) {
        for standing in Database::open(address)?.standings(Some(&[Owner::default()]))? {
            if let Ok(place) = rows.binary_search_by(|row| compare_str(&row.id, &standing.problem)) {
                rows[place].progress.add(if standing.solved { Stage::Solved } else { Stage::Tried }, []);
            }
        }
    }
    Ok(())
}
