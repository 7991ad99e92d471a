//! Tells which problem a student's file is for, and how sure that is.

use std::ops::Range;

use heck::ToSnakeCase;

use super::HandInFile;
use crate::course::decorations::{mentions, undecorated, words};
use crate::language::{folder_of, is_named_as_test};
use crate::workspace::Catalogue;

#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub catalogue: &'a Catalogue<'a>,
    /// The ids of the problems that were set, which the catalogue may not list. With none, any may have been.
    pub set: &'a [&'a str],
}

/// A student's file, with what its name says.
pub struct Named<'a> {
    pub file: &'a HandInFile,
    /// Its name as the student gave it, before any tool added to it.
    pub plain: String,
    /// The id of the problem that it, or a folder above it, is named after.
    pub problem: Option<&'a str>,
    /// That name is the problem's alone, as `sum (1)` is and `sum_fixed` is not.
    pub is_certain: bool,
    /// It is certain, and by the file's own name.
    is_by_own_name: bool,
}

impl<'a> Naming<'a> {
    pub fn is_problem(self, name: &str) -> bool {
        self.id_of(name).is_some()
    }

    pub fn is_source(self, name: &str) -> bool {
        self.catalogue.workspace.languages.of_file(name.as_ref()).is_some()
    }

    /// The file's own name decides, and then the nearest folder. A name that only mentions a problem comes last.
    pub fn name(self, file: &'a HandInFile) -> Named<'a> {
        let (folder, name) = file.name.split_at(file.name.rfind('/').map_or(0, |slash| slash + 1));
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let parts = || [stem].into_iter().chain(folder.rsplit('/'));
        let named = parts().find_map(|part| Some((part, self.id_of(self.plain(part))?)));
        let (problem, is_certain) = match named {
            Some((part, id)) => {
                let mut readings = undecorated(part).filter_map(|form| self.id_spelt(form)).chain(self.mentioned(part));
                // Only its own name can leave two readings, as `sum-2` does if both it and `sum` are problems.
                (Some(id), undecorated(part).count() == 1 || readings.all(|other| other == id))
            }
            None => {
                let mentioned = parts().find_map(|part| self.only_mention(part));
                (mentioned.or_else(|| self.expecting(&format!("{}{extension}", self.plain(stem)))), false)
            }
        };
        let is_by_own_name = is_certain && self.is_problem(self.plain(stem));
        Named { file, is_by_own_name, plain: format!("{folder}{}{extension}", self.plain(stem)), problem, is_certain }
    }

    /// The highest folder above a file that holds nothing but answers to the problem `id`, if one is known.
    pub fn folder_for<'n>(self, name: &'n str, id: &str) -> Option<&'n str> {
        let is_for_it = |part: &str| self.id_of(self.plain(part)).or_else(|| self.only_mention(part)) == Some(id);
        let mut folders = name.match_indices('/').map(|(slash, _)| &name[..=slash]);
        let named = || folders.find(|folder| folder.rsplit('/').nth(1).is_some_and(is_for_it));
        (self.set == [id]).then_some("").or_else(named)
    }

    /// What is left of a name such as `sum - Jane Doe` or `jdoe_sum` without the one problem that it mentions.
    pub fn without_problem(self, name: &str) -> Option<String> {
        // A count in brackets is no part of the student's name.
        let name = undecorated(name).find(|form| !form.ends_with([')', ']']))?;
        let words = words(name);
        let [(run, id)] = &self.mentions_among(&words)[..] else { return None };
        // A problem's name may start with a number of its own, but here that is the student's, as in `41207_sum`.
        let is_enough = |start: &usize| self.id_of(&words[*start..run.end].join(" ")) == Some(id);
        let run = run.clone().rfind(is_enough)?..run.end;
        let rest = [&words[..run.start], &words[run.end..]].concat();
        let first = rest.first()?;
        // The rest keeps its own punctuation if it is in one piece.
        let place = |word: &str| word.as_ptr().addr() - name.as_ptr().addr();
        let piece = if run.start == 0 { &name[place(first)..] } else { &name[..place(words[run.start])] };
        let is_whole = run.start == 0 || run.end == words.len();
        Some(if is_whole { piece.trim_end_matches([' ', '-', '_']).to_owned() } else { rest.join(" ") })
    }

    /// The one problem that was set whose unit tests expect a file of this name.
    fn expecting(self, name: &str) -> Option<&'a str> {
        let expects = |id: &&str| {
            let problem = self.catalogue.folder_meant_by(id).and_then(|folder| self.catalogue.load(folder).ok());
            problem.is_some_and(|it| it.unit_tests.as_ref().is_some_and(|tests| tests.layout.namesake(name).is_some()))
        };
        let [only] = self.set.iter().copied().filter(expects).collect::<Vec<_>>()[..] else { return None };
        Some(only)
    }

    fn id_of(self, name: &str) -> Option<&'a str> {
        let listed = || self.catalogue.folder_meant_by(name)?.file_name()?.to_str();
        self.set.iter().copied().find(|id| *id == name).or_else(listed)
    }

    /// The problem whose id this is, with the same breaks between its words.
    fn id_spelt(self, name: &str) -> Option<&'a str> {
        let dashed = |name: &str| name.to_lowercase().replace(['_', ' '], "-");
        self.id_of(name).filter(|id| dashed(id) == dashed(name))
    }

    /// A number stays if it is part of a problem's name, as in `part-1`.
    fn plain(self, name: &str) -> &str {
        let forms: Vec<&str> = undecorated(name).collect();
        let loosely = || forms.iter().rfind(|form| self.is_problem(form));
        forms.iter().find(|form| self.id_spelt(form).is_some()).or_else(loosely).unwrap_or(&forms[forms.len() - 1])
    }

    /// What a tool added is looked into only if the rest mentions no problem.
    fn only_mention(self, name: &str) -> Option<&'a str> {
        let mut forms: Vec<&str> = undecorated(name).collect();
        // The `-2` of `max_part-2` only looks like a decoration: without it, a problem's name is cut in two.
        let cuts_a_name = |two: &[&str]| {
            let cut = two[0].strip_prefix(two[1]).unwrap_or_default();
            self.mentioned(two[1]).len() + self.mentioned(cut).len() < self.mentioned(two[0]).len()
        };
        forms.truncate(forms.windows(2).position(cuts_a_name).map_or(forms.len(), |last| last + 1));
        let ids = forms.into_iter().rev().map(|form| self.mentioned(form)).find(|ids| !ids.is_empty())?;
        ids.iter().all(|id| *id == ids[0]).then_some(ids[0])
    }

    /// A capital or a digit starts a word too, as in `MySum2`.
    fn mentioned(self, name: &str) -> Vec<&'a str> {
        let (mut split, mut after_digit) = (String::new(), false);
        for sign in name.to_snake_case().chars() {
            split.extend((std::mem::replace(&mut after_digit, sign.is_ascii_digit()) != after_digit).then_some('_'));
            split.push(sign);
        }
        self.mentions_among(&words(&split)).into_iter().map(|(_, id)| id).collect()
    }

    fn mentions_among(self, words: &[&str]) -> Vec<(Range<usize>, &'a str)> {
        mentions(words, |run| self.id_of(run).filter(|id| self.set.is_empty() || self.set.contains(id)))
    }
}

impl Named<'_> {
    /// Its name in a build. A `-1` may be the author's own, unless the course system is one that adds it.
    pub fn build_name(&self) -> &str {
        let is_decorated =
            self.file.receipt.numbers_files || self.file.name[folder_of(&self.file.name).len()..].contains([' ', '(']);
        if is_decorated { &self.plain } else { &self.file.name }
    }

    /// Without its folder.
    pub fn plain_name(&self) -> &str {
        self.plain.rsplit('/').next().unwrap_or_default()
    }

    /// After its problem, or with a word that only an answer has.
    pub fn is_named_as_answer(&self) -> bool {
        let stem = self.stem();
        let word = stem.trim_end_matches(|sign: char| sign == '_' || sign.is_ascii_digit());
        self.is_by_own_name || ["solution", "answer", "submission"].contains(&word)
    }

    pub fn is_named_as_test(&self) -> bool {
        is_named_as_test(&self.plain) && !self.problem.is_some_and(is_named_as_test)
    }

    /// In lower case, with an underscore between words.
    fn stem(&self) -> String {
        let name = self.plain_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_snake_case()
    }
}
