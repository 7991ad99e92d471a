//! From a class's hand-ins to its gradebook.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::adjustments::Adjustments;
use super::answers::{self, Answer, Selection};
use super::assignment::Assignment;
use super::doubts::{Doubts, Trial};
use super::handins::{self, HandInFile, Naming};
use super::joining::{self, Enrolment};
use super::marks::{Attempt, Lateness, Work};
use super::roster;
use super::sheet::{Sheet, SheetError};
use crate::event::{Event, Gradebook, Mark, SourceText, Standing, Student, SubmissionResult};
use crate::judging::{Judge, Listener};
use crate::language::readable;
use crate::problem::ProblemError;
use crate::verdict::Expectation;
use crate::workspace::{Catalogue, Submission, WorkspaceError};

/// For one student, the most runs of a program on a task that it is not taken for.
const MAX_TRIALS: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    #[error(transparent)]
    HandIns(#[from] handins::HandInError),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error("{} holds no hand-ins; name the folder or zip that has a folder for each student, or a download from Canvas or Moodle", .0.display())]
    Empty(PathBuf),
}

/// A class's hand-ins, joined to its people.
pub struct Class<'a> {
    assignment: &'a Assignment,
    ids: Vec<&'a str>,
    /// The real paths of the class and of the workspace's own submissions.
    closed: Vec<PathBuf>,
    enrolment: Enrolment,
    strays: Vec<PathBuf>,
}

/// A class that is ready to be judged.
pub struct Grading<'a> {
    class: &'a Class<'a>,
    /// One for each member. An answer's `index` is its place in `submissions`.
    selections: Vec<Selection<'a>>,
    submissions: Vec<Submission>,
    /// For each submission, its member and the place of an answer that it stands for.
    origins: Vec<(usize, usize)>,
}

impl<'a> Class<'a> {
    /// Reads the hand-ins and the assignment's sheets, so that a mistake in any shows before anything runs.
    pub fn read(path: &Path, assignment: &'a Assignment, catalogue: &Catalogue<'_>) -> Result<Self, GradeError> {
        let ids: Vec<&str> = assignment.tasks.iter().map(|task| task.problem.id.as_str()).collect();
        let roster = assignment.roster.as_ref().map(|roster| roster::read(&Sheet::open(roster)?, Some(assignment)));
        let roster = roster.transpose()?;
        let hand_ins = handins::read(path, Naming { catalogue, set: &ids }, roster.as_deref().unwrap_or_default())?;
        if hand_ins.students.is_empty() {
            return Err(GradeError::Empty(path.to_owned()));
        }
        let labels = [&ids[..], &[assignment.title.as_str()]].concat();
        let mut enrolment =
            joining::enrol(roster, hand_ins.students, &labels, &Adjustments::read(assignment, catalogue)?)?;
        for (member, delivery) in enrolment.members.iter_mut().zip(&enrolment.deliveries) {
            member.has_late_files = delivery.files.iter().any(|file| file.receipt.late == Some(true));
        }
        let closed =
            [path, &catalogue.workspace.submissions].iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { assignment, ids, closed, enrolment, strays: hand_ins.strays })
    }

    /// Picks the files to judge.
    pub fn select(&'a self, catalogue: &'a Catalogue<'a>) -> Result<Grading<'a>, GradeError> {
        let naming = Naming { catalogue, set: &self.ids };
        let mut grading = Grading { class: self, selections: Vec::new(), submissions: Vec::new(), origins: Vec::new() };
        for (index, (member, delivery)) in self.enrolment.members.iter().zip(&self.enrolment.deliveries).enumerate() {
            let mut selection = answers::select(&delivery.files, member, naming, self.assignment, &self.closed)?;
            for place in 0..selection.answers.len() {
                let answers = &selection.answers;
                let twin = answers[..place].iter().find(|earlier| is_same(earlier, &answers[place]));
                let known = twin.map(|twin| twin.attempt.index);
                selection.answers[place].attempt.index = known.unwrap_or(grading.submissions.len());
                if known.is_none() {
                    grading.submissions.push(self.submission(&selection.answers[place]));
                    grading.origins.push((index, place));
                }
            }
            grading.selections.push(selection);
        }
        Ok(grading)
    }

    /// What a hand-in declares of its own verdict counts for nothing.
    fn submission(&self, Answer { task, program, .. }: &Answer<'_>) -> Submission {
        let problem = self.assignment.tasks[*task].problem.clone();
        Submission { source: program.source.clone(), problem, expected: Expectation::default() }
    }

    fn work(&self, member: usize, task: usize) -> Work<'_> {
        Work { assignment: self.assignment, member: &self.enrolment.members[member], task }
    }
}

