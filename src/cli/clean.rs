//! `judge clean`.

use super::output::print_line;
use super::status::{Failure, Status};
use crate::store::Store;

/// Remove every stored build and result
#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        let folder = Store::default_folder();
        let size = Store::clear(&folder)?;
        print_line(&format!("Removed {size} from the cache in {}", folder.display()));
        Ok(Status::AsExpected)
    }
}
