//! A setter's commands: `gen`, `stress` and `verify`.

use crate::functions::{self, ENDS};
use crate::measure::Figures;
use crate::site::{LIMITS, NOISY, SUM, Site, Tally};
use crate::{Fallible, Workload};

const DESCRIBED: &str = "[input]\nvalues = [
    { name = 'n', type = 'int', range = '1..=1000' },
    { name = 'a', type = 'int[]', len = 'n', range = '-10^9..=10^9' },
]\n";

pub fn all() -> Vec<Workload> {
    let plan = |cases: usize, each: usize| format!("cases = {cases}\ncandidates = {}\n", cases * each);
    vec![
        Workload::new("gen/function", (124, "cases"), move |site, cases| {
            generate(site, &functions::settings(1000), ENDS, &plan(cases, 24), cases)
        }),
        Workload::new("gen/stdio", (30, "cases"), move |site, cases| {
            generate(site, &[LIMITS, DESCRIBED].concat(), SUM, &plan(cases, 10), cases)
        }),
        Workload::new("gen/large", (100_000, "ints"), |site, longest| {
            generate(site, &functions::settings(longest), ENDS, "", 124)
        }),
        Workload::new("stress/function", (5000, "inputs"), |site, inputs| {
            function_problem(site, 100_000)?;
            search(site, "ends", ENDS, inputs)
        }),
        Workload::new("stress/stdio", (200, "inputs"), |site, inputs| {
            sum_problem(site, "sum", 1)?;
            search(site, "sum", SUM, inputs)
        }),
        Workload::new("stress/shrink", (10_000, "ints"), shrink),
        Workload::new("verify/cases", (100, "cases"), |site, cases| verify(site, 1, cases)),
        Workload::new("verify/problems", (2, "problems"), |site, problems| verify(site, problems, 20)),
    ]
}

fn generate(site: &mut Site, settings: &str, reference: &str, plan: &str, least: usize) -> Fallible<Figures> {
    let seed = site.random.between(0, i64::MAX);
    site.write("problems/made/problem.toml", &format!("{settings}[generate]\nseed = {seed}\n{plan}"))?;
    site.write("problems/made/reference.c", reference)?;
    let (figures, _) = site.run("gen", 0)?;
    let cases = std::fs::read_dir(site.path("problems/made/tests/secret"))?.count() / 2;
    if cases < least {
        return Err(format!("only {cases} cases were made").into());
    }
    site.judge("run problems/made/reference.c", Tally(cases, 0))?;
    Ok(figures)
}

fn function_problem(site: &mut Site, longest: usize) -> Fallible<()> {
    site.write("problems/ends/problem.toml", &functions::settings(longest))?;
    site.write("problems/ends/reference.c", ENDS)?;
    functions::add_case(site, "sample/0", 1)
}

fn sum_problem(site: &mut Site, id: &str, cases: usize) -> Fallible<()> {
    site.sum_problem(id, cases, cases)?;
    site.write(&format!("problems/{id}/problem.toml"), &[LIMITS, DESCRIBED].concat())?;
    let reference = site.salted(SUM);
    site.write(&format!("problems/{id}/reference.c"), &reference)
}

fn search(site: &mut Site, problem: &str, solution: &str, inputs: usize) -> Fallible<Figures> {
    let (solution, seed) = (site.salted(solution), site.random.seed());
    site.write("mine.c", &solution)?;
    let (figures, document) = site.run(&format!("stress mine.c -p {problem} --inputs {inputs} --seed {seed}"), 0)?;
    match document.search.map_or(0, |search| search.inputs) {
        tried if tried < inputs => Err(format!("only {tried} inputs were tried").into()),
        _ => Ok(figures),
    }
}

/// The solution is wrong on over 20 numbers, and a stored case of the greatest length shows that.
fn shrink(site: &mut Site, longest: usize) -> Fallible<Figures> {
    function_problem(site, longest)?;
    functions::add_case(site, "secret/0", longest)?;
    site.write("mine.c", &ENDS.replace("return", "return (numsSize > 20) ^"))?;
    let seed = site.random.seed();
    let (figures, document) = site.run(&format!("stress mine.c -p ends --inputs 100 --seed {seed}"), 1)?;
    match document.counterexample.map_or(0, |found| found.input.split(',').count()) {
        21 => Ok(figures),
        length => Err(format!("the counterexample has {length} numbers, and the least has 21").into()),
    }
}

/// The wrong solution is followed to its first failure in each of the two groups.
fn verify(site: &mut Site, problems: usize, cases: usize) -> Fallible<Figures> {
    for id in (0..problems).map(|problem| format!("sum-{problem}")) {
        sum_problem(site, &id, cases)?;
        let others = [
            ("validator.c", include_str!("programs/validator.c")),
            ("solutions/accepted/right.c", SUM),
            ("solutions/wrong_answer/noisy.c", NOISY),
        ];
        for (name, program) in others {
            let program = site.salted(program);
            site.write(&format!("problems/{id}/{name}"), &program)?;
        }
    }
    site.judge("verify", Tally(problems * cases * 2, problems * 2))
}
