//! Plans the job that runs a built program once.

use bytesize::ByteSize;

use super::{Fault, Judge};
use crate::build::Program;
use crate::executor::Wanted;
use crate::executor::job::{self, Caching, Job, Kind, Outcome, Output};
use crate::language::{Placeholders, Symptoms};
use crate::problem::Limits;
use crate::sandbox::{self, Powers};
use crate::store::Data;
use crate::text::excerpt::Excerpt;
use crate::verdict::{Ruling, rule};

/// The stack may outgrow the memory limit by this much, so that the sandbox sees it and can name it.
const STACK_MARGIN: ByteSize = ByteSize::mib(128);

/// Sanitizers make a program about this many times slower and larger.
const DEBUG_FACTOR: u32 = 4;

/// A terminal is slow, and a program that loops at the end of its input should not have to fill it for long.
const DIALOGUE_OUTPUT: ByteSize = ByteSize::mib(1);

/// Under `sanitize`, a program is also less optimised, and gets this many times its time.
const SANITIZED_TIME_FACTOR: u32 = 10;

/// What AddressSanitizer itself takes, mostly to hold on to freed memory.
const SANITIZER_MEMORY: ByteSize = ByteSize::mib(128);

/// One run of a program. Start from [`Run::new`] and set the fields that differ.
#[derive(Clone)]
pub struct Run<'a> {
    pub stdin: Data,
    /// Before the language's time factor and memory allowance.
    pub limits: Limits,
    /// Whether that factor applies.
    pub scales_time: bool,
    pub output: Output,
    pub arguments: Vec<String>,
    /// Put in the working folder first.
    pub files: Vec<(String, Data)>,
    /// The part of the working folder whose files are kept afterwards.
    pub keep: Option<String>,
    pub rough: bool,
    pub alone: bool,
    pub caching: Caching,
    pub wanted: Wanted<'a>,
}

#[derive(Clone, Debug)]
pub struct Ran {
    /// Its stderr is ready to show.
    pub outcome: Outcome,
    pub ruling: Ruling,
    /// The limits that applied, with the language's factor and allowance.
    pub limits: job::Limits,
    /// Its runtime reported an uncaught exception.
    pub(super) raised: bool,
    /// Its exit code is the runtime's, and not its own.
    pub(super) crashed: bool,
    /// As a terminal would show it.
    pub(super) dialogue: Option<Excerpt>,
    pub(super) judge_message: String,
    pub(super) transcript: Excerpt,
    /// The input of the pass that failed, unless that was the first.
    pub(super) later_input: Option<Data>,
}

impl Ran {
    pub(super) fn of(program: &Program, job: &Job, mut outcome: Outcome) -> Self {
        let mut symptoms = Symptoms::default();
        if !outcome.stderr.is_empty() {
            symptoms = program.language.symptoms(&outcome.stderr.to_string());
            outcome.stderr = program.present(&outcome.stderr);
            let with_users_paths = |error: String| program.present(&Excerpt::of(error.as_bytes())).to_string();
            symptoms.memory_error = symptoms.memory_error.map(with_users_paths);
        }
        let (ruling, raised) = (rule(job, &outcome, &symptoms), symptoms.exception.is_some());
        let (judge_message, transcript, later_input) = Default::default();
        Self {
            outcome,
            ruling,
            limits: job.limits,
            raised,
            crashed: symptoms.crashed,
            dialogue: None,
            judge_message,
            transcript,
            later_input,
        }
    }
}

impl Run<'_> {
    /// A cached run that keeps its output.
    pub fn new(stdin: Data, limits: Limits) -> Self {
        let (arguments, files) = (Vec::new(), Vec::new());
        Self {
            stdin,
            limits,
            scales_time: true,
            output: Output::Keep,
            arguments,
            files,
            keep: None,
            rough: false,
            alone: false,
            caching: Caching::Reuse,
            wanted: &|| true,
        }
    }
}

impl Judge<'_> {
    pub fn run(&self, program: &Program, run: Run<'_>) -> Result<Ran, Fault> {
        let wanted = run.wanted;
        let job = self.run_job(program, run);
        Ok(Ran::of(program, &job, self.runner.run(&job, wanted)?))
    }

    pub(super) fn run_job(&self, program: &Program, run: Run<'_>) -> Job {
        let language = &program.language;
        let has_sanitizers = program.debug || language.is_sanitized;
        let (factor, memory, stack) = match run.limits.memory {
            usual if language.is_sanitized => {
                (SANITIZED_TIME_FACTOR, usual * DEBUG_FACTOR + SANITIZER_MEMORY, usual * DEBUG_FACTOR)
            }
            usual if program.debug => (DEBUG_FACTOR, usual * DEBUG_FACTOR, usual),
            usual => (1, usual, usual),
        };
        let memory = memory + language.memory_allowance;
        let stack = (stack + STACK_MARGIN).min(sandbox::hard_stack_limit());
        let placeholders = Placeholders {
            flags: &language.flags(program.debug),
            sources: &program.sources,
            entry: &program.entry,
            jars: &program.jars,
            memory: run.limits.memory,
            // A runtime must notice the end of its stack before the kernel does.
            stack: run.limits.memory.min(ByteSize(stack.as_u64() / 8 * 7)),
        };
        let time_factor = if run.scales_time { language.time_factor } else { 1.0 };
        let (cpu, scratch) = (run.limits.time.mul_f64(time_factor) * factor, run.limits.output);
        let output = if let Output::Dialogue = run.output { scratch.min(DIALOGUE_OUTPUT) } else { scratch };
        Job {
            kind: Kind::Run,
            toolchain: program.toolchain.clone(),
            command: [placeholders.fill(&program.command()), run.arguments].concat(),
            environment: placeholders.fill_values(program.environment()),
            folders: program.folders.clone(),
            folder: String::new(),
            files: program.working_files(run.files),
            stdin: run.stdin,
            channel: program.channel,
            output: run.output,
            keep: run.keep,
            powers: Powers {
                processes: language.is_shell() || program.may_fork,
                semaphores: program.may_fork,
                introspection: has_sanitizers,
            },
            limits: job::Limits { cpu, memory, stack, output, scratch },
            rough: run.rough,
            alone: run.alone,
            impatient: false,
            caching: if self.options.rerun && run.caching == Caching::Reuse { Caching::Refresh } else { run.caching },
        }
    }
}
