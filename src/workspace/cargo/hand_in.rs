//! A Cargo project that is given as a set of files, such as a student's. It is copied to the cache and read there.
//!
//! Cargo reads manifests outside the sandbox, so they are checked first: none may lead out of the project's own files,
//! or to any source of crates but the default registry.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tempfile::TempDir;
use toml::{Table, Value};

use super::error::CargoError;
use super::manifest::{LOCK_FILE, MANIFEST_FILE};
use super::tree::normalized;
use crate::language::FileSet;
use crate::text::settings::SettingsFile;
use crate::workspace::holder::Holder;
use crate::workspace::libraries::Relocation;

/// How a lock file names the default registry, whatever mirror stands in for it.
const DEFAULT_SOURCE: &str = "registry+https://github.com/rust-lang/crates.io-index";

/// The copy on disk, which is removed when this is dropped.
#[derive(Debug)]
pub struct HandIn {
    /// Its `others` has all of its files.
    pub set: Arc<FileSet>,
    pub relocation: Relocation,
    _folder: TempDir,
    _holder: Arc<Holder>,
}

impl HandIn {
    pub fn unpack(set: &Arc<FileSet>, shown: &Path, holder: Arc<Holder>) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(holder.path())?;
        // Cargo's search for a workspace ends here.
        fs::write(folder.path().join(MANIFEST_FILE), "[workspace]")?;
        let top = folder.path().join("files");
        for (name, file) in &set.others {
            let Some(path) = normalized(name.as_ref()).map(|name| top.join(name)) else { continue };
            fs::create_dir_all(path.parent().unwrap_or(&top))?;
            match file.payload.bytes()? {
                lock if path.ends_with(LOCK_FILE) => fs::write(path, registry_versions(&lock))?,
                bytes => fs::write(path, bytes)?,
            }
        }
        let relocation = Relocation { copy: top, shown: shown.to_owned() };
        Ok(Self { set: set.clone(), relocation, _folder: folder, _holder: holder })
    }
}

/// A lock file with only the default registry's crates. Projects that chose the same versions then have the same file.
fn registry_versions(lock: &[u8]) -> String {
    let mut lock: Table = String::from_utf8_lossy(lock).parse().unwrap_or_default();
    lock.retain(|key, _| matches!(key, "version" | "package"));
    if let Some(Value::Array(packages)) = lock.get_mut("package") {
        packages.retain(|package| package.get("source").and_then(Value::as_str) == Some(DEFAULT_SOURCE));
    }
    lock.to_string()
}

/// Checks each manifest that the build of the main file may read: those above it, and those of its path dependencies.
pub fn check_manifests(set: &FileSet, top: &Path) -> Result<(), CargoError> {
    let (mut waiting, mut seen) = (vec![PathBuf::from(&set.main)], BTreeSet::new());
    let (mut has_workspace, mut inheriting) = (false, None);
    while let Some(path) = waiting.pop() {
        for folder in path.ancestors().filter(|folder| seen.insert(folder.to_path_buf())) {
            let name = folder.join(MANIFEST_FILE);
            let Some(file) = name.to_str().and_then(|name| set.others.get(name)) else { continue };
            let shown = top.join(&name);
            let fault = |cause: String| CargoError::fault(format!("{}: {cause}", shown.display()));
            let bytes = file.payload.bytes().map_err(|cause| fault(cause.to_string()))?;
            let manifest: Table = SettingsFile::from_bytes(&shown, &bytes).parse().map_err(|mistake| {
                if file.is_given { CargoError::fault(mistake) } else { CargoError::Rejected(mistake.to_string()) }
            })?;
            has_workspace |= manifest.contains_key("workspace");
            if manifest.get("package").and_then(|package| package.get("edition")).is_some_and(Value::is_table) {
                inheriting =
                    Some(fault("its edition is a workspace's; hand in that workspace's Cargo.toml too".into()));
            }
            for (name, entry) in dependencies(&manifest) {
                let is_foreign = |key: &&str| entry.get(key).is_some_and(|place| place.as_str() != Some("crates-io"));
                if let Some(key) = ["git", "registry", "registry-index"].into_iter().find(is_foreign) {
                    return Err(fault(format!(
                        "the dependency `{name}` has a `{key}` key, and a hand-in gets crates only from the default \
                         registry; take it from there, or hand it in as a path dependency"
                    )));
                }
            }
            for path in paths(&manifest) {
                waiting.push(normalized(&folder.join(path)).ok_or_else(|| {
                    fault(format!("`{path}` is outside the project; hand it in with the project's own files"))
                })?);
            }
        }
    }
    inheriting.filter(|_| !has_workspace).map_or(Ok(()), Err)
}

/// Each entry that says where a crate comes from.
fn dependencies(manifest: &Table) -> impl Iterator<Item = (&String, &Value)> {
    let tables_in = |key: &str| manifest.get(key).and_then(Value::as_table).into_iter().flat_map(Table::values);
    let sections = tables_in("target").chain(manifest.get("workspace")).filter_map(Value::as_table).chain([manifest]);
    let lists = sections.flatten().filter(|(key, _)| key.ends_with("dependencies") || *key == "replace");
    lists.map(|(_, list)| list).chain(tables_in("patch")).filter_map(Value::as_table).flatten()
}

/// Each path in a manifest that cargo or the judge follows.
fn paths(manifest: &Table) -> impl Iterator<Item = &str> {
    let packages = ["package", "project"].into_iter().filter_map(|key| manifest.get(key));
    let own = packages.flat_map(|package| [package.get("build"), package.get("workspace")]).flatten();
    let targets = manifest.values().filter_map(Value::as_array).flatten().chain(manifest.get("lib"));
    let entries = dependencies(manifest).map(|(_, entry)| entry).chain(targets);
    own.chain(entries.filter_map(|entry| entry.get("path"))).filter_map(Value::as_str)
}
