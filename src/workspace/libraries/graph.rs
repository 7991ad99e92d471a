//! Has cargo choose and fetch the versions of some crates, and lays them out for a build that needs nothing else.
//!
//! Cargo works on a scratch manifest with a copy of the lock file, so the project never changes, and a dependency that
//! was not asked for is never looked up. Each crate then gets a new manifest that holds just what cargo chose for it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Crates, Unavailable, ask, store_folder};
use crate::problem::is_problem;
use crate::store::{Data, Digest, Folder, Store, digest_of};

const CRATES_FOLDER: &str = "judge-crates";
const EMPTY_LIBRARY: &str = "judge_nothing.rs";

#[derive(Debug, Serialize, Deserialize)]
pub struct Graph {
    /// For each crate that was asked for, the name that code knows it by, and its folder in the build.
    pub direct: BTreeMap<String, String>,
    /// The crates that end up in a program, as opposed to serving a macro or a build script.
    pub linked: BTreeSet<String>,
    nodes: Vec<Node>,
    /// The `dependencies` of the package at the top.
    edges: Value,
}

#[derive(Debug, Serialize, Deserialize)]
struct Node {
    folder: String,
    manifest: String,
    origin: Origin,
}

#[derive(Debug, Serialize, Deserialize)]
enum Origin {
    Fetched(Folder),
    /// The user's own, which is read anew each time. The graph holds for as long as its manifests have this hash.
    Local(PathBuf, Digest),
}

/// The real cargo that goes with a real rustc. A version manager's wrapper would obey the project's choice of tools.
pub fn cargo_beside(rustc: &Path) -> Result<PathBuf, Unavailable> {
    let cargo = rustc.with_file_name("cargo");
    let missing = || Unavailable(format!("there is no {}; install cargo beside rustc", cargo.display()));
    cargo.is_file().then(|| cargo.clone()).ok_or_else(missing)
}

impl Graph {
    /// `identity` is that of the toolchain that `rustc` belongs to.
    pub fn fetch(
        crates: &Crates,
        names: &BTreeSet<String>,
        rustc: &Path,
        identity: Digest,
        store: &Store,
    ) -> Result<Self, Unavailable> {
        let wanted: BTreeMap<_, _> = crates.entries.iter().filter(|(name, _)| names.contains(*name)).collect();
        // A patch that has gone missing would stop every crate, and not just those that it is for.
        let mut patches = crates.patches.clone();
        for patch in patches.values_mut() {
            patch.retain(|name, entry| {
                names.contains(name)
                    || entry.get("path").and_then(toml::Value::as_str).is_none_or(|path| Path::new(path).exists())
            });
        }
        let manifest = top_manifest(json!({ "dependencies": wanted, "patch": patches }))?;
        let lock = crates.read_lock();
        let sources = crates.sources()?;
        let key = digest_of(&("crates", env!("CARGO_PKG_VERSION"), &manifest, &lock, &sources, identity));
        // A graph with a hand-in's own crates leads into a copy that is soon gone.
        let is_lasting = crates.relocation.as_ref().is_none_or(|relocation| relocation.text(&manifest) == manifest);
        if is_lasting && let Some(known) = store.recall::<Self>(&key, &key).filter(|known| known.holds(store)) {
            return Ok(known);
        }

        let scratch = tempfile::tempdir().map_err(Unavailable::because)?;
        let files = [("Cargo.toml", manifest.as_bytes()), ("sources.toml", sources.as_bytes()), (EMPTY_LIBRARY, b"")];
        for (name, content) in files.into_iter().chain(lock.as_deref().map(|lock| ("Cargo.lock", lock))) {
            fs::write(scratch.path().join(name), content).map_err(Unavailable::because)?;
        }
        let version = ask(Command::new(rustc).arg("-vV"))?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
        let mut cargo = Command::new(cargo_beside(rustc)?);
        cargo.args(["metadata", "--quiet", "--color=never", "--format-version=1", "--filter-platform", host]);
        cargo.arg("--manifest-path").arg(scratch.path().join("Cargo.toml"));
        cargo.arg("--config").arg(scratch.path().join("sources.toml"));
        cargo.env("RUSTC", rustc).env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        cargo.env("CARGO_TARGET_DIR", scratch.path().join("target"));
        let in_project = |Unavailable(said)| {
            let said = said.replace(&*scratch.path().to_string_lossy(), &crates.folder.to_string_lossy());
            Unavailable(crates.relocation.as_ref().map_or(said.clone(), |relocation| relocation.text(&said)))
        };
        let metadata = serde_json::from_str(&ask(&mut cargo).map_err(in_project)?).map_err(Unavailable::because)?;
        let graph = Self::read(&metadata, store)?;
        if is_lasting {
            store.record(&key, &key, &graph);
        }
        Ok(graph)
    }

