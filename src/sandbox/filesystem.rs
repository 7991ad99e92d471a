//! What a program may touch in the file system, as a Landlock ruleset.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope,
};

/// Caps the Landlock version in use, to see how an older kernel behaves. 0 stands for none.
pub const ABI_VARIABLE: &str = "JUDGE_LANDLOCK_ABI";

/// The newest version whose rights we use. Later ones guard sockets, which seccomp denies outright.
const NEWEST_USED: i32 = 6;

/// Programs, libraries and headers. Not all of `/usr`, since containers keep projects in `/usr/src`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/libexec",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/sys/devices/system/cpu",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];

/// The Landlock version that the kernel offers, if any.
pub fn landlock_abi() -> Option<i32> {
    const LANDLOCK_CREATE_RULESET_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let offered =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, LANDLOCK_CREATE_RULESET_VERSION) };
    let cap = std::env::var(ABI_VARIABLE).ok().and_then(|text| text.parse().ok()).unwrap_or(i32::MAX);
    Some(cap.min(offered as i32)).filter(|abi| *abi > 0)
}

pub fn system_paths() -> impl Iterator<Item = &'static Path> {
    SYSTEM.iter().map(Path::new)
}

/// Adds paths that together cover `granted`, less every `hidden` path in it.
///
/// Landlock has no rule that denies, so a folder with something hidden in it is granted entry by entry.
pub fn grant_around(granted: &Path, hidden: &[PathBuf], paths: &mut Vec<PathBuf>) {
    if hidden.iter().any(|path| path == granted) {
        return;
    }
    if !hidden.iter().any(|path| path.starts_with(granted)) {
        return paths.push(granted.to_owned());
    }
    for entry in fs::read_dir(granted).into_iter().flatten().flatten() {
        // A rule on a link would land on its target, wherever that is.
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            grant_around(&entry.path(), hidden, paths);
        }
    }
}

/// A ruleset that allows reading `readable`, writing in `scratch` and to `/dev/null`, and nothing else.
pub fn ruleset(abi: i32, readable: &[PathBuf], scratch: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let abi = ABI::from(abi.min(NEWEST_USED));
    // The default, best effort, would drop a rule in silence.
    let mut ruleset =
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(AccessFs::from_all(abi))?;
    if abi >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let mut ruleset = ruleset.create()?;
    let devices = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock | AccessFs::IoctlDev;
    let write = AccessFs::from_all(abi) & !devices;
    let reads = readable.iter().map(|path| (path.as_path(), AccessFs::from_read(abi)));
    for (path, access) in reads.chain([(scratch, write), (Path::new("/dev/null"), write)]) {
        // A path that is not there needs no rule.
        let Ok(opened) = PathFd::new(path) else { continue };
        // A program's own terminal is also its `/dev/stdout`.
        let access = if path.parent() == Some(Path::new(super::terminal::FOLDER)) { write } else { access };
        let access = if path.is_dir() { access } else { access & AccessFs::from_file(abi) };
        ruleset = ruleset.add_rule(PathBeneath::new(opened, access))?;
    }
    Ok(ruleset.into())
}
