//! What a `Cargo.toml` says of a package's edition, targets, features and dependencies.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use toml::{Table, Value};

use super::hand_in::HandIn;
use super::tree::{Files, Tree};
use super::triggers::Analysis;
use crate::language::Payload;
use crate::text::settings::{SettingsError, SettingsFile};
use crate::workspace::libraries::Crates;

pub const MANIFEST_FILE: &str = "Cargo.toml";
pub const LOCK_FILE: &str = "Cargo.lock";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    Library,
    Binary,
    Example,
    /// A test, a benchmark or a build script.
    Scaffolding,
}

/// For each kind of target but the library: its key in the manifest, and the folder where cargo finds more.
const TARGETS: [(&str, &str, TargetKind); 4] = [
    ("bin", "src/bin", TargetKind::Binary),
    ("example", "examples", TargetKind::Example),
    ("test", "tests", TargetKind::Scaffolding),
    ("bench", "benches", TargetKind::Scaffolding),
];

#[derive(Debug)]
pub(super) struct Target {
    pub kind: TargetKind,
    analysis: OnceLock<Option<Arc<Analysis>>>,
}

#[derive(Debug)]
pub struct Package {
    /// The `CARGO_` variables that cargo would give to rustc.
    pub variables: BTreeMap<String, String>,
    pub edition: String,
    /// With no links in it, as are all of its paths.
    pub folder: PathBuf,
    /// The name that its programs know its library by, and the library's root.
    pub library: Option<(String, PathBuf)>,
    pub build_script: Option<PathBuf>,
    pub default_features: BTreeSet<String>,
    /// The optional dependencies that no default feature turns on, as code spells them.
    pub(super) disabled_crates: BTreeSet<String>,
    pub dependencies: Crates,
    /// With the development dependencies.
    pub example_dependencies: Crates,
    pub build_dependencies: Crates,
    /// By root file.
    pub(super) targets: BTreeMap<PathBuf, Target>,
    pub(super) files: Files,
    /// Set if its files are a temporary copy.
    pub(super) hand_in: Option<Arc<HandIn>>,
}

impl Package {
    pub(super) fn read(folder: &Path, hand_in: Option<&Arc<HandIn>>) -> Result<Option<Self>, SettingsError> {
        let Some(manifest) = read_manifest(folder)? else { return Ok(None) };
        Ok(Self::of(folder, manifest, hand_in, hand_in.map(|hand_in| hand_in.relocation.copy.as_path())))
    }

    /// The package of a suite of unit tests. It belongs to no workspace, so that it means the same in an export.
    pub fn of_suite(manifest: &Path, text: &str) -> Result<Self, String> {
        let table = SettingsFile::from_bytes(manifest, text.as_bytes()).parse().map_err(|cause| cause.to_string())?;
        let folder = std::path::absolute(manifest.with_file_name("")).map_err(|cause| cause.to_string())?;
        Self::of(&folder, table, None, Some(&folder)).ok_or_else(|| format!("{} has no [package]", manifest.display()))
    }

    /// All the crates that its tests get, and as code spells them, those that its library does not get.
    pub fn suite_crates(&self) -> (BTreeSet<String>, BTreeSet<String>) {
        let mut all = self.example_dependencies.all();
        all.retain(|name| !self.disabled_crates.contains(&name.replace('-', "_")));
        let for_tests = all.difference(&self.dependencies.all()).map(|name| name.replace('-', "_")).collect();
        (all, for_tests)
    }

