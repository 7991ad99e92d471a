//! Reads what a running program is using, from `/proc` and from its scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use rustix::process::Pid;

use super::users::{SHARED_FOLDERS, User};
use super::{MAX_FILES, MAX_THREADS, Pairing};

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
    /// For each process, its folder in `/proc` and its CPU time without that of its children.
    pub processes: Vec<(PathBuf, Duration)>,
}

impl Sample {
    /// `None` if the program is ending.
    pub fn take(leader: Pid, alone: bool) -> Option<Self> {
        let mut sample = Self::default();
        if alone {
            sample.add(PathBuf::from(format!("/proc/{}", leader.as_raw_pid())));
        } else {
            let in_group = |folder: &PathBuf| {
                let pid = folder.file_name().and_then(|name| name.to_str()?.parse().ok());
                pid.is_some_and(|pid| is_in_group(pid, leader))
            };
            let group: Vec<_> = entries(Path::new("/proc")).filter(in_group).take(MAX_THREADS as usize + 1).collect();
            // A program that forks without end must be stopped before it starves this very search.
            if group.len() as u64 > MAX_THREADS {
                return Some(Self { threads: group.len() as u64, ..sample });
            }
            group.into_iter().for_each(|folder| _ = sample.add(folder));
        }
        (!sample.processes.is_empty()).then_some(sample)
    }

    /// Of the program that this one follows, unless that has ended.
    pub fn of_leader(pairing: Pairing) -> Option<Self> {
        let Pairing::Follows { leader, processes, .. } = pairing else { return None };
        Self::take(Pid::from_raw(leader)?, !processes)
    }

    /// Counts a page once, however many of the processes share it after a fork. That is slow to find out.
    pub fn count_shared_pages_once(&mut self) {
        let saved = |folder: &PathBuf| {
            let totals = read(&folder.join("smaps_rollup"))?;
            Some(figure(&totals, "\nRss:").saturating_sub(figure(&totals, "\nPss:")))
        };
        let saved = ByteSize::kib(self.folders.iter().filter_map(saved).sum());
        self.memory = ByteSize(self.memory.as_u64().saturating_sub(saved.as_u64()));
    }

    pub fn threads(&self) -> impl Iterator<Item = PathBuf> {
        self.processes.iter().flat_map(|(process, _)| entries(&process.join("task")))
    }

    fn is_asleep(&self) -> bool {
        let sleeps = |thread: PathBuf| Some(read(&thread.join("stat"))?.rsplit_once(") ")?.1.starts_with('S'));
        let states: Vec<_> = self.threads().map(sleeps).collect();
        !states.is_empty() && states.iter().all(|sleeps| *sleeps == Some(true))
    }

    fn add(&mut self, process: PathBuf) -> Option<()> {
        let stat = read(&process.join("stat"))?;
        // The program chooses its own name, so fields are counted from the last bracket. See proc_pid_stat(5).
        let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11);
        let time = |fields: usize| {
            let ticks: u64 = times.clone().take(fields).filter_map(|field| field.parse::<u64>().ok()).sum();
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
        };
        self.cpu += time(4);
        self.processes.push((process.clone(), time(2)));

        // A main thread that has exited shows no memory, though the other threads go on using it.
        let others = std::iter::once_with(|| entries(&process.join("task"))).flatten();
        let (folder, status) = std::iter::once(process.clone()).chain(others).find_map(|folder| {
            let status = read(&folder.join("status")).filter(|status| status.contains("\nVmRSS:"))?;
            Some((folder, status))
        })?;
        let number = |key| figure(&status, key);
        self.memory += ByteSize::kib(number("\nVmRSS:") + number("\nVmSwap:") + number("\nVmPTE:"));
        self.stack = self.stack.max(ByteSize::kib(number("\nVmStk:")));
        self.threads += number("\nThreads:");
        self.folders.push(folder);
        Some(())
    }
}

pub fn is_in_group(pid: i32, leader: Pid) -> bool {
    // SAFETY: `getpgid` takes a number and returns one. Kernel threads give 0, which rustix rejects.
    pid > 0 && unsafe { libc::getpgid(pid) } == leader.as_raw_pid()
}

/// The number after a key in a file of `/proc`, or else 0.
fn figure(text: &str, key: &str) -> u64 {
    text.split_once(key).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok()).unwrap_or(0)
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
