//! Times every kind of work that the judge does, at a usual size and at ten times it.
//!
//! `cargo bench --bench wide -- [FILTER...]` runs the workloads whose names contain a filter. `WIDE_JUDGE` names another
//! binary to time, and `WIDE_SEED` repeats a run's inputs. It fails on a wrong verdict or a figure over its target.

mod authoring;
mod classes;
mod functions;
mod limits;
mod measure;
mod site;
mod tools;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bytesize::ByteSize;
use judge::internals::Random;

use measure::Figures;
use site::Site;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Sets up work of some size, has the judge do it, and checks the verdicts.
type Trial = Box<dyn Fn(&mut Site, usize) -> Fallible<Figures>>;

const FACTOR: usize = 10;

/// A ratio up to this is put down to noise and to the processor's caches.
const WORST_RATIO: f64 = 15.0;

struct Workload {
    name: String,
    size: usize,
    /// What the size counts.
    unit: &'static str,
    memory_target: Option<ByteSize>,
    trial: Trial,
}

impl Workload {
    fn new(
        name: impl Into<String>,
        (size, unit): (usize, &'static str),
        trial: impl Fn(&mut Site, usize) -> Fallible<Figures> + 'static,
    ) -> Self {
        Self { name: name.into(), size, unit, memory_target: None, trial: Box::new(trial) }
    }

    /// Its cells in the table, and the target that it missed, if any.
    fn row(&self, new_site: &dyn Fn(usize) -> Fallible<Site>) -> Fallible<(String, Option<String>)> {
        let at = |size| (self.trial)(&mut new_site(size)?, size);
        let (usual, large) = (at(self.size)?, at(self.size * FACTOR)?);
        let pair = |figure: fn(&Figures) -> f64, digits: usize| {
            let (usual, large) = (figure(&usual), figure(&large));
            (format!("{usual:>7.digits$} {large:>7.digits$} {:>5.1}", large / usual), large / usual)
        };
        let (wall, _) = pair(|figures| figures.wall.as_secs_f64(), 2);
        let (cpu, cpu_ratio) = pair(|figures| figures.cpu.as_secs_f64(), 2);
        let (memory, memory_ratio) = pair(|figures| figures.memory.as_mb(), 0);
        let size = format!("{} {}", self.size, self.unit);
        let cells = format!("{size:<16} {wall} {cpu} {:>7.2} {memory}", large.own_cpu.as_secs_f64());
        let too_large = self.memory_target.filter(|target| large.memory >= *target);
        let too_steep = (cpu_ratio.max(memory_ratio) > WORST_RATIO).then(|| "grows faster than its work".to_owned());
        Ok((cells, too_large.map(|target| format!("should be under {}", target.display().si())).or(too_steep)))
    }
}

fn main() -> Fallible<ExitCode> {
    let filters: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let judge = std::env::var_os("WIDE_JUDGE").map_or(env!("CARGO_BIN_EXE_judge").into(), PathBuf::from);
    let judge = judge.canonicalize().map_err(|cause| format!("cannot find {}: {cause}", judge.display()))?;
    let seed = std::env::var("WIDE_SEED").map_or_else(|_| Ok(RandomState::new().hash_one(())), |seed| seed.parse())?;
    let cache = tempfile::tempdir()?;
    println!("{}, WIDE_SEED={seed}", judge.display());

    let mut workloads = Vec::from_iter(
        [functions::all(), tools::all(), authoring::all(), classes::all(), limits::all()].into_iter().flatten(),
    );
    workloads.retain(|workload| is_wanted(&workload.name));
    let mut harnesses =
        Vec::from(functions::LANGUAGES.map(|language| (format!("harness/{}", language.name), language)));
    harnesses.retain(|(name, _)| is_wanted(name));
    if workloads.is_empty() && harnesses.is_empty() {
        return Err(format!("no workload's name contains any of {filters:?}").into());
    }

    let mut all_fine = true;
    if !workloads.is_empty() {
        println!("\n{:45} {:^21} {:^29} {:^21}", "", "wall s", "CPU s, with children", "own peak MB");
        let sizes = format!("{:>7} {:>7} {:>5}", "usual", "10x", "ratio");
        println!("{:28} {:16} {sizes} {sizes} {:>7} {sizes}", "workload", "usual size", "own 10x");
    }
    for workload in &workloads {
        let new_site = |size| site_for(&judge, cache.path(), seed, &format!("{} {size}", workload.name));
        all_fine &= print_row(&workload.name, workload.row(&new_site));
    }
    if !harnesses.is_empty() {
        println!("\nmedian CPU ms of a case\n{:28} {:>7} {:>7} {:>7}", "integers read", 1, 100_000, "added");
    }
    for (name, language) in &harnesses {
        let row = site_for(&judge, cache.path(), seed, name).and_then(|mut site| language.harness_row(&mut site));
        all_fine &= print_row(name, row);
    }
    Ok(if all_fine { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each trial has a stream of its own, so that a filter does not change its inputs.
fn site_for(judge: &Path, cache: &Path, seed: u64, trial: &str) -> Fallible<Site> {
    let seed = trial.bytes().fold(seed, |seed, byte| Random::new(seed ^ u64::from(byte)).seed());
    Site::new(judge, cache, Random::new(seed))
}

/// Says whether the row is fine.
fn print_row(name: &str, row: Fallible<(String, Option<String>)>) -> bool {
    match &row {
        Ok((cells, None)) => println!("{name:28} {cells}"),
        Ok((cells, Some(miss))) => println!("{name:28} {cells}  MISSED: {miss}"),
        Err(cause) => println!("{name:28} FAILED: {cause}"),
    }
    matches!(row, Ok((_, None)))
}
