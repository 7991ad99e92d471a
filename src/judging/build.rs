//! Plans the jobs that turn a source file into a program.

use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;

use super::names::Names;
use super::{Judge, Run};
use crate::excerpt::{Excerpt, shorten};
use crate::executor::Fault;
use crate::job::{self, Caching, Channel, Job, Outcome, Output};
use crate::language::adapter::Bundle;
use crate::language::toolchain::Toolchain;
use crate::language::{Language, MAX_SOURCE_SIZE, Module, Placeholders, Source, Symptoms};
use crate::sandbox::Powers;
use crate::signature::Signature;
use crate::store::{Data, Folder};
use crate::verdict::{Verdict, rule};

/// Room for a precompiled header or a program with a large table, and the compiler's own temporary files.
const BUILD_SCRATCH: ByteSize = ByteSize::mib(512);

const BUILD_STACK: ByteSize = ByteSize::mib(64);

/// A built program, ready for any number of runs.
#[derive(Clone, Debug)]
pub struct Program {
    pub language: Arc<Language>,
    /// The source's path, for messages.
    pub path: PathBuf,
    /// Nothing had to be compiled for it.
    pub cached: bool,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) folders: Vec<(&'static str, Arc<Folder>)>,
    pub(super) sources: Vec<String>,
    pub(super) entry: String,
    pub(super) channel: Channel,
    pub(super) debug: bool,
    names: Names,
}

#[derive(Clone, Debug)]
pub enum Built {
    Program(Arc<Program>),
    /// The message for CE.
    Rejected(String),
}

impl Program {
    /// Stderr as the user should see it: without the harness, and with the user's own name for the file.
    pub fn present(&self, stderr: &Excerpt) -> Excerpt {
        stderr.map(|text| self.names.restore(&self.language.tidy(text)))
    }
}