    /// Its workspace is not above the `bound`.
    fn of(folder: &Path, manifest: Table, hand_in: Option<&Arc<HandIn>>, bound: Option<&Path>) -> Option<Self> {
        let package = manifest.get("package")?;
        let relocation = hand_in.map(|hand_in| &hand_in.relocation);
        let (top, top_manifest) = workspace_of(folder, &manifest, bound);
        let workspace = |table: &str, key: &str| top_manifest.get("workspace")?.get(table)?.get(key);
        let field = |key: &str| {
            package.get(key).and_then(|own| if own.is_table() { workspace("package", key) } else { Some(own) })
        };
        let text = |key: &str| field(key)?.as_str().map(str::to_owned);
        let name = text("name").unwrap_or_default();
        let file = |path: &str| folder.join(path).canonicalize().ok();
        let of_library = |key: &str| manifest.get("lib")?.get(key)?.as_str();
        let library = file(of_library("path").unwrap_or("src/lib.rs"))
            .map(|root| (of_library("name").unwrap_or(&name).replace('-', "_"), root));
        let build_script = match package.get("build") {
            Some(Value::Boolean(false)) => None,
            named => file(named.and_then(Value::as_str).unwrap_or("build.rs")),
        };
        let mut targets = programs(folder, &manifest);
        targets.extend(build_script.clone().map(|script| (script, TargetKind::Scaffolding)));
        targets.extend(library.clone().map(|(_, root)| (root, TargetKind::Library)));

        // Only those that a solution names are ever fetched, so the platform that one is meant for does not matter.
        let platforms = manifest.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let sections: Vec<&Table> = platforms.filter_map(Value::as_table).chain([&manifest]).collect();
        let crates = |kinds: &[&str]| {
            let tables = kinds.iter().flat_map(|kind| sections.iter().filter_map(|section| section.get(*kind)));
            let entries = tables.filter_map(Value::as_table).flatten().map(|(name, entry)| {
                let own = Crates::entry(entry, folder);
                let shared = workspace("dependencies", name).filter(|_| own.contains_key("workspace"));
                (name.clone(), shared.map_or_else(|| own.clone(), |shared| inherit(Crates::entry(shared, &top), &own)))
            });
            let (lock, patch) = (top.join(LOCK_FILE), top_manifest.get("patch"));
            Crates::of_project(entries.collect(), folder, lock, patch, relocation.cloned())
        };
        let enabled = enabled_by_default(&manifest);
        let listed = sections.iter().filter_map(|section| section.get("dependencies")?.as_table()).flatten();
        let optional = listed.filter(|(_, entry)| entry.get("optional").and_then(Value::as_bool) == Some(true));
        let is_enabled =
            |name: &str| enabled.iter().any(|on| on.trim_start_matches("dep:").split('/').next() == Some(name));
        let disabled = optional.filter(|(name, _)| !is_enabled(name)).map(|(name, _)| name.replace('-', "_"));
        Some(Self {
            disabled_crates: disabled.collect(),
            variables: variables(field),
            edition: text("edition").unwrap_or_else(|| "2015".into()),
            default_features: enabled.iter().filter(|name| !name.contains([':', '/'])).cloned().collect(),
            dependencies: crates(&["dependencies"]),
            example_dependencies: crates(&["dependencies", "dev-dependencies"]),
            build_dependencies: crates(&["build-dependencies"]),
            folder: folder.to_owned(),
            targets: targets
                .into_iter()
                .map(|(root, kind)| (root, Target { kind, analysis: OnceLock::new() }))
                .collect(),
            files: Files::new(bound.unwrap_or(&top).to_owned()),
            hand_in: hand_in.cloned(),
            library,
            build_script,
        })
    }

    /// What tells rustc of its default features.
    pub fn feature_flags(&self) -> impl Iterator<Item = String> {
        self.default_features.iter().map(|name| format!("--cfg=feature={name:?}"))
    }

    /// Its folder, from the top of its Cargo workspace.
    pub(super) fn place(&self) -> &Path {
        self.folder.strip_prefix(&self.files.top).unwrap_or(&self.folder)
    }

    /// One of its paths, as the user knows it.
    pub fn shown(&self, real: &Path) -> PathBuf {
        self.dependencies.shown(real)
    }

    /// The content of a file that a build may be given.
    pub(super) fn data(&self, spelling: &Path) -> Option<Payload> {
        let real = self.files.readable(spelling)?;
        let Some(hand_in) = &self.hand_in else { return Some(Payload::Disk(real)) };
        Some(hand_in.set.others.get(real.strip_prefix(&self.files.top).ok()?.to_str()?)?.payload.clone())
    }