    fn holds(&self, store: &Store) -> bool {
        self.nodes.iter().all(|node| match &node.origin {
            Origin::Fetched(files) => store.holds_all(files),
            Origin::Local(folder, hash) => manifests_hash(folder) == *hash,
        })
    }

    fn read(metadata: &Value, store: &Store) -> Result<Self, Unavailable> {
        let by_id = |all| -> BTreeMap<&str, &Value> { list(all).map(|one| (text(&one["id"]), one)).collect() };
        let (packages, resolved) = (by_id(&metadata["packages"]), by_id(&metadata["resolve"]["nodes"]));
        let root = text(&metadata["resolve"]["root"]);
        let folder_of =
            |id: &str| format!("{CRATES_FOLDER}/{}-{}", text(&packages[id]["name"]), text(&packages[id]["version"]));
        let edges_of = |id: &str, kind: Value| -> Vec<(&str, &str)> {
            let edges =
                list(&resolved[id]["deps"]).filter(|edge| list(&edge["dep_kinds"]).any(|one| one["kind"] == kind));
            edges.map(|edge| (text(&edge["name"]), text(&edge["pkg"]))).collect()
        };
        let table_of = |id: &str, kind: Value| -> Value {
            let up = if id == root { "" } else { "../../" };
            let entry = |to: &str| json!({ "package": packages[to]["name"], "path": format!("{up}{}", folder_of(to)) });
            edges_of(id, kind).into_iter().map(|(name, to)| (name, entry(to))).collect()
        };

        let (mut linked, mut waiting) = (BTreeSet::new(), edges_of(root, Value::Null));
        while let Some((_, id)) = waiting.pop() {
            if target(packages[id], &["proc-macro"]).is_none() && linked.insert(folder_of(id)) {
                waiting.extend(edges_of(id, Value::Null));
            }
        }
        let mut nodes = Vec::new();
        for (id, facts) in resolved.iter().filter(|(id, _)| **id != root) {
            let home = Path::new(text(&packages[id]["manifest_path"])).parent().unwrap_or(Path::new("/"));
            let mut manifest = manifest_of(packages[id], home, &facts["features"]);
            manifest["dependencies"] = table_of(id, Value::Null);
            manifest["build-dependencies"] = table_of(id, "build".into());
            let origin = match packages[id]["source"].is_null() {
                true => Origin::Local(home.to_owned(), manifests_hash(home)),
                false => Origin::Fetched(store_folder(home, store, |path| path.ends_with(".git"))?),
            };
            nodes.push(Node {
                folder: folder_of(id),
                manifest: toml::to_string(&manifest).map_err(Unavailable::because)?,
                origin,
            });
        }
        nodes.sort_by(|a, b| a.folder.cmp(&b.folder));
        let direct = edges_of(root, Value::Null).into_iter().map(|(name, id)| (name.to_owned(), folder_of(id)));
        Ok(Self { direct: direct.collect(), linked, nodes, edges: table_of(root, Value::Null) })
    }

    /// The files for a `cargo build` of the crates.
    pub fn lay_out(&self, store: &Store) -> Result<Vec<(String, Data)>, Unavailable> {
        self.lay_out_under(json!({ "dependencies": self.edges }), Folder::default(), store)
    }

    /// The files for a `cargo build` that runs the build script of the package in `folder`, which needs the crates.
    pub fn lay_out_script(
        &self,
        folder: &Path,
        script: &Path,
        store: &Store,
    ) -> Result<Vec<(String, Data)>, Unavailable> {
        // Solutions are left out, so that editing one does not run the script again.
        let is_source =
            |path: &Path| path.starts_with(folder.join("src")) && path.extension().is_some_and(|end| end == "rs");
        let own = store_folder(folder, store, |path| path != script && (is_source(path) || is_foreign(folder, path)))?;
        let top = json!({ "build": script.strip_prefix(folder).unwrap_or(script), "build-dependencies": self.edges });
        self.lay_out_under(top, own, store)
    }