impl<'a> Grading<'a> {
    /// Judges every submission, and tells of the gradebook just before the end. The judge must cover all cases.
    pub fn grade(self, judge: &Judge<'_>, listener: Listener<'_>) -> Result<(), ProblemError> {
        let (started, mut notice, mut shares) = (Instant::now(), self.untimed(), Vec::new());
        let Enrolment { members, deliveries, .. } = &self.class.enrolment;
        judge.judge(&self.submissions, &mut |event| match event {
            Event::Started { .. } => {
                [event].into_iter().chain(notice.take().map(Event::Notice)).for_each(&mut *listener)
            }
            Event::Judged(mut result) => {
                let (member, place) = self.origins[shares.len()];
                let program = &self.selections[member].answers[place].program;
                let own =
                    [&program.place].into_iter().chain(&program.modules).map(|place| &deliveries[member].files[*place]);
                let text = |file: &HandInFile| {
                    Some(SourceText { name: file.name.clone(), text: readable(file.text.as_ref()?).into() })
                };
                shares.push(share_of(&result));
                (result.student, result.path) = (Some(members[member].name.clone()), program.file.path.clone());
                result.sources = own.filter_map(text).collect();
                listener(Event::Judged(result));
            }
            Event::Finished { .. } => {}
            _ => listener(event),
        })?;
        listener(Event::Graded(Box::new(self.gradebook(&shares, judge)?)));
        listener(Event::Finished { elapsed: started.elapsed() });
        Ok(())
    }

