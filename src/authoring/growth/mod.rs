//! Measures programs on growing inputs, and tells how their time and memory grow.

mod fit;
mod sizes;

pub use fit::{Estimate, Growth};

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;

use crate::authoring::error::AuthoringError;
use crate::authoring::inputs::InputSource;
use crate::authoring::inputs::input_obstacle;
use crate::authoring::validator::Validator;
use crate::build::{Built, Program};
use crate::executor::job::{Caching, Output};
use crate::judging::{Fault, Judge, Run, Suite};
use crate::language::Source;
use crate::problem::{Problem, ProblemError};
use crate::store::Data;
use crate::verdict::{Ruling, Verdict};

/// Smaller differences between runs mean nothing.
const TIME_NOISE: Duration = Duration::from_millis(1);
const MEMORY_NOISE: ByteSize = ByteSize::kib(512);

/// Sizes are added, up to so many, until each program has this many times that stand clear of its start-up.
const EXTRA_SIZES: usize = 8;
const WANTED_POINTS: usize = 5;

pub struct Comparison {
    /// The reference first, if there is one.
    pub series: Vec<Series>,
    /// For each size, how many numbers and characters an input holds.
    pub elements: BTreeMap<usize, u64>,
}

/// One program's costs.
pub struct Series {
    pub path: PathBuf,
    pub language: String,
    pub is_reference: bool,
    pub costs: BTreeMap<usize, Cost>,
    /// The least size at which it gave a wrong answer. It is measured on all the same.
    pub wrong: Option<(usize, Ruling)>,
    /// The least size at which it passed a limit or crashed; 0 if it did not compile.
    pub stopped: Option<(usize, Ruling)>,
    program: Option<Arc<Program>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub cpu: Duration,
    pub memory: ByteSize,
}

struct Bench<'a> {
    judge: &'a Judge<'a>,
    suite: Suite,
    inputs: InputSource<'a>,
    validator: Validator<'a>,
    reference: Option<Arc<Program>>,
    seed: u64,
}

pub fn measure(
    judge: &Judge,
    problem: &Arc<Problem>,
    sources: &[&Source],
    seed: u64,
) -> Result<Comparison, AuthoringError> {
    let inputs = InputSource::new(judge, problem)?;
    let unfit = |cause: &str| ProblemError::in_file(problem.settings_file(), cause).into();
    if let Some(obstacle) = input_obstacle(problem) {
        return Err(unfit(&obstacle));
    } else if !inputs.heeds_size() {
        return Err(unfit("the generator's `commands` fix their own sizes; describe the input, so that it can grow"));
    }
    let (validator, reference) = (Validator::build(judge, problem)?, judge.build_reference(problem)?);
    let own = reference.iter().map(|own| Series::new(&own.path, &own.language.id, true, Built::Program(own.clone())));
    let mut comparison = Comparison { series: own.collect(), elements: BTreeMap::new() };
    let builds = judge.map(sources, |source| judge.build_for(source, problem));
    for (source, built) in sources.iter().zip(builds) {
        comparison.series.push(Series::new(&source.path, &source.language.id, false, built?));
    }
    let bench = Bench { judge, suite: Suite::bare(problem.clone()), inputs, validator, reference, seed };
    let mut tried: BTreeSet<usize> = sizes::ladder(&bench.inputs)?.into_iter().collect();
    tried.iter().try_for_each(|size| bench.add(&mut comparison, *size))?;
    if comparison.elements.is_empty() {
        return Err(unfit("no generated input is valid; tighten the bounds, or mend or add a generator"));
    }
    for _ in 0..EXTRA_SIZES {
        let wanting = comparison.series.iter().filter_map(|series| series.wanted_size(&tried));
        let Some((_, size)) = wanting.min() else { break };
        tried.insert(size);
        bench.add(&mut comparison, size)?;
    }
    Ok(comparison)
}