    fn lay_out_under(&self, top: Value, own: Folder, store: &Store) -> Result<Vec<(String, Data)>, Unavailable> {
        let mut files: BTreeMap<String, Data> = own.0.into_iter().map(|(name, blob)| (name, blob.into())).collect();
        files.extend([("Cargo.toml".into(), Data::new(top_manifest(top)?)), (EMPTY_LIBRARY.into(), Data::new(""))]);
        for Node { folder, manifest, origin } in &self.nodes {
            let stored = match origin {
                Origin::Fetched(files) => files.clone(),
                Origin::Local(home, _) => store_folder(home, store, |path| is_foreign(home, path))?,
            };
            files.extend(stored.0.into_iter().map(|(name, blob)| (format!("{folder}/{name}"), blob.into())));
            files.insert(format!("{folder}/Cargo.toml"), Data::new(manifest));
        }
        Ok(files.into_iter().collect())
    }

    /// The folder in the build of each of the user's own crates, with its real one.
    pub fn local_folders(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.nodes.iter().filter_map(|node| match &node.origin {
            Origin::Local(home, _) => Some((node.folder.as_str(), home.as_path())),
            Origin::Fetched(_) => None,
        })
    }
}

/// Whether a path in a package's folder is no part of its library: problems above all, and its other targets.
fn is_foreign(package: &Path, path: &Path) -> bool {
    let others = ["target", "tests", "benches", "examples", "src/bin", "src/main.rs", "Cargo.lock", "judge.toml"];
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        || others.iter().any(|other| path == package.join(other))
        || is_problem(path)
        || ["Cargo.toml", "pyvenv.cfg", "judge-store"].iter().any(|marker| path.join(marker).exists())
}

/// A package may inherit from any manifest above it.
fn manifests_hash(folder: &Path) -> Digest {
    digest_of(&folder.ancestors().map(|above| fs::read(above.join("Cargo.toml")).ok()).collect::<Vec<_>>())
}

/// The manifest of the package that asks for the crates. A `build` key is moved to its place.
fn top_manifest(mut manifest: Value) -> Result<String, Unavailable> {
    let build = manifest.as_object_mut().and_then(|all| all.remove("build")).unwrap_or(false.into());
    manifest["package"] = json!({ "name": "judge-submission", "version": "0.0.0", "edition": "2021", "build": build });
    manifest["lib"] = json!({ "path": EMPTY_LIBRARY });
    // As members, two versions of one crate would clash.
    manifest["workspace"] = json!({ "exclude": [CRATES_FOLDER] });
    toml::to_string(&manifest).map_err(Unavailable::because)
}

/// A manifest with just the library, the build script, and the features that cargo turned on.
fn manifest_of(package: &Value, home: &Path, features: &Value) -> Value {
    let path_of = |target: &Value| {
        let path = Path::new(text(&target["src_path"]));
        json!(path.strip_prefix(home).unwrap_or(path))
    };
    let mut manifest =
        json!({ "package": { "autobins": false, "autoexamples": false, "autotests": false, "autobenches": false } });
    for key in ["name", "version", "edition", "links"].into_iter().filter(|key| !package[key].is_null()) {
        manifest["package"][key] = package[key].clone();
    }
    manifest["package"]["build"] = target(package, &["custom-build"]).map_or(false.into(), path_of);
    if let Some(library) = target(package, &["lib", "rlib", "dylib", "proc-macro"]) {
        let is_macro = target(package, &["proc-macro"]).is_some();
        manifest["lib"] = json!({ "name": library["name"], "path": path_of(library), "proc-macro": is_macro });
    }
    let features: Vec<&str> = list(features).map(text).filter(|feature| *feature != "default").collect();
    manifest["features"] = features.iter().map(|feature| (*feature, json!([]))).collect();
    manifest["features"]["default"] = json!(features);
    manifest
}

fn target<'a>(package: &'a Value, kinds: &[&str]) -> Option<&'a Value> {
    list(&package["targets"]).find(|target| list(&target["kind"]).any(|kind| kinds.contains(&text(kind))))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
