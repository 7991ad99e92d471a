//! `grade`, and each kind of report.

use judge::internals::{Form, KINDS, ReportKind as Kind};

use crate::measure::Figures;
use crate::site::{NOISY, SUM, Site, Tally};
use crate::{Fallible, Workload};

const CASES: usize = 20;

pub fn all() -> Vec<Workload> {
    let grade = Workload::new("grade", (10, "students"), |site, students| {
        site.sum_problem("sum", CASES, CASES)?;
        hand_in(site, students, &[SUM, NOISY].repeat(students / 2))?;
        site.judge("grade class", Tally(students / 2 * CASES, students / 2 * CASES))
    });
    let report = |kind: &'static Kind| {
        let name = format!("report/{}", kind.name);
        match kind.name {
            "gradescope" => Workload::new(name, (1000, "cases"), move |site, cases| report(site, kind, 1, cases)),
            _ => Workload::new(name, (100, "students"), move |site, students| report(site, kind, students, CASES)),
        }
    };
    [grade].into_iter().chain(KINDS.iter().map(report)).collect()
}

/// The students take these programs in turn.
pub fn hand_in(site: &mut Site, students: usize, programs: &[&str]) -> Fallible<()> {
    let programs: Vec<String> = programs.iter().map(|program| site.salted(program)).collect();
    let mut hand_ins = programs.iter().cycle().take(students).enumerate();
    hand_ins.try_for_each(|(student, program)| site.write(&format!("class/student-{student}/sum.c"), program))
}

/// Runs the command with these reports, and checks that each was written.
pub fn with_reports(site: &Site, words: &str, kinds: &[&Kind], wanted: Tally) -> Fallible<Figures> {
    let flags: String = kinds.iter().map(|Kind { name, .. }| format!(" --report {name}=reports/{name}")).collect();
    let figures = site.judge(&format!("{words}{flags}"), wanted)?;
    for Kind { name, form, .. } in kinds {
        let path = site.path(&format!("reports/{name}"));
        let size = if let Form::Folder(_) = form { path.read_dir()?.count() as u64 } else { path.metadata()?.len() };
        if size == 0 {
            return Err(format!("the {name} report is empty").into());
        }
    }
    Ok(figures)
}

/// Every other student fails every case. Few runs differ, so the time is that of reading results and writing the report.
fn report(site: &mut Site, kind: &Kind, students: usize, cases: usize) -> Fallible<Figures> {
    site.sum_problem("sum", cases, CASES)?;
    hand_in(site, students, &[NOISY, SUM])?;
    with_reports(site, "grade class", &[kind], Tally(students / 2 * cases, students.div_ceil(2) * cases))
}
