//! Finds the files of a solution that a suite of unit tests judges.

use std::sync::Arc;

use super::names::{folder_of, relative, resolve, upwards};
use super::reader::{Place, Reader};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::walk::Walk;
use crate::language::Source;
use crate::language::unit_tests::SuiteLayout;

impl Reader<'_> {
    /// Takes the files that the reference has too, and what they all import. A file with a name of the reference's, in
    /// a folder that is for this problem alone, brings the rest of its project as well.
    pub(super) fn read_for_suite(&self, source: Source, place: &Place, layout: &SuiteLayout) -> Source {
        let (language, own) = (&*source.language, &place.name);
        let expected = folder_of(layout.name_for(own));
        let top = upwards(folder_of(own), &place.repository).take(expected.matches('/').count() + 1).last();
        let top = top.unwrap_or(folder_of(own));
        let rank = layout.namesake(own).unwrap_or(layout.names.len());

        let mut names: Vec<String> =
            layout.names.iter().filter_map(|name| resolve(folder_of(own), &relative(expected, name))).collect();
        let starts = names.clone();
        let is_project =
            rank < layout.names.len() && place.problem_folder.as_ref().is_some_and(|it| top.starts_with(it));
        names.extend(is_project.then(|| self.tree.list(top)).flatten().unwrap_or_default());

        let mut walk = Walk::new(self.tree, language, top);
        walk.search_in([folder_of(own)]);
        walk.files = self.load_all(None, names.iter(), language);
        walk.files.retain(|_, file| !(self.stands_alone)(&file.text()));
        walk.files.insert(own.clone(), SourceFile::new(source.path.clone(), Payload::of_text(&source.text)));
        walk.follow([own.clone()].into_iter().chain(starts), Need::Always, true);

        // The file that is nearest to the reference's main one leads, and the others are its parts. One that nothing
        // imports, and that could be the answer too, is not.
        let mut parts = Vec::new();
        for (name, file) in walk.files.iter_mut().filter(|(name, _)| *name != own) {
            let is_part = match layout.namesake(name) {
                Some(other) => other > rank,
                None => file.in_project || !layout.could_stand_in(name, &file.text(), language),
            };
            parts.extend(is_part.then(|| file.path.clone()));
            (file.need, file.in_project) = (Need::Never, true);
        }
        let set = FileSet { own: own.clone(), main: own.clone(), home: top.into(), parts, ..FileSet::default() };
        Source { files: Arc::new(walk.finish(set)), in_package: false, ..source }
    }
}
