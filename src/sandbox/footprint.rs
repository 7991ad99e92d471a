//! Keeps the helper's resident set small, since the kernel starts every program's peak memory from it.

use std::fs;
use std::ops::Range;

/// The kernel may map megabytes of a file at one fault, but never past the end of a mapping. So the code is cut into
/// mappings of this size, by giving every other one a different hint.
const PIECE: usize = 16 << 10;

/// More page faults than this since the last trim mean that code beyond the usual path has been mapped.
const USUAL_FAULTS: i64 = 4;

pub struct Footprint {
    /// Code, and the constants at the start of each file. Neither is ever written, unlike relocated data.
    unchanged: Vec<Range<usize>>,
    /// The count of page faults at the last call, unless that call trimmed.
    faults: Option<i64>,
    is_split: bool,
}

impl Footprint {
    pub fn new() -> Self {
        let mut unchanged = Vec::new();
        for line in fs::read_to_string("/proc/self/maps").unwrap_or_default().lines() {
            let mut addresses = line.split([' ', '-']).map_while(|text| usize::from_str_radix(text, 16).ok());
            if line.contains(" /") && (line.contains(" r-xp ") || line.contains(" r--p 00000000 ")) {
                unchanged.extend(addresses.next().zip(addresses.next()).map(|(start, end)| start..end));
            }
        }
        Self { unchanged, faults: Some(0), is_split: false }
    }

    /// Cuts the code into pieces, unless that is done. It takes some milliseconds.
    pub fn split(&mut self) {
        if std::mem::replace(&mut self.is_split, true) {
            return;
        }
        for range in &self.unchanged {
            for start in range.clone().step_by(2 * PIECE) {
                advise(start..range.end.min(start + PIECE), libc::MADV_RANDOM);
            }
        }
    }

    /// Drops the code that start-up, or an unusual job, has mapped. In a run of like jobs it does nothing.
    pub fn trim(&mut self) {
        self.split();
        let now = page_faults();
        if self.faults.replace(now).is_some_and(|before| now - before > USUAL_FAULTS) {
            self.faults = None;
            self.unchanged.iter().for_each(|range| advise(range.clone(), libc::MADV_DONTNEED));
            // This resets the recorded peak.
            let _ = fs::write("/proc/self/clear_refs", "5");
        }
    }
}

fn advise(range: Range<usize>, advice: libc::c_int) {
    // SAFETY: a hint changes no content, and the kernel maps dropped pages of a file again on their next use.
    unsafe { libc::madvise(range.start as *mut _, range.len(), advice) };
}

fn page_faults() -> i64 {
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and the call only fills it in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage.ru_minflt
    }
}
