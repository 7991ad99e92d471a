//! Makes a program of one of a student's files: with its project and its imports, under the teacher's overlay.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::handins::{HandInFile, Named, Naming};
use crate::language::{FileTree, Language, Lookup, Need, Payload, Source, Surveys, folder_of};
use crate::problem::Problem;
use crate::workspace::repository::Repository;
use crate::workspace::{could_answer, libraries_of, reader_for};

/// Its files are known by their places among the student's.
#[derive(Clone)]
pub struct Program<'a> {
    pub place: usize,
    pub file: &'a HandInFile,
    pub source: Source,
    /// The student's other files that it may be built with.
    pub modules: Vec<usize>,
    /// Those of them that it asks for by name, or that belong to its project.
    pub imported: Vec<usize>,
}

pub struct Programs<'a, 'b> {
    named: &'b [Named<'a>],
    naming: Naming<'a>,
    /// The real paths of the folders that hold other people's work.
    closed: &'b [PathBuf],
    /// Every version of each file that was read, by its plain name and by the name that it came with.
    versions: HashMap<&'b str, Vec<usize>>,
    by_path: HashMap<&'a Path, usize>,
}

/// A hand-in as one of its files sees it, with the workspace's libraries around it.
struct View<'v> {
    programs: &'v Programs<'v, 'v>,
    place: usize,
    /// The name of the hand-in's own folder.
    top: String,
    libraries: Repository<'v>,
}

impl<'a, 'b> Programs<'a, 'b> {
    pub fn new(named: &'b [Named<'a>], naming: Naming<'a>, closed: &'b [PathBuf]) -> Self {
        let mut versions = HashMap::<&str, Vec<usize>>::new();
        for (place, Named { file, plain, .. }) in named.iter().enumerate().filter(|(_, named)| named.file.was_read()) {
            for name in [plain, &file.name] {
                versions.entry(name).or_default().push(place);
            }
        }
        let by_path = named.iter().enumerate().map(|(place, named)| (named.file.path.as_path(), place)).collect();
        Self { named, naming, closed, versions, by_path }
    }

    /// `None` unless it is a source file.
    pub fn language(&self, place: usize) -> Option<&'a Arc<Language>> {
        let file = self.named[place].file;
        self.naming.catalogue.workspace.languages.of_file(file.name.as_ref()).filter(|_| file.text.is_some())
    }

    /// One for each place. A file that only serves an answer is left alone, or each would read the whole project again.
    pub fn gather_all(&self, places: &[usize], problem: &Problem) -> Vec<Program<'a>> {
        let is_answer = |place: usize| places.len() == 1 || could_answer(&self.alone(place).source, problem);
        let answers: Vec<_> =
            places.iter().map(|place| is_answer(*place).then(|| self.gather(*place, problem))).collect();
        let serving: HashSet<usize> = answers.iter().flatten().flat_map(|answer| answer.imported.clone()).collect();
        let other =
            |place: usize| if serving.contains(&place) { self.alone(place) } else { self.gather(place, problem) };
        answers.into_iter().zip(places).map(|(answer, place)| answer.unwrap_or_else(|| other(*place))).collect()
    }

    fn alone(&self, place: usize) -> Program<'a> {
        let file = self.named[place].file;
        let language = self.language(place).expect("only source files are made programs of");
        let source = Source::of_text(&file.path, language, file.text.as_deref().unwrap_or_default());
        Program { place, file, source, modules: Vec::new(), imported: Vec::new() }
    }

    pub fn gather(&self, place: usize, problem: &Problem) -> Program<'a> {
        let (Program { file, source, .. }, workspace) = (self.alone(place), self.naming.catalogue.workspace);
        let language = &source.language;
        let view = View {
            programs: self,
            place,
            top: workspace.detached_folder(),
            libraries: libraries_of(language, self.closed),
        };
        let name = self.named[place].build_name();
        let location = workspace.detached_place(name, self.naming.folder_for(name, &problem.id), language);
        let source = reader_for(problem, &view, &Surveys::default()).read(source, &location);

        let place_of = |path: &PathBuf| self.by_path.get(path.as_path()).copied().filter(|other| *other != place);
        let own = || source.files.others.values().filter(|file| !file.is_given);
        let named = own().filter(|file| file.need == Need::Always).map(|file| &file.path);
        let imported: BTreeSet<usize> = named.chain(&source.files.parts).filter_map(place_of).collect();
        let modules: BTreeSet<usize> = own().filter_map(|file| place_of(&file.path)).chain(imported.clone()).collect();
        Program {
            place,
            file,
            modules: modules.into_iter().collect(),
            imported: imported.into_iter().collect(),
            source,
        }
    }

    /// The file that the one at `place` means by `wanted`. Of several versions it is the newest, or for an older attempt
    /// the nearest. Where nothing orders them, it is the one with that very name.
    fn version(&self, wanted: &str, place: usize) -> Option<usize> {
        let own = &self.named[place];
        if wanted == own.build_name() {
            return Some(place);
        }
        let number = |place: &usize| self.named[*place].file.receipt.number;
        let is_latest = self.versions[own.plain.as_str()].iter().all(|other| number(other) <= number(&place));
        let distance = |other: &&usize| {
            let apart = match (number(other), number(&place)) {
                (Some(other), Some(own)) if other != own && is_latest => u64::MAX - other,
                (Some(other), Some(own)) => other.abs_diff(own),
                _ => 0,
            };
            (apart, self.named[**other].file.name != wanted)
        };
        self.versions.get(wanted)?.iter().filter(|other| **other != place).min_by_key(distance).copied()
    }
}

impl FileTree for View<'_> {
    fn find(&self, name: &str) -> Lookup {
        let Some(within) = name.strip_prefix(&self.top) else {
            // The answer is the same whether or not a file is there, so it tells nothing of the teacher's disk.
            return match self.libraries.find(name) {
                found @ Lookup::Found(..) => found,
                _ if self.libraries.covers(name) => Lookup::Absent,
                _ => Lookup::Hidden("it is outside the hand-in"),
            };
        };
        let Some(place) = self.programs.version(within, self.place) else { return Lookup::Absent };
        let HandInFile { path, text, data, .. } = self.programs.named[place].file;
        let payload = text.as_deref().map(Payload::of_text).or_else(|| data.clone().map(Payload::Memory));
        payload.map_or(Lookup::Absent, |payload| Lookup::Found(path.clone(), payload))
    }

    /// Where attempts are told apart, a project has only the files of its own.
    fn list(&self, folder: &str) -> Option<Vec<String>> {
        let (folder, own) = (folder.strip_prefix(&self.top)?, self.programs.named[self.place].file.receipt);
        let belongs = |named: &&Named<'_>| {
            named.file.was_read()
                && named.file.name.starts_with(folder)
                && (own.numbers_files || named.file.receipt.number == own.number)
        };
        let names: BTreeSet<&str> = self.programs.named.iter().filter(belongs).map(Named::build_name).collect();
        Some(names.into_iter().map(|name| format!("{}{name}", self.top)).collect())
    }

    fn beside(&self, folder: &str) -> Vec<String> {
        self.list(folder).into_iter().flatten().filter(|name| folder_of(name) == folder).collect()
    }
}