impl Bench<'_> {
    fn add(&self, comparison: &mut Comparison, size: usize) -> Result<(), Fault> {
        let (judge, problem) = (self.judge, &self.suite.problem);
        let mut cases = Vec::new();
        for probe in sizes::inputs(&self.inputs, &self.validator, self.seed, size)? {
            comparison.elements.insert(size, probe.elements);
            let answer = self.reference.as_ref().map(|own| judge.answer(problem, own, &probe.text)).transpose()?;
            cases.push((Data::new(probe.text), answer.map(Data::new)));
        }
        comparison.series.iter_mut().try_for_each(|series| self.extend(series, size, &cases))
    }

    fn extend(&self, series: &mut Series, size: usize, cases: &[(Data, Option<Data>)]) -> Result<(), Fault> {
        let going = series.stopped.as_ref().is_none_or(|(stop, _)| size < *stop) && !cases.is_empty();
        let Some(program) = series.program.as_ref().filter(|_| going) else { return Ok(()) };
        let (mut times, mut memories) = (Vec::new(), Vec::new());
        for (input, answer) in cases {
            let run = Run { alone: true, caching: Caching::Off, ..Run::new(input.clone(), self.suite.problem.limits) };
            let ran = match answer {
                Some(answer) => self.judge.judge_run(&self.suite, program, run, answer)?,
                None if self.suite.problem.is_interactive() => {
                    self.judge.judge_run(&self.suite, program, run, &Data::new(""))?
                }
                None => self.judge.run_solution(&self.suite.problem, program, Run { output: Output::Ignore, ..run })?,
            };
            match ran.ruling.verdict {
                Verdict::Accepted => {}
                Verdict::WrongAnswer => {
                    series.wrong = series.wrong.take().filter(|(first, _)| *first <= size).or(Some((size, ran.ruling)));
                }
                _ => {
                    series.stopped = Some((size, ran.ruling));
                    series.costs.retain(|measured, _| *measured < size);
                    return Ok(());
                }
            }
            times.push(ran.outcome.measurement.cpu);
            memories.push(ran.outcome.measurement.memory);
        }
        series.costs.insert(size, Cost { cpu: median(times), memory: median(memories) });
        Ok(())
    }
}

fn median<T: Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.swap_remove(values.len() / 2)
}

impl Series {
    pub fn new(path: impl Into<PathBuf>, language: &str, is_reference: bool, built: Built) -> Self {
        let (program, stopped) = match built {
            Built::Program(program) => (Some(program), None),
            Built::Rejected(message) => (None, Some((0, Ruling::new(Verdict::CompileError, message)))),
        };
        let (path, language) = (path.into(), language.to_owned());
        Self { path, language, is_reference, costs: BTreeMap::new(), wrong: None, stopped, program }
    }

    /// What went wrong, and at which size; the smaller first.
    pub fn failures(&self) -> Vec<&(usize, Ruling)> {
        let mut failures: Vec<_> = self.wrong.iter().chain(&self.stopped).collect();
        failures.sort_by_key(|(size, _)| *size);
        failures
    }

    /// In seconds.
    pub fn times(&self) -> Vec<fit::Point> {
        self.costs.iter().map(|(size, cost)| (*size as f64, cost.cpu.as_secs_f64())).collect()
    }

    /// In bytes.
    pub fn memories(&self) -> Vec<fit::Point> {
        self.costs.iter().map(|(size, cost)| (*size as f64, cost.memory.as_u64() as f64)).collect()
    }

    pub fn start_up(&self) -> Duration {
        Duration::from_secs_f64(fit::start_up(&self.times()))
    }

    pub fn time_growth(&self) -> Estimate {
        fit::estimate(&self.times(), TIME_NOISE.as_secs_f64())
    }

    pub fn memory_growth(&self) -> Estimate {
        match fit::estimate(&self.memories(), MEMORY_NOISE.as_u64() as f64) {
            // A peak hides all that is used later and stays below it, so a level one proves nothing.
            Estimate::Fits(growths) if growths == [Growth::Constant] => Estimate::Hidden,
            other => other,
        }
    }

    /// If it has too few telling times: how many, and the middle of the widest gap that may hold another.
    fn wanted_size(&self, tried: &BTreeSet<usize>) -> Option<(usize, usize)> {
        let times = self.times();
        let telling = fit::telling(&times, TIME_NOISE.as_secs_f64()).len();
        let from = times.get(times.len().checked_sub(telling + 1)?).filter(|_| telling < WANTED_POINTS)?.0 as usize;
        let to = self.stopped.as_ref().map_or(usize::MAX, |(size, _)| *size);
        let sizes: Vec<f64> = tried.range(from..=to).map(|size| *size as f64).collect();
        // Close sizes differ by more than noise only for a program that is steep enough to have been stopped.
        let ratio = if self.stopped.is_some() { 1.0 } else { 1.3 };
        let gaps = sizes.windows(2).filter(|gap| gap[1] - gap[0] > 1.0 && gap[1] / gap[0] > ratio);
        let widest = gaps.max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])))?;
        Some((telling, (widest[0] * widest[1]).sqrt().round() as usize))
    }
}
