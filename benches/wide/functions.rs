//! Function problems in each language. The function takes no time, so all that shows is the judge and its harness.

use crate::measure::Figures;
use crate::site::{LIMITS, Site, Tally, joined};
use crate::{Fallible, Workload};

pub const ENDS: &str = include_str!("programs/ends.c");

#[derive(Clone, Copy)]
pub struct Language {
    pub name: &'static str,
    extension: &'static str,
    source: &'static str,
    /// The most that its harness may add to read 100,000 integers.
    target_ms: f64,
}

pub const LANGUAGES: [Language; 7] = [
    Language { name: "c", extension: "c", source: ENDS, target_ms: 10.0 },
    Language { name: "cpp", extension: "cpp", source: include_str!("programs/ends.cpp"), target_ms: 10.0 },
    Language { name: "rust", extension: "rs", source: include_str!("programs/ends.rs"), target_ms: 10.0 },
    Language { name: "python", extension: "py", source: include_str!("programs/ends.py"), target_ms: 40.0 },
    Language { name: "javascript", extension: "js", source: include_str!("programs/ends.js"), target_ms: 40.0 },
    Language { name: "java", extension: "java", source: include_str!("programs/ends.java"), target_ms: 40.0 },
    Language {
        name: "java-list",
        extension: "java",
        source: include_str!("programs/ends_of_list.java"),
        target_ms: 40.0,
    },
];

pub fn all() -> Vec<Workload> {
    let both = |language: Language| {
        let name = |size| format!("function/{}/{size}", language.name);
        [
            Workload::new(name("tiny"), (8, "cases"), move |site, cases| language.time(site, &vec![5; cases])),
            Workload::new(name("large"), (100_000, "ints"), move |site, length| language.time(site, &[length; 4])),
        ]
    };
    LANGUAGES.into_iter().flat_map(both).collect()
}

/// The `problem.toml` of a problem that [`ENDS`] solves.
pub fn settings(longest: usize) -> String {
    let nums = format!("{{ name = 'nums', type = 'int[]', len = '1..={longest}', range = '-10^9..=10^9' }}");
    format!("{LIMITS}[function]\nname = 'ends'\nreturns = 'int'\nparams = [{nums}]\n")
}

pub fn add_case(site: &mut Site, name: &str, length: usize) -> Fallible<()> {
    let nums = site.numbers(length);
    site.case("ends", name, &format!("[{}]\n", joined(&nums, ",")), nums[0] ^ nums[length - 1])
}

impl Language {
    /// Builds the function on a sample, which is then not run again, and adds a case of each length.
    fn prepare(&self, site: &mut Site, lengths: &[usize]) -> Fallible<()> {
        site.write("problems/ends/problem.toml", &settings(1_000_000))?;
        site.write(&format!("submissions/ends/ends.{}", self.extension), self.source)?;
        add_case(site, "sample/0", 1)?;
        site.judge("run", Tally(1, 0))?;
        lengths.iter().enumerate().try_for_each(|(case, length)| add_case(site, &format!("secret/{case}"), *length))
    }

    fn time(&self, site: &mut Site, lengths: &[usize]) -> Fallible<Figures> {
        self.prepare(site, lengths)?;
        site.judge("run", Tally(1 + lengths.len(), 0))
    }

    /// Short and long cases take turns, so that a change in the machine's load meets both.
    pub fn harness_row(&self, site: &mut Site) -> Fallible<(String, Option<String>)> {
        self.prepare(site, &[1, 100_000].repeat(11))?;
        let (_, document) = site.run("run --jobs 1", 0)?;
        let cases = &document.submissions.first().ok_or("nothing was judged")?.cases;
        let [short, long] = [1, 2].map(|first| {
            let mut times: Vec<f64> = cases[first..].iter().step_by(2).map(|case| case.cpu_ms).collect();
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        let miss = (long - short > self.target_ms).then(|| format!("should add at most {} ms", self.target_ms));
        Ok((format!("{short:>7.1} {long:>7.1} {:>7.1}", long - short), miss))
    }
}
