//! `judge run --input`.

use std::io;
use std::path::Path;
use std::time::Instant;

use bytesize::ByteSize;

use crate::authoring::trial::{Shown, Trial, trial};
use crate::cli::destination::protect;
use crate::cli::flags::Judging;
use crate::cli::reports::Reports;
use crate::cli::status::{Failure, Status};
use crate::event::Event;
use crate::judging::Judge;
use crate::text::files::{read_up_to, take_up_to};
use crate::verdict::Verdict;
use crate::workspace::Submission;

const MAX_INPUT: ByteSize = ByteSize::mib(256);

pub fn try_input(
    judge: &Judge<'_>,
    submissions: &[Submission],
    file: &Path,
    flags: &Judging,
) -> Result<Status, Failure> {
    let started = Instant::now();
    let mut others = submissions.windows(2).map(|pair| (&pair[0].problem, &pair[1].problem));
    if let Some((one, other)) = others.find(|(one, other)| one.folder != other.folder) {
        let (one, other) = (&one.id, &other.id);
        return Err(Failure::bad_input(format!(
            "an input is for one problem, and these files solve {one} and {other}; name a file, or use -p"
        )));
    }
    submissions.iter().try_for_each(|submission| submission.problem.check_inputs())?;
    let name = if file == "-" { "stdin".into() } else { file.to_string_lossy() };
    let input = read(file).map_err(|cause| Failure::bad_input(format!("cannot read {name}: {cause}")))?;
    protect(&flags.reports, [&file.to_owned()])?;
    let mut reports = Reports::open(flags, judge.workspace)?;
    let mut events = Vec::new();
    for (submission, tried) in submissions.iter().zip(judge.map(submissions, |one| trial(judge, one, &input, true))) {
        let id = &submission.problem.id;
        match tried? {
            Trial::Invalid(objection) => {
                return Err(Failure::bad_input(format!("{name} is no input for {id}: {objection}")));
            }
            Trial::Unbuilt(result) => events.push(Event::Judged(result.into())),
            Trial::Ran(Shown { result, examined, outputs }) => {
                events.push(match examined || result.verdict != Verdict::Accepted {
                    true => Event::Judged(result.into()),
                    false => Event::Notice(format!("{id} has no reference or checker to judge this output by")),
                });
                events.push(Event::Tried(outputs.into()));
            }
        }
    }
    reports.event(&Event::Started { submissions: submissions.len(), cases: 0, sandboxed: !judge.options.no_sandbox });
    events.iter().for_each(|event| reports.event(event));
    reports.event(&Event::Finished { elapsed: started.elapsed() });
    reports.finish()
}

fn read(file: &Path) -> io::Result<Vec<u8>> {
    let input = if file == "-" { take_up_to(io::stdin(), MAX_INPUT) } else { read_up_to(file, MAX_INPUT) }?;
    input.ok_or_else(|| {
        io::Error::other(format!("it is larger than the limit of {MAX_INPUT}; make it one of the cases"))
    })
}
