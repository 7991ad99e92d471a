//! Reads what a running program is using, from `/proc` and from its scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::Pid;

use super::users::{SHARED_FOLDERS, User};
use super::{MAX_FILES, Pairing};

/// The use of all the processes in a job at one moment.
#[derive(Debug, Default)]
pub struct Sample {
    pub cpu: Duration,
    /// Resident pages, swapped pages and page tables.
    pub memory: ByteSize,
    pub stack: ByteSize,
    pub threads: u64,
    /// For each process, the `/proc` folder of a thread that is alive.
    pub folders: Vec<PathBuf>,
    processes: Vec<PathBuf>,
}

impl Sample {
    /// `None` if the program is ending.
    pub fn take(leader: Pid, alone: bool) -> Option<Self> {
        let mut sample = Self::default();
        if alone {
            sample.add(PathBuf::from(format!("/proc/{}", leader.as_raw_pid())));
        } else {
            let in_group = |folder: &PathBuf| {
                let pid = folder.file_name().and_then(|name| Pid::from_raw(name.to_str()?.parse().ok()?));
                // SAFETY: `getpgid` takes a number and returns one. Kernel threads give 0, which rustix rejects.
                pid.is_some_and(|pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == leader.as_raw_pid())
            };
            entries(Path::new("/proc")).filter(in_group).for_each(|folder| _ = sample.add(folder));
        }
        (!sample.processes.is_empty()).then_some(sample)
    }

    /// Of the program that this one follows, unless that has ended.
    pub fn of_leader(pairing: Pairing) -> Option<Self> {
        let Pairing::Follows { leader, processes, .. } = pairing else { return None };
        Self::take(Pid::from_raw(leader)?, !processes)
    }

    pub fn threads(&self) -> impl Iterator<Item = PathBuf> {
        self.processes.iter().flat_map(|process| entries(&process.join("task")))
    }

    fn is_asleep(&self) -> bool {
        let sleeps = |thread: PathBuf| Some(read(&thread.join("stat"))?.rsplit_once(") ")?.1.starts_with('S'));
        let states: Vec<_> = self.threads().map(sleeps).collect();
        !states.is_empty() && states.iter().all(|sleeps| *sleeps == Some(true))
    }

    fn add(&mut self, process: PathBuf) -> Option<()> {
        let stat = read(&process.join("stat"))?;
        // The program chooses its own name, so fields are counted from the last bracket. See proc_pid_stat(5).
        let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11);
        let ticks: u64 = fields.take(4).filter_map(|field| field.parse::<u64>().ok()).sum();
        self.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        self.processes.push(process.clone());

        // A main thread that has exited shows no memory, though the other threads go on using it.
        let others = std::iter::once_with(|| entries(&process.join("task"))).flatten();
        let (folder, status) = std::iter::once(process.clone()).chain(others).find_map(|folder| {
            let status = read(&folder.join("status")).filter(|status| status.contains("\nVmRSS:"))?;
            Some((folder, status))
        })?;
        let number = |key: &str| {
            let value = status.split_once(key).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            value.unwrap_or(0_u64)
        };
        self.memory += ByteSize::kib(number("\nVmRSS:") + number("\nVmSwap:") + number("\nVmPTE:"));
        self.stack = self.stack.max(ByteSize::kib(number("\nVmStk:")));
        self.threads += number("\nThreads:");
        self.folders.push(folder);
        Some(())
    }
}

/// The longest that any one thread has stood ready with no processor free. Zero where the kernel does not count it.
pub fn starvation(sample: &Sample) -> Duration {
    let waited = |thread: PathBuf| read(&thread.join("schedstat"))?.split_whitespace().nth(1)?.parse().ok();
    Duration::from_nanos(sample.threads().take(64).filter_map(waited).max().unwrap_or(0))
}

