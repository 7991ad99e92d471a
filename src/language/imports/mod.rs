//! Finds the files beside a source that it imports, so that a build gets those and no others.
//!
//! The compiler cannot read the user's folder. A file that is not brought along is, to the compiler, not there.

mod c;
mod java;
mod javascript;
mod lone;
mod python;
mod rust;

use std::collections::{HashSet, VecDeque};
use std::path::Path;

use bytesize::ByteSize;

use super::adapter::{Bundle, Unfit};
use super::source::{MAX_SOURCE_SIZE, read_text};
use super::{Language, Source};
use crate::text::files::has_extension;

pub const MAX_MODULES: usize = 100;

/// For all of a source's modules together.
pub const MAX_MODULES_SIZE: ByteSize = ByteSize::mib(4);

/// A header, module or class in a file of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    /// Its path from the source's folder, with no `.` or `..` in it.
    pub name: String,
    pub text: String,
    /// Nothing imports it by name, and it may be somebody else's. It is built only if the build fails for want of it.
    pub spare: bool,
}

/// One file that a source asks for.
struct Import {
    /// Where it may be, from the folder of the file that asks. The first that exists is the one.
    places: Vec<String>,
    /// The places are from the source's own folder instead.
    from_top: bool,
    spare: bool,
}

impl Import {
    fn beside(places: impl IntoIterator<Item = String>) -> Self {
        Self { places: places.into_iter().collect(), from_top: false, spare: false }
    }
}

/// How files refer to each other in one language.
trait Imports {
    /// `name` is empty for the source itself.
    fn imports(&self, name: &str, text: &str) -> Vec<Import>;

    /// Whether it does anything when it is run by itself.
    fn is_program(&self, text: &str) -> bool;

    /// Extensions that a module may have, beyond those of the language.
    fn header_extensions(&self) -> &[&str] {
        &[]
    }

    /// Whether a spare file could be a module at all.
    fn is_worth_keeping(&self, _spare: &str) -> bool {
        true
    }

    /// Whether a failed build's diagnostics ask for a spare module.
    fn is_missed(&self, _name: &str, _diagnostics: &str) -> bool {
        false
    }

    /// Does what the build needs, beyond having the modules' files.
    fn complete(&self, _bundle: &mut Bundle, _modules: &[&Module]) {}

    /// Whether the compile command checks just one file, so that each module needs a turn of its own.
    fn is_checked_apart(&self) -> bool {
        false
    }
}

fn imports_of(language: &Language) -> Option<&'static dyn Imports> {
    Some(match language.id.as_str() {
        "c" => &c::Includes { extensions: &["c"] },
        "cpp" => &c::Includes { extensions: &["cpp", "cc", "cxx", "c"] },
        "go" | "kotlin" => &lone::Lone,
        "java" => &java::Classes,
        "javascript" => &javascript::Requires,
        "python" | "pypy" | "python2" => &python::Modules,
        "rust" => &rust::Mods,
        _ => return None,
    })
}

impl Source {
    /// Adds what it imports from its own folder or below, but for files that `is_secret(folder, file)`, by real paths.
    pub fn with_modules(self, is_secret: impl Fn(&Path, &Path) -> bool) -> Self {
        let Ok(folder) = Path::new(".").join(self.folder()).canonicalize() else { return self };
        let language = self.language.clone();
        let locate = |name: &str| {
            let real = folder.join(name).canonicalize().ok()?;
            let fit = real.starts_with(&folder) && language.is_code(&real) && real.is_file();
            (fit && !is_secret(&folder, &real)).then_some(real)
        };
        self.with_modules_from(locate, |real| read_text(&real).ok())
    }

    /// Adds what it imports, from wherever `locate` finds a file by its path from the source's folder.
    ///
    /// It stops just past the limits, which the build then reports.
    pub fn with_modules_from<F>(
        mut self,
        locate: impl Fn(&str) -> Option<F>,
        read: impl Fn(F) -> Option<String>,
    ) -> Self {
        let Some(rules) = imports_of(&self.language).filter(|_| !self.is_too_large()) else { return self };
        let mut waiting = VecDeque::new();
        let file_name = || self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let own_name = self.parts.as_ref().map_or_else(file_name, |parts| parts.main.clone());
        enqueue(&mut waiting, &own_name, false, rules.imports("", &self.text));
        let locate = |name: String| {
            let file = self.language.is_code(name.as_ref()).then(|| locate(&name))??;
            Some((name, file))
        };
        let mut seen = HashSet::from([own_name]);
        let mut modules = Vec::new();
        while let Some(Import { places, spare, .. }) = waiting.pop_front() {
            let Some((name, file)) = places.into_iter().find_map(locate) else { continue };
            let Some(text) = seen.insert(name.clone()).then(|| read(file)).flatten() else { continue };
            modules.push(Module { name, text, spare });
            let (module, excess) = (&modules[modules.len() - 1], check_limits(&modules).is_err());
            if spare && (excess || !rules.is_worth_keeping(&module.text)) {
                modules.pop();
            } else if excess {
                break;
            } else {
                enqueue(&mut waiting, &module.name, spare, rules.imports(&module.name, &module.text));
            }
        }
        self.modules = modules;
        self
    }

