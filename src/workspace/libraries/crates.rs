//! The crates that a project depends on or that `judge.toml` grants, and where cargo is to look for them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::Unavailable;
use crate::store::{Digest, digest_of};
use crate::text::settings::SettingsFile;

/// The keys of a `[source]` or `[registries]` entry that only say where crates are. Others can name programs to run.
const PLACE_KEYS: [&str; 7] = ["replace-with", "registry", "index", "git", "branch", "tag", "rev"];
const FOLDER_KEYS: [&str; 2] = ["directory", "local-registry"];

#[derive(Debug)]
pub struct Crates {
    /// As in a manifest, with absolute paths.
    pub(super) entries: BTreeMap<String, Table>,
    pub(super) patches: BTreeMap<String, BTreeMap<String, Table>>,
    pub(super) lock: Option<PathBuf>,
    /// Where they are declared.
    pub folder: PathBuf,
    /// Set for a hand-in's.
    pub(super) relocation: Option<Relocation>,
}

/// Where the temporary copy of a hand-in is, and the folder that messages name in its place.
#[derive(Clone, Debug)]
pub struct Relocation {
    pub copy: PathBuf,
    pub shown: PathBuf,
}

impl Relocation {
    pub fn text(&self, text: &str) -> String {
        let (copy, shown) = (self.copy.to_string_lossy(), self.shown.to_string_lossy());
        text.replace(&format!("{copy}/"), &self.shown.join("").to_string_lossy()).replace(&*copy, &shown)
    }
}

impl Crates {
    pub(super) fn granted(table: &Table, root: &Path) -> Self {
        let (entries, patches) = (entries(table, root), BTreeMap::new());
        Self { entries, patches, lock: None, folder: root.to_owned(), relocation: None }
    }

    /// The `lock` file and the `patch` table are those at the root of the Cargo workspace.
    pub fn of_project(
        entries: BTreeMap<String, Table>,
        folder: &Path,
        lock: PathBuf,
        patch: Option<&Value>,
        relocation: Option<Relocation>,
    ) -> Self {
        let top = lock.parent().unwrap_or(folder);
        let sources = patch.and_then(Value::as_table).into_iter().flatten();
        let patches =
            sources.filter_map(|(source, table)| Some((source.clone(), self::entries(table.as_table()?, top))));
        Self { entries, patches: patches.collect(), lock: Some(lock), folder: folder.to_owned(), relocation }
    }

    /// It is the same for two lists only if they give the same crates for these names.
    pub fn key(&self, names: &BTreeSet<String>) -> Digest {
        let wanted: Vec<_> = self.entries.iter().filter(|(name, _)| names.contains(*name)).collect();
        // A hand-in has no settings above it, so its folder does not matter.
        match self.relocation {
            Some(_) => digest_of(&(wanted, &self.patches, self.read_lock())),
            None => digest_of(&(wanted, &self.patches, &self.lock, &self.folder)),
        }
    }

    pub(super) fn read_lock(&self) -> Option<Vec<u8>> {
        std::fs::read(self.lock.as_ref()?).ok()
    }

    /// A path of the project's, as the user knows it.
    pub fn shown(&self, real: &Path) -> PathBuf {
        let moved = self.relocation.as_ref().and_then(|one| Some(one.shown.join(real.strip_prefix(&one.copy).ok()?)));
        moved.unwrap_or_else(|| real.to_owned())
    }

    /// A dependency in its long form, and free of the `folder` of the file that declares it.
    pub fn entry(value: &Value, folder: &Path) -> Table {
        let mut entry =
            value.as_table().cloned().unwrap_or_else(|| Table::from_iter([("version".into(), value.clone())]));
        entry.remove("optional");
        if let Some(Value::String(path)) = entry.get_mut("path") {
            *path = folder.join(&*path).to_string_lossy().into_owned();
        }
        entry
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn all(&self) -> BTreeSet<String> {
        self.entries.keys().cloned().collect()
    }

    /// Those that code with these names in it may be using.
    pub fn among(&self, names: &BTreeSet<String>) -> BTreeSet<String> {
        self.entries.keys().filter(|key| names.contains(&key.replace('-', "_"))).cloned().collect()
    }

    /// Those that rustc may be asking for. A macro can name a crate, and `ac-library-rs` goes by `ac_library`.
    pub fn missed_in(&self, diagnostics: &str) -> BTreeSet<String> {
        let is_unresolved = |line: &&str| ["E0432", "E0433", "E0463"].iter().any(|code| line.contains(code));
        let quoted = diagnostics.lines().filter(is_unresolved).flat_map(|line| line.split('`').skip(1).step_by(2));
        let names: Vec<&str> = quoted.filter_map(|path| path.split("::").next()).collect();
        let goes_by = |key: &str, entry: &Table, name: &str| {
            let words = format!("_{}_", key.replace('-', "_"));
            words.contains(&format!("_{name}_"))
                || key.replace('-', "") == name
                || library_name(entry).is_some_and(|own| own == name)
        };
        let missed = self.entries.iter().filter(|(key, entry)| names.iter().any(|name| goes_by(key, entry, name)));
        missed.map(|(key, _)| key.clone()).collect()
    }

    /// All that is taken from `.cargo/config.toml`, here and above: where crates come from. A hand-in gets none.
    pub(super) fn sources(&self) -> Result<String, Unavailable> {
        let mut kept = BTreeMap::<&str, BTreeMap<String, Table>>::new();
        for folder in self.folder.ancestors().filter(|_| self.relocation.is_none()) {
            let files = [".cargo/config", ".cargo/config.toml"].map(|name| folder.join(name));
            let Some(file) = files.iter().find(|file| file.is_file()) else { continue };
            let config: Table = SettingsFile::read(file).and_then(|file| file.parse()).map_err(Unavailable::because)?;
            for section in ["source", "registries"] {
                for (name, entry) in config.get(section).and_then(Value::as_table).into_iter().flatten() {
                    let places = PLACE_KEYS.iter().filter_map(|key| Some((key.to_string(), entry.get(key)?.clone())));
                    let folders = FOLDER_KEYS.iter().filter_map(|key| {
                        Some((key.to_string(), folder.join(entry.get(key)?.as_str()?).to_str()?.into()))
                    });
                    kept.entry(section)
                        .or_default()
                        .entry(name.clone())
                        .or_insert_with(|| places.chain(folders).collect());
                }
            }
        }
        toml::to_string(&kept).map_err(Unavailable::because)
    }
}

fn entries(table: &Table, folder: &Path) -> BTreeMap<String, Table> {
    table.iter().map(|(name, value)| (name.clone(), Crates::entry(value, folder))).collect()
}

/// The name that a path dependency gives its library.
fn library_name(entry: &Table) -> Option<String> {
    let manifest = Path::new(entry.get("path")?.as_str()?).join("Cargo.toml");
    let manifest: Table = SettingsFile::read(&manifest).ok()?.parse().ok()?;
    Some(manifest.get("lib")?.get("name")?.as_str()?.to_owned())
}
