//! Finds the sources that a program needs and does not name, such as the `arith.c` behind `util.h`.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::names::folder_of;
use super::project::Project;
use super::reader::{Place, Reader};
use super::set::{Need, SourceFile};
use super::walk::Walk;
use crate::language::Language;
use crate::language::imports::{Linking, words};

/// Among more neighbours than this, none is taken for a helper unless it is imported.
const MAX_NEIGHBOURS: usize = 100;

impl Reader<'_> {
    /// Offers the build the teacher's sources, which are `given`, and those of the author's that it seems to need.
    pub(super) fn offer_helpers<'n>(
        &self,
        walk: &mut Walk<'_>,
        given: impl Iterator<Item = &'n String>,
        project: Option<&Project>,
        place: &Place,
        language: &Language,
    ) {
        if language.linking() != Linking::Together {
            return;
        }
        let is_program = |name: &String| self.signature.is_none() && language.is_program(&walk.files[name].text());
        let given: Vec<String> = given.filter(|name| language.is_linked(name) && !is_program(name)).cloned().collect();
        walk.follow(given, Need::IfMissed, false);
        let neighbours = project.is_none().then(|| self.helpers_beside(place, language)).flatten();
        link_helpers(walk, project.map(|project| &project.code).or(neighbours.as_deref()), language);
    }

    /// The sources beside a program that stands alone, which are no answers themselves.
    fn helpers_beside(&self, place: &Place, language: &Language) -> Option<Rc<BTreeMap<String, SourceFile>>> {
        // A function's neighbours may be the answers to other problems, and nothing in them shows it.
        if self.signature.is_some() {
            return None;
        }
        let folder = folder_of(&place.name);
        let find = || {
            let is_helper = |text: &str| {
                let may_start = words(text).any(|word| word == "main") && language.is_program(text);
                !may_start && (self.driver(language).is_none() || self.entry_points("", text, language).is_empty())
            };
            let mut names = self.tree.beside(folder);
            names.retain(|name| language.is_linked(name));
            let files = names.iter().filter(|_| (2..=MAX_NEIGHBOURS).contains(&names.len()));
            let files = files.filter_map(|name| Some((name.clone(), self.code(name)?)));
            Rc::new(files.filter(|(_, file)| is_helper(&file.text())).collect())
        };
        let key = [folder, &language.id, self.problem].map(String::from);
        Some(self.surveys.helpers.borrow_mut().entry(key).or_insert_with(find).clone())
    }
}

/// Offers the build each of the `helpers` that defines something which the program uses and does not define.
fn link_helpers(walk: &mut Walk<'_>, helpers: Option<&BTreeMap<String, SourceFile>>, language: &Language) {
    let is_used = |walk: &Walk<'_>, name: &String| walk.files.get(name).is_some_and(|file| file.need != Need::Never);
    let defined_in = |file: &SourceFile| language.definitions(&file.text()).unwrap_or_default();
    let helpers = helpers.into_iter().flatten().filter(|(name, _)| language.is_linked(name) && !is_used(walk, name));
    let mut helpers: Vec<_> = helpers.map(|(name, file)| (name, file, defined_in(file))).collect();
    let (mut counted, mut named, mut defined) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    while !helpers.is_empty() {
        for (_, file) in walk.files.iter().filter(|(name, _)| is_used(walk, name) && counted.insert((*name).clone())) {
            named.extend(words(&file.text()).map(String::from));
            defined.extend(defined_in(file));
        }
        let is_wanted = |offered: &BTreeSet<String>| offered.difference(&defined).any(|name| named.contains(name));
        let Some(index) = helpers.iter().position(|(.., offered)| is_wanted(offered)) else { return };
        let (name, file, _) = helpers.remove(index);
        walk.files.entry(name.clone()).or_insert_with(|| file.clone());
        walk.follow([name.clone()], Need::IfMissed, false);
    }
}
