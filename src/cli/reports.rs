//! Passes the stream of events to the report on stdout, and to those that go to files.

use std::fs::File;
use std::io::{self, Seek};

use super::destination::{Destination, prepare_all, prepare_folder, unwritten};
use super::flags::{Format, Judging, ReportFile};
use super::output::{log, print_warning, styled, width};
use super::status::{Failure, Status};
use crate::event::Event;
use crate::report::kinds::{Form, Topic};
use crate::report::{Human, Json, Progress, Record, Report, github};
use crate::workspace::{Workspace, any_unpacked, as_named};

/// Puts a report in its place when the run is over.
type Delivery = Box<dyn FnOnce(&Record) -> io::Result<()> + Send>;

/// Every report that the user asked for, and the exit code that the results so far call for.
pub struct Reports {
    open: Vec<(String, Box<dyn Report + Send>)>,
    deliveries: Vec<(String, Delivery)>,
    /// Results are kept only if some report needs them all.
    record: Option<Record>,
    status: Status,
    failure: Option<Failure>,
}

impl Reports {
    pub fn open(flags: &Judging, workspace: &Workspace) -> Result<Self, Failure> {
        Self::open_for(flags, workspace, Topic::Submissions, None)
    }

    /// With `repeat_flags`, a failure names the `judge run` that repeats its case.
    pub fn open_for(
        flags: &Judging,
        workspace: &Workspace,
        topic: Topic,
        repeat_flags: Option<Vec<String>>,
    ) -> Result<Self, Failure> {
        let terse = topic != Topic::Submissions;
        let on_stdout: Box<dyn Report + Send> = match flags.format {
            Format::Human => Box::new(Human::new(styled(io::stdout()), width()).terse(terse).repeating(repeat_flags)),
            Format::Json => Box::new(Json::new(log(io::stdout()))),
        };
        let mut reports = Self {
            open: vec![("stdout".to_owned(), Box::new(Progress::new(on_stdout)))],
            deliveries: Vec::new(),
            record: None,
            status: Status::AsExpected,
            failure: None,
        };
        prepare_all(&flags.reports, workspace, |wanted| reports.add(wanted, topic))?;
        if github::is_running() {
            let beside_json = flags.format == Format::Json;
            reports.record.get_or_insert_default();
            reports.deliveries.push(("the job's log".into(), Box::new(move |record| tell_github(record, beside_json))));
        }
        Ok(reports)
    }

    fn add(&mut self, ReportFile { kind, path }: &ReportFile, topic: Topic) -> io::Result<()> {
        if kind.needs_class && topic != Topic::Class {
            return Err(io::Error::other(format!("only `judge grade` writes `{}` reports", kind.name)));
        }
        let name = path.display().to_string();
        let delivery: Delivery = match kind.form {
            Form::Stream(start) => {
                let (destination, mut draft): (_, File) = (Destination::file(path)?, tempfile::tempfile()?);
                self.open.push((name.clone(), start(draft.try_clone()?, topic)));
                Box::new(move |_| {
                    destination.write(|out| draft.rewind().and_then(|()| io::copy(&mut draft, out)).map(drop))
                })
            }
            Form::Document(write) => {
                let destination = Destination::file(path)?;
                self.record.get_or_insert_default();
                Box::new(move |record| destination.write(|out| write(record, out)))
            }
            Form::Folder(write) => {
                prepare_folder(path)?;
                self.record.get_or_insert_default();
                let folder = path.clone();
                Box::new(move |record| {
                    write(record, &mut |name, page| {
                        Destination::File(folder.join(name)).write(|out| out.write_all(page))
                    })
                })
            }
        };
        self.deliveries.push((name, delivery));
        Ok(())
    }

    pub fn event(&mut self, event: &Event) {
        let renamed = any_unpacked().then(|| event.clone().with_paths(as_named));
        let event = renamed.as_ref().unwrap_or(event);
        self.status = self.status.max(Status::of(event));
        self.record.iter_mut().for_each(|record| record.take(event));
        self.open.retain_mut(|(name, report)| {
            let Err(cause) = report.event(event) else { return true };
            self.deliveries.retain(|(other, _)| other != name);
            self.failure = self.failure.take().or(unwritten(name, &cause));
            false
        });
        if matches!(event, Event::Finished { .. }) {
            let record = self.record.take().unwrap_or_default();
            for (name, deliver) in self.deliveries.drain(..) {
                let failure = deliver(&record).err().and_then(|cause| unwritten(&name, &cause));
                self.failure = self.failure.take().or(failure);
            }
        }
    }

    pub fn add_field(&mut self, name: &str, value: &serde_json::Value) {
        self.open.iter_mut().for_each(|(_, report)| report.field(name, value));
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.failure.map_or(Ok(self.status), Err)
    }
}

fn tell_github(record: &Record, beside_json: bool) -> io::Result<()> {
    // Nobody asked for the summary, and a container often lacks its file, so that is no reason to fail.
    if let Err(cause) = github::add_summary(record) {
        print_warning(&format!("cannot write the job summary: {cause}"));
    }
    if beside_json { github::annotate(record, &mut io::stderr()) } else { github::annotate(record, &mut io::stdout()) }
}