    /// The crate of the target with this root file, which is read when it is first asked for.
    pub(super) fn crate_at(&self, root: &Path) -> Option<Arc<Analysis>> {
        let read = || Some(Arc::new(Analysis::of(Tree::read(&self.files, &self.folder, root, None)?)));
        self.targets.get(root)?.analysis.get_or_init(read).clone()
    }
}

/// `field` gives a value of the `[package]` table.
fn variables<'m>(field: impl Fn(&str) -> Option<&'m Value>) -> BTreeMap<String, String> {
    let texts = ["name", "description", "homepage", "repository", "license", "rust-version"];
    let texts = texts.map(|key| (key, field(key).and_then(Value::as_str).unwrap_or_default()));
    let authors = field("authors").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let authors = authors.collect::<Vec<_>>().join(":");
    let version = field("version").and_then(Value::as_str).unwrap_or("0.0.0");
    let numbers = ["version-major", "version-minor", "version-patch"].into_iter().zip(version.split(['.', '-', '+']));
    let all = texts.into_iter().chain([("authors", &*authors), ("version", version)]).chain(numbers);
    let named = all.map(|(key, value)| (format!("CARGO_PKG_{}", key.to_uppercase().replace('-', "_")), value.into()));
    named.chain([("CARGO_MANIFEST_DIR".into(), ".".into())]).collect()
}

fn read_manifest(folder: &Path) -> Result<Option<Table>, SettingsError> {
    let path = folder.join(MANIFEST_FILE);
    path.is_file().then(|| SettingsFile::read(&path)?.parse()).transpose()
}

/// The root of the Cargo workspace, with its manifest. It is not above the `bound`.
fn workspace_of(folder: &Path, manifest: &Table, bound: Option<&Path>) -> (PathBuf, Table) {
    let is_root = |above: &Path| {
        let found = read_manifest(above).ok()??;
        let excluded = found.get("workspace")?.get("exclude").and_then(Value::as_array).into_iter().flatten();
        let is_excluded = excluded.filter_map(Value::as_str).any(|path| folder.starts_with(above.join(path)));
        (!is_excluded).then(|| (above.to_owned(), found))
    };
    let mut folders = folder.ancestors().take_while(|above| bound.is_none_or(|bound| above.starts_with(bound)));
    folders.find_map(is_root).unwrap_or_else(|| (folder.to_owned(), manifest.clone()))
}

/// A package may add features to a dependency that it takes from its workspace.
fn inherit(mut shared: Table, own: &Table) -> Table {
    let features = [&shared, own].into_iter().filter_map(|table| table.get("features")?.as_array());
    let features: Vec<Value> = features.flatten().cloned().collect();
    shared.insert("features".into(), features.into());
    shared
}

fn programs(folder: &Path, manifest: &Table) -> BTreeMap<PathBuf, TargetKind> {
    let mut roots = vec![(folder.join("src/main.rs"), TargetKind::Binary)];
    for (key, usual, kind) in TARGETS {
        let entries = std::fs::read_dir(folder.join(usual)).into_iter().flatten().flatten().map(|entry| entry.path());
        let found = entries.map(|path| if path.is_dir() { path.join("main.rs") } else { path });
        let declared = manifest.get(key).and_then(Value::as_array).into_iter().flatten();
        let declared = declared.filter_map(|target| Some(folder.join(target.get("path")?.as_str()?)));
        roots.extend(found.chain(declared).map(|root| (root, kind)));
    }
    roots.into_iter().filter_map(|(root, kind)| Some((root.canonicalize().ok()?, kind))).collect()
}

/// Features, and entries such as `dep:name` and `name/feature`.
fn enabled_by_default(manifest: &Table) -> BTreeSet<String> {
    let (mut features, mut waiting) = (BTreeSet::new(), vec!["default"]);
    while let Some(feature) = waiting.pop() {
        if features.insert(feature.to_owned()) {
            let implied = manifest.get("features").and_then(|all| all.get(feature)?.as_array());
            waiting.extend(implied.into_iter().flatten().filter_map(Value::as_str));
        }
    }
    features
}