    /// Whether it could answer a stdin/stdout problem, as opposed to only serving another file.
    pub fn is_program(&self) -> bool {
        self.is_too_large() || self.language.is_program(&self.text)
    }

    /// The modules that a failed build's diagnostics ask for.
    pub fn missed_modules(&self, diagnostics: &str) -> impl Iterator<Item = &Module> {
        let rules = imports_of(&self.language);
        self.modules.iter().filter(move |module| rules.is_some_and(|rules| rules.is_missed(&module.name, diagnostics)))
    }
}

impl Language {
    pub(super) fn is_program(&self, text: &str) -> bool {
        imports_of(self).is_none_or(|rules| rules.is_program(text))
    }

    /// The files that the one called `name` asks for outright.
    pub(super) fn named_in(&self, name: &str, text: &str) -> Vec<String> {
        let mut asked = VecDeque::new();
        enqueue(&mut asked, name, false, imports_of(self).map(|rules| rules.imports(name, text)).unwrap_or_default());
        asked.into_iter().filter(|import| !import.spare).flat_map(|import| import.places).collect()
    }

    /// Whether a file is named as a source or a header in this language.
    pub fn is_code(&self, path: &Path) -> bool {
        let headers = imports_of(self).map_or(&[][..], Imports::header_extensions);
        self.is_source(path) || has_extension(path, headers) || self.is_shell() && (path == "build" || path == "run")
    }

    /// Puts `modules` in a build, and gives those that the compile command must be run on one by one.
    pub fn add_modules(&self, bundle: &mut Bundle, modules: &[&Module]) -> Result<Vec<String>, Unfit> {
        check_limits(modules.iter().copied())?;
        for Module { name, text, .. } in modules {
            if bundle.files.iter().any(|(taken, _)| taken == name) {
                return Err(Unfit(format!(
                    "it imports {name}, a name that the judge uses in builds; rename that file"
                )));
            }
            bundle.files.push((name.clone(), text.clone()));
        }
        let Some(rules) = imports_of(self) else { return Ok(Vec::new()) };
        rules.complete(bundle, modules);
        Ok(modules.iter().filter(|_| rules.is_checked_apart()).map(|module| module.argument()).collect())
    }
}

impl Module {
    /// The name as a word of a command, where it must not pass for a flag.
    fn argument(&self) -> String {
        format!("./{}", self.name)
    }
}

fn check_limits<'m>(modules: impl IntoIterator<Item = &'m Module>) -> Result<(), Unfit> {
    let mut total = 0;
    for (index, Module { name, text, .. }) in modules.into_iter().enumerate() {
        total += text.len() as u64;
        let excess = if text.len() as u64 > MAX_SOURCE_SIZE.as_u64() {
            format!("{name}, which is larger than {MAX_SOURCE_SIZE}, the limit for a source file")
        } else if index == MAX_MODULES {
            format!("more than {MAX_MODULES} files, which is the limit")
        } else if total > MAX_MODULES_SIZE.as_u64() {
            format!("more than {MAX_MODULES_SIZE} of source, which is the limit")
        } else {
            continue;
        };
        return Err(Unfit(format!("it imports {excess}")));
    }
    Ok(())
}

/// Spare files go last, so that one which is also imported by name is not taken for spare.
fn enqueue(waiting: &mut VecDeque<Import>, asker: &str, is_spare: bool, imports: Vec<Import>) {
    for Import { places, from_top, spare } in imports {
        let folder = asker.rsplit_once('/').filter(|_| !from_top).map_or("", |(folder, _)| folder);
        let places = places.iter().filter_map(|place| resolve(folder, place)).collect();
        let import = Import { places, from_top: true, spare: spare || is_spare };
        if import.spare { waiting.push_back(import) } else { waiting.push_front(import) }
    }
}

/// The plain name of `path` as seen from `folder`, unless it leads above the top.
pub(super) fn resolve(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!path.starts_with('/')).then(|| parts.join("/"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_resolved_name_stays_below_the_top(folder in "(a(/b)?)?", path in "[a./]{0,12}") {
            let name = resolve(&folder, &path).unwrap_or_default();
            prop_assert!(Path::new(&name).components().all(|part| matches!(part, std::path::Component::Normal(_))));
        }
    }
}
