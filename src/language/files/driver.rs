//! Fits an author's file to the overlay's driver and Makefile, which start and build it under a name of their own.

use super::entry_points::entry_points;
use super::names::{file_name, folder_of, relative, resolve, stem};
use super::overlay::Overlay;
use super::set::FileSet;
use crate::language::Source;
use crate::text::names::letters;

/// Whether a driver can call the source, whose name is `own`, and would not meet a second program in it.
pub(super) fn can_be_driven(source: &Source, own: &str, overlay: &Overlay) -> bool {
    let Source { language, text, .. } = source;
    language.imports().is_some_and(|rules| rules.can_be_driven(text))
        && overlay.replacement(own, text, Some(language)).is_none()
        && !entry_points(own, text, language, None, overlay).is_empty()
}

/// The name by which the teacher's files ask for the author's, from that file's folder, if they do not reach it yet.
pub(super) fn name_asked_for(source: &Source, files: &FileSet, problem: &str) -> Option<String> {
    let language = &*source.language;
    if let Some(declared) = language.declared_name(&files.own, &source.text) {
        let is_beside_given = files.others.values().any(|file| file.is_given);
        return Some(file_name(&declared).to_owned()).filter(|name| is_beside_given && name != file_name(&files.own));
    }
    if files.is_own_named {
        return None;
    }
    let is_usual = |name: &String| ["solution".into(), letters(problem)].contains(&letters(stem(name)));
    let imported = imported_by_driver(source, files).into_iter();
    let name = imported.min_by_key(|name| (!is_usual(name), files.others.contains_key(name)));
    Some(relative(folder_of(&files.own), &name.or_else(|| missed_by_makefile(source, files))?))
}

/// The sources beside the driver that it imports, and that are not the teacher's.
fn imported_by_driver(source: &Source, files: &FileSet) -> Vec<String> {
    let (Some(driver), Some(rules)) = (files.others.get(&files.main), source.language.imports()) else {
        return Vec::new();
    };
    let folder = folder_of(&files.main);
    let is_given = |name: &String| files.others.get(name).is_some_and(|file| file.is_given);
    let imports = rules.imports(file_name(&files.main), &driver.text()).into_iter().filter(|import| !import.spare);
    let asked = imports.map(|import| Vec::from_iter(import.places.iter().filter_map(|place| resolve(folder, place))));
    let open = asked.filter(|places| !places.iter().any(is_given)).flatten();
    open.filter(|name| source.language.is_source(name.as_ref()) && folder_of(name) == folder).collect()
}

/// The one source that the teacher's Makefile names, itself or by its object file, and that the set lacks.
fn missed_by_makefile(source: &Source, files: &FileSet) -> Option<String> {
    let makefile = files.others.get(&format!("{}{}", files.home, files.makefile.as_ref()?))?;
    let (rules, extension) = (makefile.is_given.then(|| makefile.text())?, files.own.rsplit_once('.')?.1);
    let words = rules.split(|sign: char| !sign.is_alphanumeric() && !"_-./".contains(sign));
    let named = words.filter(|word| word.ends_with(".o") || source.language.is_source(word.as_ref()));
    let named = named.filter(|word| word.starts_with(char::is_alphanumeric));
    let mut missed: Vec<String> = named.map(|word| format!("{}{word}", files.home)).collect();
    if missed.iter().any(|name| stem(name) == stem(&files.own)) {
        return None;
    }
    let is_made_from = |name: &str, other: &str| stem(other) == stem(name) && source.language.is_linked(other);
    missed.retain(|name| !files.others.keys().any(|other| is_made_from(name, other)));
    let first = missed.first().filter(|first| missed.iter().all(|name| stem(name) == stem(first)))?;
    Some(first.strip_suffix(".o").map_or_else(|| first.clone(), |name| format!("{name}.{extension}")))
}
