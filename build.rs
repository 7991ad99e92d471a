//! Fingerprints the code that decides a job's outcome, so that one build of the judge never trusts what a different
//! build has cached.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

const DECIDING: [&str; 7] = ["compare", "executor", "job", "language/toolchain", "sandbox", "signature", "store"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in DECIDING {
        println!("cargo::rerun-if-changed=src/{folder}");
        for entry in walkdir::WalkDir::new(format!("src/{folder}")).sort_by_file_name() {
            let entry = entry.map_err(io::Error::other)?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=JUDGE_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}
