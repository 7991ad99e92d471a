//! Picks out of one student's files what is judged for each task, and accounts for all the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::adjustments::Change;
use super::assignment::Assignment;
use super::handins::{HandInFile, Named, Naming};
use super::marks::{Attempt, Work, prefer};
use super::people::Member;
use super::programs::{Program, Programs};
use super::sheet::SheetError;
use super::uploads::{self, may_be_one_upload};
use crate::text::editors::ADDED_ENDING;
use crate::workspace::could_answer;

/// The most that are judged for one student and task.
const MAX_ANSWERS: usize = 20;

pub struct Answer<'a> {
    pub task: usize,
    pub program: Program<'a>,
    pub attempt: Attempt,
    /// Its name mentions some problem, though perhaps another task's.
    pub names_problem: bool,
}

#[derive(Default)]
pub struct Selection<'a> {
    /// Those that may count.
    pub answers: Vec<Answer<'a>>,
    /// Programs that are not taken for a task's answer, though they may have been meant as that.
    pub spares: Vec<Answer<'a>>,
    /// Files that cannot be judged, each with a task whose answer it may be.
    pub unreadable: Vec<(usize, &'a HandInFile)>,
    /// Each with its task.
    pub notes: Vec<(usize, String)>,
    /// Tasks with too many files to judge.
    pub crowded: Vec<usize>,
    pub unmatched: Vec<PathBuf>,
}

/// What is made of one file.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    For(usize),
    /// It names no problem.
    Unknown,
    /// It is for a problem that is not graded now, or the teacher says that it is no answer.
    None,
}

struct Selector<'a, 'b> {
    assignment: &'b Assignment,
    member: &'b Member,
    programs: Programs<'a, 'b>,
    named: &'b [Named<'a>],
    /// One for each of `named`.
    uses: Vec<Use>,
    /// For each task, the file that the teacher has named as its answer.
    settled: Vec<Option<usize>>,
}

/// `closed` are the real paths of the folders that hold other people's work.
pub fn select<'a>(
    files: &'a [HandInFile],
    member: &Member,
    naming: Naming<'a>,
    assignment: &Assignment,
    closed: &[PathBuf],
) -> Result<Selection<'a>, SheetError> {
    let named: Vec<Named<'_>> = files.iter().map(|file| naming.name(file)).collect();
    let use_of = |named: &Named<'_>| match named.problem {
        Some(id) => assignment.task_named(id, naming.catalogue).map_or(Use::None, Use::For),
        // With just one task, a file that names no problem is for that one.
        None if assignment.tasks.len() == 1 => Use::For(0),
        None => Use::Unknown,
    };
    let mut selector = Selector {
        assignment,
        member,
        programs: Programs::new(&named, naming, closed),
        named: &named,
        uses: named.iter().map(use_of).collect(),
        settled: vec![None; assignment.tasks.len()],
    };
    selector.settle()?;
    let (mut selection, mut outranked) = (Selection::default(), HashSet::new());
    for task in 0..assignment.tasks.len() {
        selector.choose(task, &mut selection, &mut outranked);
    }
    // A module may be named like another problem.
    let imported: HashSet<usize> =
        selection.answers.iter().flat_map(|answer| answer.program.imported.clone()).collect();
    selection.answers.retain(|Answer { task, program, .. }| {
        !imported.contains(&program.place) || could_answer(&program.source, &assignment.tasks[*task].problem)
    });
    selector.account(&mut selection, &imported, &outranked);
    Ok(selection)
}

