//! The judge's own memory under a huge output, and under very many cases.

use std::fs::File;
use std::io::Write;

use bytesize::ByteSize;
use judge::internals::{KINDS, ReportKind as Kind};

use crate::classes::{hand_in, with_reports};
use crate::measure::Figures;
use crate::site::{LIMITS, NOISY, SUM, Site, Tally};
use crate::{Fallible, Workload};

/// Starting a process for each of 100,000 cases takes a minute. So only `memory/distinct` does, and elsewhere all but
/// this many results come from the cache.
const DISTINCT: usize = 100;

pub fn all() -> Vec<Workload> {
    let within = |megabytes, workload| Workload { memory_target: Some(ByteSize::mb(megabytes)), ..workload };
    let mut all = Vec::new();
    for tool in [None, Some("checker"), Some("interactor")] {
        let name = format!("memory/output/{}", tool.unwrap_or("compared"));
        all.push(within(100, Workload::new(name, (100, "MB"), move |site, size| flood(site, size, tool))));
    }
    let mut add = |name: &str, trial: fn(&mut Site, usize) -> Fallible<Figures>| {
        all.push(within(300, Workload::new(format!("memory/{name}"), (10_000, "cases"), trial)));
    };
    add("problem/passing", |site, cases| one_problem(site, SUM, DISTINCT, Tally(cases, 0)));
    add("problem/failing", |site, cases| one_problem(site, NOISY, DISTINCT, Tally(0, cases)));
    add("class/passing", |site, cases| class(site, SUM, Tally(cases, 0)));
    add("class/failing", |site, cases| class(site, NOISY, Tally(0, cases)));
    add("distinct", |site, cases| one_problem(site, NOISY, cases, Tally(0, cases)));
    all
}

fn flood(site: &mut Site, megabytes: usize, tool: Option<&str>) -> Fallible<Figures> {
    let line = format!("{}\n", site.random.between(100_000_000, 999_999_999));
    site.write("problems/flood/problem.toml", LIMITS)?;
    site.write("problems/flood/tests/0.in", &format!("{megabytes} {line}"))?;
    site.write("submissions/flood/flood.c", include_str!("programs/flood.c"))?;
    let (mut answer, megabyte) = (File::create(site.path("problems/flood/tests/0.ans"))?, line.repeat(100_000));
    match tool {
        Some(tool) => site.write(&format!("problems/flood/{tool}.c"), include_str!("programs/meter.c"))?,
        None => (0..megabytes).try_for_each(|_| answer.write_all(megabyte.as_bytes()))?,
    }
    site.judge("run", Tally(1, 0))
}

/// One submission, with every report that `run` writes.
fn one_problem(site: &mut Site, program: &str, distinct: usize, wanted: Tally) -> Fallible<Figures> {
    site.sum_problem("sum", wanted.0 + wanted.1, distinct)?;
    let program = site.salted(program);
    site.write("submissions/sum/sum.c", &program)?;
    with_reports(site, "run --all", &kinds(|kind| !kind.needs_class), wanted)
}

/// Students with 20 cases each, and every report that a class can have.
fn class(site: &mut Site, program: &str, wanted: Tally) -> Fallible<Figures> {
    site.sum_problem("sum", 20, 20)?;
    hand_in(site, (wanted.0 + wanted.1) / 20, &[program; DISTINCT / 20])?;
    with_reports(site, "grade class", &kinds(|kind| kind.name != "gradescope"), wanted)
}

/// JSON is on stdout already.
fn kinds(is_wanted: fn(&Kind) -> bool) -> Vec<&'static Kind> {
    KINDS.iter().filter(|kind| kind.name != "json" && is_wanted(kind)).collect()
}
