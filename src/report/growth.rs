//! What `judge bench` measured: for a person, and as JSON.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use bytesize::ByteSize;
use serde_json::{Value, json};

use super::page::{BAD, FAINT, Page, STRONG, WARNING, paint};
use super::plot::{Marks, plot};
use super::visible;
use super::words::{NO_SANDBOX, milliseconds, size, time_to};
use crate::authoring::growth::{Comparison, Estimate, Series};
use crate::verdict::Verdict;

/// The reference is `R`, and this many others have a letter before that.
pub const MOST_SOLUTIONS: usize = 16;

const COLOURS: [AnsiColor; 5] =
    [AnsiColor::Cyan, AnsiColor::Magenta, AnsiColor::Yellow, AnsiColor::Blue, AnsiColor::Red];

/// Small inputs differ by less than a millisecond.
fn time(time: Duration) -> String {
    time_to(1, time)
}

pub fn human(comparison: &Comparison, sandboxed: bool, width: usize) -> String {
    let mut others = ('A'..).zip(COLOURS.into_iter().cycle());
    let marked: Vec<(char, Style, &Series)> = (comparison.series.iter())
        .map(|series| {
            let own = if series.is_reference { None } else { others.next() };
            let (symbol, colour) = own.unwrap_or(('R', AnsiColor::Green));
            (symbol, colour.on_default().bold(), series)
        })
        .collect();
    let chart = |title: &str, points: fn(&Series) -> Vec<(f64, f64)>, label: fn(f64) -> String| {
        let marks = marked.iter().map(|&(symbol, style, series)| Marks { symbol, style, points: points(series) });
        format!("{}\n{}\n", paint(STRONG, title), plot(&marks.collect::<Vec<_>>(), width, label))
    };
    let mut text = table(comparison, &marked)
        + &chart("CPU time", Series::times, |seconds| time(Duration::from_secs_f64(seconds)));
    text += &chart("Memory", Series::memories, |bytes| size(ByteSize(bytes.round() as u64)));
    for &(symbol, style, series) in &marked {
        text += &format!("{}    {}\n", paint(style, symbol), visible(&series.path.to_string_lossy()));
        text += &summary(series, width);
    }
    if !comparison.series.iter().any(|series| series.is_reference) {
        text += &format!("{} the problem has no reference, so no answer was checked\n", paint(WARNING, "note:"));
    }
    if !sandboxed {
        text += &format!("{} {}\n", paint(WARNING.bold(), "warning:"), NO_SANDBOX);
    }
    text
}

fn table(comparison: &Comparison, marked: &[(char, Style, &Series)]) -> String {
    let heads: String = marked.iter().map(|(symbol, style, _)| paint(*style, format_args!("{symbol:>10}"))).collect();
    let mut text = format!("{}{heads}\n", paint(STRONG, format_args!("{:>8}{:>10}", "n", "elements")));
    for (size, elements) in &comparison.elements {
        text += &format!("{size:>8}{}", paint(FAINT, format_args!("{elements:>10}")));
        for (.., series) in marked {
            text += &match (series.costs.get(size), &series.stopped) {
                (Some(cost), _) => format!("{:>10}", time(cost.cpu)),
                (None, Some((at, ruling))) if at == size => paint(BAD, format_args!("{:>10}", ruling.verdict)),
                (None, _) => format!("{:>10}", "-"),
            };
        }
        text.push('\n');
    }
    text + "\n"
}

fn summary(series: &Series, width: usize) -> String {
    let mut page = Page::new(width);
    if !series.costs.is_empty() {
        let start = paint(FAINT, format_args!("(start-up {})", time(series.start_up())));
        page.line(&format!("time    {}  {start}", series.time_growth()));
        page.line(&format!("memory  {}", series.memory_growth()));
    }
    for (size, ruling) in series.failures() {
        let place = if ruling.verdict == Verdict::CompileError { String::new() } else { format!(" at n = {size}") };
        page.line(&paint(BAD, format_args!("{}{place}", ruling.verdict.words())));
        page.message(&ruling.message);
    }
    page.text
}

pub fn document(comparison: &Comparison, problem: &str, sandboxed: bool) -> Value {
    let growth = |estimate: Estimate| {
        let fits = if let Estimate::Fits(growths) = &estimate { growths.as_slice() } else { &[] };
        json!({"fits": fits.iter().map(ToString::to_string).collect::<Vec<_>>(), "message": estimate.to_string()})
    };
    let solutions = comparison.series.iter().map(|series| {
        let points = series.costs.iter().map(|(size, cost)| {
            let (cpu, memory) = (milliseconds(cost.cpu), cost.memory.as_u64().div_ceil(1024));
            json!({"n": size, "elements": comparison.elements[size], "cpu_ms": cpu, "memory_kib": memory})
        });
        let failures = series.failures().into_iter();
        let failures =
            failures.map(|(n, ruling)| json!({"n": n, "verdict": ruling.verdict, "message": ruling.message}));
        json!({
            "path": series.path.to_string_lossy(),
            "language": series.language,
            "reference": series.is_reference,
            "start_up_ms": milliseconds(series.start_up()),
            "time": growth(series.time_growth()),
            "memory": growth(series.memory_growth()),
            "failures": failures.collect::<Value>(),
            "points": points.collect::<Value>(),
        })
    });
    json!({"version": 1, "sandbox": sandboxed, "problem": problem, "solutions": solutions.collect::<Value>()})
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authoring::growth::Cost;
    use crate::build::Built;
    use crate::verdict::Ruling;

    #[test]
    fn plots_each_solution_beside_the_reference() {
        let sizes = (0..=10).map(|step| 1_usize << step);
        let series = |path: &str, power: u32, stop: usize| {
            let mut series = Series::new(path, "c", power == 1, Built::Rejected(String::new()));
            let cost = |n: u64| Cost {
                cpu: Duration::from_micros(1000 + 20 * n.pow(power)),
                memory: ByteSize::kib(1024 + n.pow(power) / 4),
            };
            series.costs = sizes.clone().filter(|n| *n < stop).map(|n| (n, cost(n as u64))).collect();
            series.stopped = (power > 1).then(|| (stop, Ruling::new(Verdict::TimeLimit, "took too long")));
            series
        };
        let comparison = Comparison {
            series: vec![series("reference.c", 1, usize::MAX), series("slow\x1b.c", 2, 512)],
            elements: sizes.clone().map(|n| (n, n as u64 + 2)).collect(),
        };
        let text = anstream::adapter::strip_str(&human(&comparison, true, 60)).to_string();
        snapbox::assert_data_eq!(text, snapbox::file!["snapshots/growth.txt"].raw());
    }
}
