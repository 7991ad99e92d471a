//! Reads Cargo projects where they lie, and chooses the modules that each solution is built with.
//!
//! Nothing here starts cargo, so nothing in a project runs. The steps are: `tokens`, `outline` and `mentions` read one
//! file, `tree` reads a crate, `triggers` tells what may be left out, `selection` chooses, and `layout` writes.

mod layout;
mod manifest;
mod member;
mod mentions;
mod outline;
mod selection;
mod tokens;
mod tree;
mod triggers;

pub use layout::{Crate, Harness};
pub use manifest::{MANIFEST_FILE, Package};
pub use member::{Alternative, Member};
pub use outline::crates_named_in;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::text::settings::SettingsError;

/// The packages met so far, by folder. `None` stands for a folder that is not one.
#[derive(Debug, Default)]
pub struct Packages(Mutex<HashMap<PathBuf, Option<Arc<Package>>>>);

impl Packages {
    /// `None` for a file that no target of the nearest package declares, which is then a lone file.
    pub fn member(&self, file: &Path) -> Result<Option<Member>, SettingsError> {
        let real = file.extension().filter(|extension| *extension == "rs").and_then(|_| file.canonicalize().ok());
        let Some(real) = real else { return Ok(None) };
        for folder in real.ancestors().skip(1) {
            if let Some(package) = self.package_in(folder)? {
                return Ok(Member::find(package, &real));
            }
        }
        Ok(None)
    }

    fn package_in(&self, folder: &Path) -> Result<Option<Arc<Package>>, SettingsError> {
        let mut known = self.0.lock().unwrap();
        if !known.contains_key(folder) {
            known.insert(folder.to_owned(), Package::read(folder)?.map(Arc::new));
        }
        Ok(known[folder].clone())
    }
}