impl Judge<'_> {
    /// Builds a submission: a function with its harness if there is a `signature`, and otherwise a whole program.
    pub fn build(&self, source: &Source, signature: Option<&Signature>) -> Result<Built, Fault> {
        let built = self.compile(source, signature, self.options.debug)?;
        if matches!(built, Built::Rejected(_)) {
            self.check_toolchain(&source.language, self.options.debug)?;
        }
        Ok(built)
    }

    /// Builds one of a problem's own programs, such as its reference or its checker. Failing to is a fault.
    pub fn build_own(&self, path: &std::path::Path, signature: Option<&Signature>) -> Result<Arc<Program>, Fault> {
        match self.compile(&self.workspace.source(path)?, signature, false)? {
            Built::Program(program) => Ok(program),
            Built::Rejected(message) => Err(Fault::Program(format!("{} does not compile:\n{message}", path.display()))),
        }
    }

    /// Fails if the language cannot even build and run its probe, in which case no submission is to blame.
    pub fn check_toolchain(&self, language: &Arc<Language>, debug: bool) -> Result<(), Fault> {
        let Some(text) = &language.probe else { return Ok(()) };
        let source = Source::new(format!("probe.{}", language.extensions[0]), language, text.as_bytes());
        let cause = match self.compile(&source, None, debug)? {
            Built::Rejected(message) => message,
            Built::Program(program) => {
                let ran = self.run(&program, Run::new(Data::new(""), self.workspace.build_limits))?;
                if ran.ruling.is_accepted() && self.store.read(&ran.outcome.output())?.trim_ascii() == b"ok" {
                    return Ok(());
                }
                format!("{}\n{}{}", ran.ruling.message, ran.outcome.stdout, ran.outcome.stderr)
            }
        };
        let (name, install, cause) = (&language.name, &language.install, shorten(cause.trim(), 1000));
        Err(Fault::Program(format!(
            "the {name} toolchain fails on a trivial program; check its settings in judge.toml, or install {install}\n{cause}"
        )))
    }

    /// Spare modules join the build only as the compiler misses them.
    fn compile(&self, source: &Source, signature: Option<&Signature>, debug: bool) -> Result<Built, Fault> {
        let mut modules: Vec<&Module> = source.modules.iter().filter(|module| !module.spare).collect();
        loop {
            let built = self.compile_with(source, &modules, signature, debug)?;
            let Built::Rejected(diagnostics) = &built else { return Ok(built) };
            let missed: Vec<&Module> =
                source.missed_modules(diagnostics).filter(|module| !modules.contains(module)).collect();
            if missed.is_empty() {
                return Ok(built);
            }
            modules.extend(missed);
        }
    }

    fn compile_with(
        &self,
        source: &Source,
        modules: &[&Module],
        signature: Option<&Signature>,
        debug: bool,
    ) -> Result<Built, Fault> {
        let language = &source.language;
        if signature.is_some() && !language.has_harness() {
            return Err(Fault::Program(format!(
                "{} has no harness, so it can answer only stdin/stdout problems",
                language.name
            )));
        }
        let toolchain = self.toolchain(language)?;
        if source.is_too_large() {
            return Ok(Built::Rejected(format!(
                "{} is larger than {MAX_SOURCE_SIZE}, the limit for a source file",
                source.path.display()
            )));
        }
        let bundled = language
            .bundle(&source.text, signature)
            .and_then(|mut bundle| Ok((language.add_modules(&mut bundle, modules)?, bundle)));
        let (checked_apart, bundle) = match bundled {
            Ok(bundled) => bundled,
            Err(unfit) => return Ok(Built::Rejected(format!("{}: {unfit}", source.path.display()))),
        };
        let mut program = Program {
            language: language.clone(),
            path: source.path.clone(),
            cached: true,
            toolchain,
            folders: Vec::new(),
            sources: bundle.sources.clone(),
            entry: bundle.entry.clone(),
            channel: if signature.is_some() { Channel::Harness } else { Channel::Stdout },
            debug,
            names: Names::new(source, &bundle.user_file),
        };
        self.build_support(&mut program, &bundle)?;
        let files = if language.compile.is_empty() {
            let stored =
                bundle.files.iter().map(|(name, text)| Ok((name.clone(), self.store.put_once(text.as_bytes())?)));
            Folder(stored.collect::<Result<_, Fault>>()?)
        } else {
            let command = [&language.compile[..], &bundle.extra_flags].concat();
            let mut files = Folder::default();
            for sources in checked_apart.into_iter().map(|module| vec![module]).chain([bundle.sources.clone()]) {
                program.sources = sources;
                let job = self.build_job(&program, &command, &bundle.files);
                let outcome = self.executor.execute(&job, &|| true)?;
                if !outcome.ran_cleanly(&job) {
                    return Ok(Built::Rejected(diagnostics(&program, &job, &outcome)));
                }
                (program.cached, files) = (outcome.cached, outcome.files.unwrap_or_default());
            }
            files
        };
        program.folders.retain(|_| bundle.support.as_ref().is_some_and(|support| support.needed_to_run));
        program.folders.push(("{build}", Arc::new(files)));
        Ok(Built::Program(Arc::new(program)))
    }

    fn build_support(&self, program: &mut Program, bundle: &Bundle) -> Result<(), Fault> {
        let (Some(support), Some(compiler)) = (&bundle.support, program.language.compile.first()) else {
            return Ok(());
        };
        let mut job =
            self.build_job(program, &[std::slice::from_ref(compiler), &support.arguments].concat(), &support.files);
        // This is our own code, and the limits for submissions may be too tight for it.
        job.limits.cpu = job.limits.cpu.max(std::time::Duration::from_mins(2));
        job.limits.memory = job.limits.memory.max(ByteSize::gib(1));
        let outcome = self.executor.execute(&job, &|| true)?;
        if !outcome.ran_cleanly(&job) {
            let (language, cause) = (&program.language, shorten(&diagnostics(program, &job, &outcome), 1000));
            return Err(Fault::Program(format!(
                "the {} toolchain cannot build the judge's own files; install {}\n{cause}",
                language.name, language.install
            )));
        }
        program.folders.push(("{support}", Arc::new(outcome.files.unwrap_or_default())));
        Ok(())
    }

    fn build_job(&self, program: &Program, command: &[String], files: &[(String, String)]) -> Job {
        let limits = self.workspace.build_limits;
        let mut flags = program.language.flags(program.debug);
        flags.retain(|flag| program.toolchain.supports(flag));
        let placeholders = Placeholders {
            flags: &flags,
            sources: &program.sources,
            entry: &program.entry,
            memory: limits.memory,
            stack: BUILD_STACK,
        };
        Job {
            toolchain: program.toolchain.clone(),
            command: placeholders.fill(command),
            environment: program.language.environment(false),
            folders: program.folders.clone(),
            files: files.iter().map(|(name, text)| (name.clone(), Data::new(text))).collect(),
            stdin: Data::new(""),
            channel: Channel::Stdout,
            output: Output::Ignore,
            keep: Some(String::new()),
            powers: Powers { processes: true, introspection: false },
            limits: job::Limits {
                cpu: limits.time,
                memory: limits.memory,
                stack: BUILD_STACK,
                output: limits.output,
                scratch: BUILD_SCRATCH,
            },
            alone: false,
            caching: Caching::Reuse,
        }
    }
}

fn diagnostics(program: &Program, job: &Job, outcome: &Outcome) -> String {
    let said = format!("{}{}", program.present(&outcome.stderr), program.present(&outcome.stdout));
    let out_of_memory = program.language.symptoms(&said).out_of_memory || said.contains("out of memory allocating");
    let ruling = rule(job, outcome, &Symptoms::default());
    let limit = match ruling.verdict {
        Verdict::MemoryLimit => format!("the compiler passed its memory limit of {}", job.limits.memory),
        Verdict::TimeLimit => {
            format!("the compiler passed its time limit of {}", humantime::format_duration(job.limits.cpu))
        }
        Verdict::OutputLimit if outcome.wrote_too_much(job) => {
            format!("the compiler's messages passed their output limit of {}", job.limits.output)
        }
        _ if outcome.measurement.excess.is_some() || ruling.verdict == Verdict::OutputLimit => {
            format!("the compiler {}", ruling.message)
        }
        _ if out_of_memory && outcome.measurement.memory > ByteSize(job.limits.memory.as_u64() / 2) => {
            format!("the compiler ran out of memory, near its memory limit of {}", job.limits.memory)
        }
        _ if said.trim().is_empty() => format!("the compiler failed without a word: {}", ruling.message),
        _ => String::new(),
    };
    format!("{limit}\n{said}").trim_matches('\n').to_owned()
}
