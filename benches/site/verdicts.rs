//! From the POST to the verdict in the live stream, beside `judge run`. They take turns, each on a file never seen before.

use crate::course::{Course, request, solution};
use crate::{TARGET_MS, percentile, remark, timed};

pub fn time(course: &Course) -> bool {
    let (server, rounds) = (course.serve(&[]), (course.stored / 1000).clamp(5, 100) as u64);
    let (student, mut all_fine) = (course.student(&server, 0), true);
    println!("\nms to a verdict on 20 cases, {rounds} rounds\n{:10} {:^17} {:^17}", "", "judge run", "site");
    println!("{:10} {:>8} {:>8} {:>8} {:>8} {:>8}", "language", "median", "p90", "median", "p90", "added");
    for (language, file) in [("c", "p0.c"), ("python", "p0.py")] {
        let round = |round: u64| {
            course.workspace.write(file, solution(language, 2 * round + 1));
            let run = timed(|| course.finish(course.command(&["run", file])));
            let body = request(language, 2 * round + 2);
            (run, timed(|| assert_eq!(student.finished(&student.start("submissions", body))["verdict"], "AC")))
        };
        // The first round finds the toolchain and lays the problem out.
        round(0);
        let (run, site): (Vec<_>, Vec<_>) = (1..=rounds).map(round).unzip();
        let [run, run_90, site, site_90] =
            [(&run, 0.5), (&run, 0.9), (&site, 0.5), (&site, 0.9)].map(|(times, share)| percentile(times, share));
        let (added, is_fine) = (site - run, site - run <= TARGET_MS);
        println!("{language:10} {run:8.1} {run_90:8.1} {site:8.1} {site_90:8.1} {added:8.1}{}", remark(is_fine));
        all_fine &= is_fine;
    }
    assert!(server.stop().success());
    all_fine
}
