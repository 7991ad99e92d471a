//! `judge transfer`.

use super::output::print_line;
use super::serve::Storage;
use super::status::{Failure, Status};
use crate::site::database::{Address, Database, DatabaseError};
use crate::workspace::Workspace;

/// Copy the practice site's accounts and submissions from SQLite to PostgreSQL
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    storage: Storage,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let workspace = Workspace::current()?;
        workspace.require_marker()?;
        let (from, to) = (Address::within(&workspace.root), self.storage.address(&workspace)?);
        if !to.is_shared() {
            return Err(Failure::bad_input("say where to copy to, with --database postgres://USER@HOST/NAME"));
        } else if !from.file().is_some_and(|file| file.exists()) {
            return Err(Failure::bad_input(format!("there is no {from} to copy; just serve with --database")));
        }
        let source = Database::open_to_serve(from.clone()).map_err(|fault| match fault {
            DatabaseError::InUse(_) => Failure::bad_input(format!("`judge serve` is using {from}; stop it first")),
            fault => fault.into(),
        })?;
        if !Database::open(to.clone())?.fill_from(&source)? {
            return Err(Failure::bad_input(format!(
                "{to} has accounts or submissions already; name an empty database"
            )));
        }
        print_line(&format!("copied {from} to {to}; from now on, serve with --database"));
        Ok(Status::AsExpected)
    }
}
