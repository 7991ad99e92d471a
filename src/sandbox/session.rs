//! The sandbox as one judge sees it: a private folder, the paths to keep from programs, and slots on demand.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::fs::StatVfsMountFlags;

use super::protocol::Setup;
use super::{SandboxError, Slot, filesystem, interrupt, landlock_abi};

pub struct Sandbox {
    folder: PathBuf,
    landlock_abi: Option<i32>,
    hidden: Vec<PathBuf>,
    folders_made: AtomicUsize,
}

impl Sandbox {
    /// Programs can read nothing under a `hidden` path, and see none of those paths in their own.
    ///
    /// Unless it is `confined`, the sandbox only measures and limits.
    pub fn open(confined: bool, hidden: &[PathBuf]) -> Result<Self, SandboxError> {
        let landlock_abi = confined.then(|| landlock_abi().ok_or(SandboxError::NoLandlock)).transpose()?;
        let hidden: Vec<PathBuf> = hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { folder: make_folder(&hidden)?, landlock_abi, hidden, folders_made: 0.into() })
    }

    pub fn slot(&self) -> Result<Slot, SandboxError> {
        Slot::start(&Setup {
            session: self.folder.clone(),
            scratch: self.new_folder()?,
            landlock_abi: self.landlock_abi,
        })
    }

    /// An empty folder that goes away with the sandbox, even if the judge is killed.
    pub fn new_folder(&self) -> Result<PathBuf, SandboxError> {
        let folder = self.folder.join(self.folders_made.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&folder).map_err(|cause| SandboxError::NoScratch(format!("{}: {cause}", folder.display())))?;
        Ok(folder)
    }

    pub fn landlock_abi(&self) -> Option<i32> {
        self.landlock_abi
    }

    /// If a program that saw this path would learn where something hidden is, the part of the path below that.
    pub fn below_hidden<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        // A workspace as high up as `/usr` or the home folder is no secret.
        let well_known: Vec<PathBuf> = filesystem::system_paths().map(Path::to_owned).chain(dirs::home_dir()).collect();
        let secrets = self.hidden.iter().filter(|hidden| !well_known.iter().any(|known| known.starts_with(hidden)));
        secrets.filter_map(|hidden| path.strip_prefix(hidden).ok()).max_by_key(|rest| rest.as_os_str().len())
    }

    /// Paths that together cover `path`, less anything hidden that lies in it.
    pub fn readable_part(&self, path: &Path) -> Vec<PathBuf> {
        let mut covering = Vec::new();
        filesystem::grant_around(path, &self.hidden, &mut covering);
        covering
    }

    /// What to grant for the system's libraries and `wanted`.
    pub fn readable<'a>(&self, wanted: impl IntoIterator<Item = &'a Path>) -> Vec<PathBuf> {
        let system = filesystem::system_paths().map(Path::canonicalize);
        let mut real: Vec<PathBuf> = wanted.into_iter().map(Path::canonicalize).chain(system).flatten().collect();
        real.sort();
        real.dedup_by(|inner, outer| {
            inner.starts_with(&outer) && !self.hidden.iter().any(|hidden| hidden.starts_with(&outer))
        });
        real.iter().flat_map(|path| self.readable_part(path)).collect()
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        remove(&self.folder);
        interrupt::forget_folder(&self.folder);
    }
}

/// Removes a session's folder, which others may be removing or still writing in.
pub fn remove(folder: &Path) {
    for _ in 0..5 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            break;
        }
    }
}

/// Makes the session's folder in the first usual place that allows executables and gives no hidden path away.
fn make_folder(hidden: &[PathBuf]) -> Result<PathBuf, SandboxError> {
    let usual = [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into(), "/dev/shm".into()];
    let runs_programs = |place: &PathBuf| {
        rustix::fs::statvfs(place).is_ok_and(|mount| !mount.f_flag.contains(StatVfsMountFlags::NOEXEC))
    };
    let mut places: Vec<PathBuf> =
        usual.iter().filter_map(|place| place.canonicalize().ok()).filter(runs_programs).collect();
    places.retain(|place| !filesystem::system_paths().any(|granted| place.starts_with(granted)));
    places.sort_by_key(|place| hidden.iter().any(|path| place.starts_with(path)));
    let mut cause = "none of the usual places will do".to_owned();
    for place in places {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        match interrupt::track_folder(|| {
            Ok(tempfile::Builder::new().prefix("judge-").permissions(private).tempdir_in(&place)?.keep())
        }) {
            Ok(folder) => return Ok(folder),
            Err(error) => cause = error.to_string(),
        }
    }
    Err(SandboxError::NoScratch(cause))
}