    /// `shares` has one for each submission.
    fn gradebook(&self, shares: &[Option<f64>], judge: &Judge<'_>) -> Result<Gradebook, ProblemError> {
        let Class { assignment, enrolment, strays, .. } = self.class;
        let attempts_of = |selection: &Selection<'_>| {
            let mut attempts = vec![Vec::new(); assignment.tasks.len()];
            for Answer { task, attempt, .. } in &selection.answers {
                attempts[*task].push(Attempt { share: shares[attempt.index], ..attempt.clone() });
            }
            attempts
        };
        let attempts: Vec<Vec<Vec<Attempt>>> = self.selections.iter().map(attempts_of).collect();
        let mut students: Vec<Student> =
            attempts.iter().enumerate().map(|(member, own)| self.student(member, own)).collect();
        let own_share = |member: usize, file: &HandInFile| {
            let answer = self.selections[member].answers.iter().find(|answer| answer.program.file.path == file.path)?;
            shares[answer.attempt.index]
        };
        let trials = self.try_spares(&students, own_share, judge)?;
        let mut doubts = Doubts { assignment, class: enrolment, students: &mut students, messages: Vec::new() };
        for (member, selection) in self.selections.iter().enumerate() {
            for task in 0..assignment.tasks.len() {
                let own = selection.answers.iter().filter(|answer| answer.task == task);
                let ruled = own.max_by_key(|answer| self.class.work(member, task).precedence(&answer.attempt));
                if let Some(answer) =
                    ruled.filter(|_| doubts.students[member].marks[task].standing == Standing::Undecided)
                {
                    doubts.extra_file(member, task, answer.program.file);
                }
            }
            doubts.spares(member, &trials[member], &attempts[member], |file| own_share(member, file));
            selection.unreadable.iter().for_each(|(task, file)| doubts.unreadable(member, *task, file));
        }
        doubts.excuses();
        doubts.hand_ins();
        Ok(Gradebook { unmatched: strays.clone(), doubts: doubts.messages, ..assignment.gradebook(students) })
    }

    /// For each member, runs the spare programs that could change a mark. No report hears of these runs.
    fn try_spares(
        &self,
        students: &[Student],
        own_share: impl Fn(usize, &HandInFile) -> Option<f64>,
        judge: &Judge<'_>,
    ) -> Result<Vec<Vec<Trial<'a>>>, ProblemError> {
        let (mut trials, mut submissions, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (member, Selection { spares, .. }) in self.selections.iter().enumerate() {
            // One that comes later can lower a full mark, too.
            let could_matter = |spare: &Answer<'_>| {
                let is_full =
                    students[member].marks[spare.task].points() == Some(self.class.assignment.tasks[spare.task].weight);
                (!is_full || spare.attempt.order.is_some()) && own_share(member, spare.program.file) != Some(1.0)
            };
            let files: Vec<usize> =
                spares.iter().filter(|spare| could_matter(spare)).map(|spare| spare.program.place).collect();
            // A file runs on each task that it may be for, since it is likely meant for the one that it does best on.
            let wanted: Vec<&Answer<'a>> =
                spares.iter().filter(|spare| files.binary_search(&spare.program.place).is_ok()).collect();
            for (place, spare) in wanted.iter().enumerate().take(MAX_TRIALS) {
                submissions.push(self.class.submission(spare));
                places.push((member, place));
            }
            let trial = |spare: &Answer<'a>| Trial {
                task: spare.task,
                file: spare.program.file,
                attempt: spare.attempt.clone(),
                names_problem: spare.names_problem,
            };
            trials.push(wanted.into_iter().map(trial).collect::<Vec<_>>());
        }
        let mut places = places.into_iter();
        judge.judge(&submissions, &mut |event| {
            if let Event::Judged(result) = event {
                let (member, place) = places.next().expect("one result for each");
                trials[member][place].attempt.share = share_of(&result);
            }
        })?;
        Ok(trials)
    }

    /// `attempts` are the member's for each task.
    fn student(&self, index: usize, attempts: &[Vec<Attempt>]) -> Student {
        let Enrolment { members, deliveries, .. } = &self.class.enrolment;
        let (member, delivery, selection) = (&members[index], &deliveries[index], &self.selections[index]);
        let mark = |(task, attempts): (usize, &Vec<Attempt>)| {
            let mut mark: Mark = self.class.work(index, task).mark(attempts);
            if mark.standing == Standing::Missing && (delivery.refused.is_some() || selection.crowded.contains(&task)) {
                mark.standing = Standing::Refused;
            }
            mark.notes.extend(selection.notes.iter().filter(|(own, _)| *own == task).map(|(_, note)| note.clone()));
            mark
        };
        let mut notes = delivery.notes.clone();
        notes.extend(match &delivery.refused {
            Some(reason) => Some(format!("refused: {reason}")),
            None => delivery.files.is_empty().then(|| "handed in nothing".into()),
        });
        let (name, identity, unmatched) = (member.name.clone(), member.identity.clone(), selection.unmatched.clone());
        Student { name, identity, marks: attempts.iter().enumerate().map(mark).collect(), notes, unmatched }
    }

    /// Says how many hand-ins a late penalty cannot reach.
    fn untimed(&self) -> Option<String> {
        let assignment = self.class.assignment;
        let is_untimed = |(member, selection): &(usize, &Selection<'_>)| {
            let lateness = |answer: &Answer<'_>| self.class.work(*member, answer.task).lateness(&answer.attempt);
            selection.answers.iter().any(|answer| lateness(answer) == Lateness::Unknown)
        };
        let untimed: Vec<_> = self.selections.iter().enumerate().filter(is_untimed).collect();
        let has_local_time = untimed.first()?.1.answers[0].program.file.receipt.time.is_some();
        let lack = match (assignment.deadline, has_local_time) {
            (None, _) => "a `deadline` in the assignment",
            (_, true) => "a `timezone` in the assignment",
            (_, false) => "a `submitted` time in the roster or the adjustments",
        };
        let notice = format!("{} of the hand-ins can get no late penalty, for want of {lack}", untimed.len());
        assignment.late_penalty.map(|_| notice)
    }
}

/// Whether one run serves for both.
fn is_same(one: &Answer<'_>, other: &Answer<'_>) -> bool {
    let (own, theirs) = (&one.program.source, &other.program.source);
    one.task == other.task
        && own.text == theirs.text
        && own.files.has_same_files(&theirs.files)
        && own.language.id == theirs.language.id
}

fn share_of(result: &SubmissionResult) -> Option<f64> {
    (!result.is_undecided()).then(|| result.score / result.max_score)
}
