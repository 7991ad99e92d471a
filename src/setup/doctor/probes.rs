//! The small programs with which `judge doctor` proves the sandbox. The judge's own binary plays each of them, so
//! that they need no toolchain. Each touches only the file that it is given, and stops by itself.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::ValueEnum;

pub const PROBE_FLAG: &str = "probe";

/// How long a probe that waits to be stopped goes on.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Probe {
    UseScratch,
    Read,
    Write,
    Chmod,
    Socket,
    Process,
    Spin,
    Sleep,
    Allocate,
    FillDisk,
}

impl Probe {
    /// Tries what the probe is named for.
    pub fn play(self, file: &Path) -> io::Result<()> {
        match self {
            Self::UseScratch => std::fs::write("note", "text"),
            Self::Read => std::fs::read(file).map(drop),
            Self::Write => std::fs::write(file, "changed"),
            Self::Chmod => std::fs::set_permissions(file, std::fs::metadata(file)?.permissions()),
            Self::Socket => std::os::unix::net::UnixDatagram::unbound().map(drop),
            Self::Process => std::process::Command::new(std::env::current_exe()?).arg("--version").output().map(drop),
            Self::FillDisk => std::fs::write("large", vec![1; 4 << 20]),
            Self::Spin => {
                let started = Instant::now();
                while started.elapsed() < PATIENCE {}
                Ok(())
            }
            Self::Sleep | Self::Allocate => {
                let _held = black_box(vec![1_u8; if self == Self::Allocate { 128 << 20 } else { 0 }]);
                std::thread::sleep(PATIENCE);
                Ok(())
            }
        }
    }
}