impl<'a> Selector<'a, '_> {
    /// Takes the teacher's word on which file answers what.
    fn settle(&mut self) -> Result<(), SheetError> {
        for adjustment in &self.member.adjustments {
            let Change::AnswerFile(name, row) = &adjustment.change else { continue };
            let name = name.replace('\\', "/");
            let called = |is_it: &dyn Fn(&HandInFile) -> bool| -> Vec<usize> {
                (0..self.named.len()).filter(|place| is_it(self.named[*place].file)).collect()
            };
            let ends_so = |file: &HandInFile| Path::new(&file.name).ends_with(&name) || file.path.ends_with(&name);
            let whole = Some(called(&|file| file.name == name)).filter(|found| found.len() == 1);
            let place = match whole.unwrap_or_else(|| called(&ends_so))[..] {
                [only] => only,
                [] => {
                    return Err(row.error(format!(
                        "{} has no file `{name}`; write it as the gradebook shows it",
                        self.member.name
                    )));
                }
                [first, second, ..] => {
                    let [first, second] = [first, second].map(|place| self.named[place].file.path.display());
                    return Err(row.error(format!("`{name}` could be {first} or {second}; write one of those")));
                }
            };
            self.uses[place] = adjustment.task.map_or(Use::None, Use::For);
            if let Some(task) = adjustment.task {
                if !self.is_allowed(place) {
                    return Err(
                        row.error(format!("`{name}` is not in a language of the assignment; give a `mark` instead"))
                    );
                }
                self.settled[task] = Some(place);
            }
        }
        Ok(())
    }

    /// `outranked` gets the files that give way only for their names.
    fn choose(&self, task: usize, selection: &mut Selection<'a>, outranked: &mut HashSet<usize>) {
        let is_own = |place: &usize| match self.settled[task] {
            Some(settled) => *place == settled,
            None => self.uses[*place] == Use::For(task) && self.is_candidate(*place, task),
        };
        let places: Vec<usize> = (0..self.named.len()).filter(is_own).collect();
        let programs = self.programs.gather_all(&places, &self.assignment.tasks[task].problem);
        let mut kept: Vec<&Program<'a>> = programs.iter().collect();
        let imported: HashSet<usize> = programs.iter().flat_map(|program| program.imported.clone()).collect();
        let runnable: HashSet<usize> = match programs.len() {
            ..2 => HashSet::new(),
            _ => programs
                .iter()
                .filter(|program| self.could_answer(program, task))
                .map(|program| program.place)
                .collect(),
        };
        // A later version that is broken is still an attempt. Modules and tests are not.
        let versions: HashSet<&str> = runnable.iter().map(|place| self.named[*place].plain_name()).collect();
        prefer(&mut kept, |Program { place, .. }| {
            match (self.named[*place].is_named_as_answer(), imported.contains(place)) {
                (true, true) => runnable.contains(place),
                (true, false) => true,
                (false, true) => false,
                (false, false) => versions.contains(self.named[*place].plain_name()),
            }
        });
        prefer(&mut kept, |program| !self.named[program.place].is_named_as_test());

        let mut attempts: Vec<Attempt> = kept.iter().map(|program| self.attempt(program, task)).collect();
        uploads::group(&mut attempts, &kept, self.named);
        let mut chosen = self.work(task).contenders(&attempts);
        let receipt = |index: usize| kept[index].file.receipt;
        let is_named = |index: usize| self.named[kept[index].place].problem.is_some();
        let numbers = |passes: &dyn Fn(usize) -> bool| -> HashSet<Option<u64>> {
            chosen.iter().filter(|index| passes(**index)).map(|index| receipt(*index).number).collect()
        };
        let is_runnable = |index: usize| runnable.contains(&kept[index].place);
        let (with_runnable, with_named) =
            (numbers(&is_runnable), numbers(&|index| is_named(index) && is_runnable(index)));
        chosen.retain(|index| is_runnable(*index) || !with_runnable.contains(&receipt(*index).number));
        let gives_way = |index: &mut usize| !is_named(*index) && with_named.contains(&receipt(*index).number);
        outranked.extend(chosen.extract_if(.., gives_way).map(|index| kept[index].place));
        if chosen.len() > MAX_ANSWERS {
            let note = format!("more than {MAX_ANSWERS} files could be the answer; name the one that counts");
            selection.notes.push((task, note));
            return selection.crowded.push(task);
        }
        let answer = |index: usize| Answer {
            task,
            program: kept[index].clone(),
            attempt: attempts[index].clone(),
            names_problem: is_named(index),
        };
        selection.answers.extend(chosen.into_iter().map(answer));
    }

    fn attempt(&self, Program { file, place, .. }: &Program<'a>, task: usize) -> Attempt {
        let language = self.programs.language(*place);
        let text = file.text.as_deref().unwrap_or_default();
        let zone = self.assignment.timezone.as_ref();
        Attempt {
            order: file.receipt.number,
            time: file.receipt.time.and_then(|time| zone?.to_timestamp(time).ok()),
            late: file.receipt.late,
            is_starter: language.is_some_and(|language| self.assignment.is_starter(task, language, text)),
            ..Attempt::default()
        }
    }

    /// Says what became of each file that is no part of an answer, and keeps those that may have been meant as one.
    fn account(&self, selection: &mut Selection<'a>, imported: &HashSet<usize>, outranked: &HashSet<usize>) {
        let judged: HashSet<usize> = selection.answers.iter().map(|answer| answer.program.place).collect();
        let built: HashSet<&str> = selection
            .answers
            .iter()
            .flat_map(|answer| &answer.program.modules)
            .map(|place| self.named[*place].plain.as_str())
            .collect();
        let open_tasks = || (0..self.assignment.tasks.len()).filter(|task| self.settled[*task].is_none());
        for (place, (named, &used_as)) in self.named.iter().zip(&self.uses).enumerate() {
            let is_source = self.programs.language(place).is_some();
            let is_settled = self.settled.contains(&Some(place));
            let may_be_for = |task: &usize| match used_as {
                _ if is_settled || imported.contains(&place) => false,
                Use::For(own) if own == *task => outranked.contains(&place),
                Use::For(_) => !named.is_certain,
                Use::Unknown => true,
                Use::None => false,
            };
            let spares = open_tasks().filter(may_be_for).filter(|task| self.is_candidate(place, *task));
            let spares = spares.map(|task| (task, self.program(place, task)));
            let spares = spares.filter(|(task, program)| self.could_answer(program, *task));
            let before = selection.spares.len();
            for (task, program) in spares {
                // It cannot displace what came in the same upload.
                let mut attempt = self.attempt(&program, task);
                let mut answers = selection.answers.iter().filter(|answer| answer.task == task);
                let is_near = answers.any(|answer| may_be_one_upload(answer.program.file.receipt, named.file.receipt));
                attempt.order = attempt.order.filter(|_| !is_near || named.problem.is_some());
                selection.spares.push(Answer { task, program, attempt, names_problem: named.problem.is_some() });
            }
            let is_module = built.contains(named.plain.as_str()) && selection.spares.len() == before;
            match used_as {
                _ if judged.contains(&place) || is_module => {}
                Use::For(task) if is_source && selection.crowded.contains(&task) => {}
                Use::For(task) if is_source => {
                    selection
                        .notes
                        .push((task, format!("{} was not judged: {}", named.file.name, self.excuse(place, task))));
                }
                _ if (0..self.assignment.tasks.len()).any(|task| self.is_replaced(place, task)) => {}
                _ => selection.unmatched.push(named.file.path.clone()),
            }
            let is_telling =
                named.is_named_as_answer() || named.problem.is_some() && named.file.name.ends_with(ADDED_ENDING);
            let may_hide_code = is_telling || named.file.may_hide_code();
            let hides = |task: &usize| match used_as {
                Use::For(own) => own == *task && may_hide_code,
                Use::Unknown => may_hide_code,
                Use::None => false,
            };
            let tasks = open_tasks().filter(|_| named.file.text.is_none()).filter(hides);
            selection.unreadable.extend(tasks.map(|task| (task, named.file)));
        }
    }

    fn work(&self, task: usize) -> Work<'_> {
        Work { assignment: self.assignment, member: self.member, task }
    }

    fn program(&self, place: usize, task: usize) -> Program<'a> {
        self.programs.gather(place, &self.assignment.tasks[task].problem)
    }

    fn could_answer(&self, program: &Program<'_>, task: usize) -> bool {
        could_answer(&program.source, &self.assignment.tasks[task].problem)
    }

    fn is_candidate(&self, place: usize, task: usize) -> bool {
        self.is_allowed(place) && !self.is_replaced(place, task)
    }

    fn is_replaced(&self, place: usize, task: usize) -> bool {
        let (Named { file, plain, .. }, overlay) = (&self.named[place], &self.assignment.tasks[task].problem.overlay);
        let language = self.programs.language(place).map(|language| &**language);
        overlay.replacement(plain, file.text.as_deref().unwrap_or_default(), language).is_some()
    }

    fn is_allowed(&self, place: usize) -> bool {
        self.programs.language(place).is_some_and(|language| self.assignment.allows(language))
    }

    fn excuse(&self, place: usize, task: usize) -> &'static str {
        match () {
            () if self.is_replaced(place, task) => "the teacher's file takes its place",
            () if !self.is_allowed(place) => "its language is not allowed",
            () => "another file or attempt counts",
        }
    }
}