/// Whether the leader of a pair lives, and each of its threads waits for something, such as input.
pub fn leader_is_asleep(pairing: Pairing) -> bool {
    Sample::of_leader(pairing).is_some_and(|sample| sample.is_asleep())
}

/// How often a program has been off the processor, if only input from a pipe can wake it: it has one thread, which is
/// blocked in that read, and no handler for a timer. While this stays the same, it has not woken.
pub fn waits_for_input(sample: &Sample) -> Option<String> {
    let thread = sample.folders.first().filter(|_| sample.threads == 1)?;
    let status = read(&thread.join("status"))?;
    let handled = u64::from_str_radix(status.split_once("\nSigCgt:")?.1.split_whitespace().next()?, 16).ok()?;
    let is_stuck = handled & 1 << (libc::SIGALRM - 1) == 0 && read(&thread.join("wchan"))?.ends_with("pipe_read");
    Some(status.split_once("\nvoluntary_ctxt_switches:")?.1.into()).filter(|_| is_stuck && sample.is_asleep())
}

/// What a program keeps on disk.
#[derive(Debug, Default)]
pub struct Scratch {
    pub size: ByteSize,
    pub files: u64,
}

impl Scratch {
    /// Measures the working folder, and the deleted files that these threads still hold open.
    ///
    /// A program that runs as another `user` can also write in the machine's shared folders, and that counts too.
    pub fn measure(threads: &[PathBuf], user: Option<User>) -> Self {
        let mut scratch = Self::default();
        let mut sizes = BTreeMap::new();
        let mut folders = vec![PathBuf::from(".")];
        for stray in user.iter().flat_map(|user| user.strays()) {
            scratch.files += 1;
            match stray.symlink_metadata() {
                Ok(facts) if facts.is_dir() => folders.push(stray),
                Ok(facts) => _ = sizes.insert(identity(&facts), facts.len()),
                Err(_) => {}
            }
        }
        while let Some(folder) = folders.pop() {
            let listing = match fs::read_dir(&folder) {
                Ok(listing) => listing,
                // Nested so deep that it has no usable path: it could hold anything.
                Err(cause) if cause.kind() == std::io::ErrorKind::InvalidFilename => {
                    return Self { files: u64::MAX, ..scratch };
                }
                Err(_) => continue,
            };
            for entry in listing.flatten() {
                scratch.files += 1;
                match entry.metadata() {
                    _ if scratch.files > MAX_FILES => return scratch,
                    Ok(facts) if facts.is_dir() => folders.push(entry.path()),
                    Ok(facts) => _ = sizes.insert(identity(&facts), facts.len()),
                    Err(_) => {}
                }
            }
        }
        let open = user.map_or_else(|| open_files(threads, None), |id| id.looking(|| open_files(threads, user)));
        sizes.extend(open.iter().map(|facts| (identity(facts), facts.len())));
        Self { size: ByteSize(sizes.values().fold(0, |sum, size| size.saturating_add(sum))), ..scratch }
    }
}

/// The files of their own that these threads hold open.
fn open_files(threads: &[PathBuf], user: Option<User>) -> Vec<fs::Metadata> {
    let mut links = threads.iter().flat_map(|thread| entries(&thread.join("fd"))).peekable();
    let Some(here) = links.peek().and_then(|_| std::env::current_dir().ok()) else { return Vec::new() };
    let own = |link: PathBuf| {
        let target = fs::read_link(&link).ok()?;
        let is_shared = user.is_some() && SHARED_FOLDERS.iter().any(|folder| target.starts_with(folder));
        let facts = (is_shared || target.starts_with(&here)).then(|| fs::metadata(link).ok())??;
        (facts.is_file() && user.is_none_or(|User(id)| facts.uid() == id)).then_some(facts)
    };
    links.filter_map(own).collect()
}

fn identity(file: &fs::Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A program's name need not be UTF-8, and must not make its figures unreadable.
fn read(path: &Path) -> Option<String> {
    fs::read(path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
