//! Lays out what programs may read in the sandbox's own folder, where no path tells of the workspace or the cache.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use super::JobError;
use crate::language::toolchain::Toolchain;
use crate::sandbox::{Isolation, Sandbox};
use crate::store::{Digest, Folder, Store};

/// Folders that stay laid out for the jobs to come.
const KEPT: usize = 64;

/// A compiler, which cannot ask where a link leads, gets a link to a larger file instead of a copy.
const WORTH_LINKING: u64 = 16 << 20;

/// A stored folder, on disk until it is dropped.
pub struct Mount {
    pub path: PathBuf,
    /// Files in the store that links in it lead to.
    pub linked: Vec<PathBuf>,
}

impl Drop for Mount {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// A toolchain as programs see it.
pub struct Tools {
    pub executables: HashMap<String, String>,
    pub environment: Vec<(String, String)>,
    pub readable: Vec<PathBuf>,
}

type MountKey = (Arc<Folder>, bool);

#[derive(Default)]
pub struct Mounts {
    /// The most recently used comes first.
    folders: Mutex<VecDeque<(MountKey, Arc<Mount>)>>,
    toolchains: Mutex<HashMap<Digest, Arc<Tools>>>,
}

impl Mounts {
    pub fn folder(
        &self,
        folder: &Arc<Folder>,
        for_compiler: bool,
        sandbox: &Sandbox,
        store: &Store,
    ) -> Result<Arc<Mount>, JobError> {
        let key = (folder.clone(), for_compiler);
        let mut folders = self.folders.lock().unwrap();
        let mount =
            match folders.iter().position(|(mounted, _)| *mounted == key).and_then(|place| folders.remove(place)) {
                Some((_, mount)) => mount,
                None => Arc::new(lay_out(folder, for_compiler, sandbox, store)?),
            };
        folders.push_front((key, mount.clone()));
        folders.truncate(KEPT);
        Ok(mount)
    }

    pub fn tools(&self, toolchain: &Toolchain, sandbox: &Sandbox) -> Result<Arc<Tools>, JobError> {
        let mut toolchains = self.toolchains.lock().unwrap();
        if let Some(tools) = toolchains.get(&toolchain.identity) {
            return Ok(tools.clone());
        }
        let tools = Arc::new(present(toolchain, sandbox)?);
        toolchains.insert(toolchain.identity, tools.clone());
        Ok(tools)
    }
}

fn lay_out(folder: &Folder, for_compiler: bool, sandbox: &Sandbox, store: &Store) -> Result<Mount, JobError> {
    let mut mount = Mount { path: sandbox.new_folder()?, linked: Vec::new() };
    // Other users cannot follow a link into the store.
    let may_link = for_compiler && sandbox.isolation() != Isolation::Users;
    for (name, blob) in &folder.0 {
        let file = place_for(&mount.path, name)?;
        if may_link && blob.size > WORTH_LINKING {
            std::os::unix::fs::symlink(store.blob_path(blob), file)?;
            mount.linked.push(store.blob_path(blob));
        } else {
            store.extract(blob, &file)?;
        }
    }
    sandbox.share(&mount.path)?;
    Ok(mount)
}

/// The path of `name` in `folder`, with the folders on the way made.
pub fn place_for(folder: &Path, name: &str) -> io::Result<PathBuf> {
    if !Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_))) {
        return Err(io::Error::other(format!("the file name {name:?} leads out of its folder")));
    }
    if let Some((parents, _)) = name.rsplit_once('/') {
        fs::create_dir_all(folder.join(parents))?;
    }
    Ok(folder.join(name))
}

/// A toolchain inside the workspace, such as a venv, would give the workspace's path away, so programs get a copy.
/// So they do of one that their user cannot reach, as in root's home.
fn present(toolchain: &Toolchain, sandbox: &Sandbox) -> Result<Tools, JobError> {
    let mirror = sandbox.new_folder()?;
    let seen_as = |path: &Path| {
        let moved = sandbox.below_hidden(path).or_else(|| sandbox.below_closed(path));
        moved.map_or_else(|| path.to_owned(), |rest| mirror.join(rest))
    };
    let (mut readable, mut libraries) = (Vec::new(), Vec::new());
    for path in toolchain.tools.values().flat_map(|tool| &tool.read).chain(&toolchain.read) {
        let copy =
            |file: CopyFile| sandbox.readable_part(path).iter().try_for_each(|part| copy_tree(part, &seen_as, file));
        if sandbox.below_hidden(path).is_some() {
            copy(crate::sandbox::copy_relocated)?;
        } else if sandbox.below_closed(path).is_some() {
            copy(copy_with_time)?;
            // Its executables may look for their libraries at the old place.
            libraries.extend(Some(seen_as(path)).filter(|folder| folder.ends_with("lib") || folder.ends_with("lib64")));
        }
        readable.push(seen_as(path));
    }
    sandbox.share(&mirror)?;
    let text = |path: PathBuf| path.to_string_lossy().into_owned();
    let executables =
        toolchain.tools.iter().map(|(word, tool)| (word.clone(), text(seen_as(&tool.executable)))).collect();
    let folders = toolchain.tools.values().filter_map(|tool| Some(text(seen_as(tool.executable.parent()?))));
    let search_path = folders.chain(["/usr/local/bin:/usr/bin:/bin".to_owned()]).collect::<Vec<_>>().join(":");
    let own = toolchain
        .tools
        .values()
        .flat_map(|tool| &tool.environment)
        .map(|(name, value)| (name.clone(), text(seen_as(Path::new(value)))));
    let libraries: Vec<String> = libraries.into_iter().map(text).collect();
    let loader_path = (!libraries.is_empty()).then(|| ("LD_LIBRARY_PATH".to_owned(), libraries.join(":")));
    let environment = loader_path.into_iter().chain(own).chain([("PATH".to_owned(), search_path)]).collect();
    Ok(Tools { executables, environment, readable: sandbox.readable(readable.iter().map(PathBuf::as_path)) })
}

type CopyFile = fn(&Path, &Path) -> io::Result<()>;

/// Python uses bytecode only while its source keeps the same time.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    fs::File::open(to)?.set_modified(fs::metadata(from)?.modified()?)
}

fn copy_tree(top: &Path, seen_as: &impl Fn(&Path) -> PathBuf, copy_file: CopyFile) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(top).follow_root_links(false).into_iter().flatten() {
        let (from, to) = (entry.path(), seen_as(entry.path()));
        if entry.file_type().is_dir() || to.symlink_metadata().is_ok() {
            continue;
        }
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        if entry.file_type().is_symlink() {
            std::os::unix::fs::symlink(seen_as(&fs::read_link(from)?), to)?;
        } else if entry.file_type().is_file() {
            copy_file(from, &to)?;
        }
    }
    Ok(())
}
