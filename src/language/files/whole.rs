//! What the build of a whole project takes beyond the main file's imports, and what the user is told of that.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::data::{Mention, mention};
use super::names::{common_folder, folder_of, relative, shown_from};
use super::project::Project;
use super::reader::{Place, Reader};
use super::set::{FileSet, Need, SourceFile};
use super::walk::Walk;
use crate::language::imports::Linking;
use crate::language::{Language, Source};

impl Reader<'_> {
    /// Marks what goes into the build of the whole project, with its data files.
    pub(super) fn take_whole(&self, project: &Project, walk: &mut Walk<'_>, set: &mut FileSet, language: &Language) {
        let least = if language.linking() == Linking::Together { Need::IfMissed } else { Need::Always };
        let belongs =
            |name: &&String| walk.files.get(*name).is_some_and(|file| project.is_evident || file.need >= least);
        let members: Vec<String> = project.code.keys().filter(belongs).cloned().collect();
        walk.follow(members.iter().chain([&set.own]).cloned(), Need::Always, true);

        let texts: Vec<String> = walk.files.values().filter(|file| file.in_project).map(SourceFile::text).collect();
        let mut data = Vec::new();
        for name in project.listing.iter().filter(|name| !language.is_code(name.as_ref())) {
            let within = &name[project.folder.len()..];
            let is_resource = language.imports().is_some_and(|rules| rules.is_resource(within));
            let mentions = texts.iter().filter_map(|text| mention(text, within));
            let Some(mention) = is_resource.then_some(Mention::AsData).or_else(|| mentions.max()) else { continue };
            if mention == Mention::AsInput {
                set.hidden.insert(within.to_owned(), "it seems to be a sample, and the input comes on stdin");
            } else if let Some(file) = walk.files.get(name).cloned().or_else(|| self.file(name)) {
                walk.files.insert(name.clone(), SourceFile { need: Need::Always, in_project: true, ..file });
                data.push(name);
            }
        }
        // A folder that only wraps the project is no part of it.
        if !project.has_build_file {
            let names = members.iter().chain(data);
            set.home = names.fold(folder_of(&set.own), |home, name| common_folder(home, name)).into();
        }
    }
}

impl Project {
    /// Records which files it accounts for, and says so if the main file's imports alone do not show that.
    pub(super) fn describe(
        &self,
        files: &BTreeMap<String, SourceFile>,
        set: &mut FileSet,
        source: &Source,
        place: &Place,
    ) {
        let shown = |name: &String| shown_from(&source.path, &relative(folder_of(&place.name), name));
        let is_member = |name: &&String| **name != set.own && files.get(*name).is_some_and(|file| file.in_project);
        let members: Vec<&String> = self.code.keys().filter(is_member).collect();
        if members.is_empty() && set.makefile.is_none() && (self.scaffolding.is_empty() || !self.has_build_file) {
            return;
        }
        let scaffolding: Vec<&String> = self.scaffolding.iter().filter(|_| self.is_evident).collect();
        let lesser =
            Vec::from_iter(self.lesser_programs.iter().filter(|name| self.is_evident || members.contains(name)));
        set.parts = members.iter().chain(&scaffolding).chain(&lesser).map(|name| shown(name)).collect();

        let folder: PathBuf = Path::new(".").join(shown(&set.home)).components().collect();
        let folder = folder.strip_prefix(".").ok().filter(|rest| *rest != "").unwrap_or(&folder).to_owned();
        let is_plain = members.iter().all(|name| files[*name].need == Need::Always) && scaffolding.is_empty();
        let how = match &set.makefile {
            Some(makefile) => Some(format!("with a {makefile}")),
            None if (is_plain || members.is_empty()) && lesser.is_empty() => None,
            None => Some(format!("of {} files", members.len() + 1)),
        };
        let lesser: Vec<String> = lesser.iter().map(|name| relative(&set.home, name)).collect();
        let rest = match &lesser[..] {
            [] => String::new(),
            [only] => format!(", so {only} is not judged by itself"),
            _ => format!(", so these are not judged by themselves: {}", lesser.join(", ")),
        };
        set.note = how.map(|how| format!("{} is one project, {how}{rest}", folder.display()));
        set.project = Some(folder);
    }
}
