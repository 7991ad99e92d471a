//! Problems with a checker or an interactor.

use crate::measure::Figures;
use crate::site::{LIMITS, SUM, Site, Tally};
use crate::{Fallible, Workload};

pub fn all() -> Vec<Workload> {
    vec![
        Workload::new("checker", (100, "cases"), checked),
        Workload::new("interactive/cases", (30, "cases"), |site, cases| interactive(site, cases, 20)),
        Workload::new("interactive/trips", (10_000, "trips"), |site, trips| interactive(site, 1, trips)),
    ]
}

fn checked(site: &mut Site, cases: usize) -> Fallible<Figures> {
    site.write("problems/sum/checker.c", include_str!("programs/checker.c"))?;
    site.write("submissions/sum/sum.c", SUM)?;
    site.sum_problem("sum", 1, 1)?;
    site.judge("run", Tally(1, 0))?;
    site.sum_problem("sum", cases, cases)?;
    site.judge("run", Tally(cases, 0))
}

fn interactive(site: &mut Site, cases: usize, trips: usize) -> Fallible<Figures> {
    site.write("problems/double/problem.toml", LIMITS)?;
    site.write("problems/double/interactor.c", include_str!("programs/asker.c"))?;
    site.write("submissions/double/doubler.c", include_str!("programs/doubler.c"))?;
    site.write("problems/double/tests/0.in", "1 1\n")?;
    site.judge("run", Tally(1, 0))?;
    for case in 0..cases {
        let first = site.random.between(0, 1 << 40);
        site.write(&format!("problems/double/tests/{case}.in"), &format!("{trips} {first}\n"))?;
    }
    site.judge("run", Tally(cases, 0))
}
