//! Reads Cargo projects where they lie, and chooses the modules that each solution is built with.
//!
//! Nothing here starts cargo, so nothing in a project runs. The steps are: `tokens`, `outline` and `mentions` read one
//! file, `tree` reads a crate, `triggers` tells what may be left out, `selection` chooses, and `layout` writes.

mod error;
mod hand_in;
mod layout;
mod manifest;
mod member;
mod mentions;
mod outline;
mod selection;
mod tokens;
mod tree;
mod triggers;

pub use error::CargoError;
pub use layout::{Crate, Harness};
pub use manifest::{MANIFEST_FILE, Package};
pub use member::{Alternative, Member};
pub use outline::crates_named_in;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use super::holder::Holder;
use super::libraries::Relocation;
use crate::language::Source;
use crate::store::{Store, StoreError};
use crate::text::settings::SettingsError;
use hand_in::HandIn;

#[derive(Debug, Default)]
pub struct Packages {
    /// The packages met so far, by folder. `None` stands for a folder that is not one.
    known: Mutex<HashMap<PathBuf, Option<Arc<Package>>>>,
    /// Where hand-ins are copied to, for as long as any is in use.
    holder: Mutex<Weak<Holder>>,
}

impl Packages {
    /// The module that a source is, on disk or in a hand-in. A hand-in is copied to the cache.
    pub fn member_of(
        &self,
        source: &Source,
        open_store: impl FnOnce() -> Result<Store, StoreError>,
    ) -> Result<Option<Member>, CargoError> {
        let member = match source.files.others.is_empty() {
            _ if !source.in_package => None,
            false => self.member_of_hand_in(source, &open_store().map_err(CargoError::fault)?)?,
            true => self.member(&source.path).map_err(CargoError::fault)?,
        };
        Ok(member.map(|member| member.with_text(&source.main_text())))
    }

    fn member_of_hand_in(&self, source: &Source, store: &Store) -> Result<Option<Member>, CargoError> {
        let (set, top) = (Arc::new(source.all_files()), source.top());
        hand_in::check_manifests(&set, &top)?;
        let unpack = || {
            store.make_root()?;
            let mut shared = self.holder.lock().unwrap();
            let holder = shared.upgrade().map_or_else(|| Holder::new(store.root()).map(Arc::new), Ok)?;
            *shared = Arc::downgrade(&holder);
            drop(shared);
            HandIn::unpack(&set, &top, holder)
        };
        let hand_in = unpack()
            .map(Arc::new)
            .map_err(|cause| CargoError::fault(format!("cannot copy {} to the cache: {cause}", top.display())))?;
        let Relocation { copy, .. } = &hand_in.relocation;
        let main = copy.join(&set.main);
        for folder in main.ancestors().skip(1).take_while(|folder| folder.starts_with(copy)) {
            let unfit = |cause: SettingsError| CargoError::Rejected(hand_in.relocation.text(&cause.to_string()));
            if let Some(package) = Package::read(folder, Some(&hand_in)).map_err(unfit)? {
                return Ok(Member::find(Arc::new(package), &main));
            }
        }
        Ok(None)
    }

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
        let mut known = self.known.lock().unwrap();
        if !known.contains_key(folder) {
            known.insert(folder.to_owned(), Package::read(folder, None)?.map(Arc::new));
        }
        Ok(known[folder].clone())
    }
}
