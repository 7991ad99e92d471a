//! Reads the files that a listing names, and lets no link or include lead out of their package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use super::names::{file_name, resolve, stem};
use super::set::{FileSet, Need, Payload, SourceFile};
use super::tree::{FileTree, Lookup, MAX_LISTED_FILES};
use super::walk::Walk;
use crate::language::Language;
use crate::language::imports::Linking;
use crate::language::listing::{Added, Content, Listing};
use crate::language::source::{MAX_LISTED_SIZE, Source, SourceError};

const HEADERS: [&str; 4] = ["h", "hh", "hpp", "hxx"];

type Constants = BTreeMap<String, String>;

/// Where a program's files may really be. Both paths are real ones.
pub struct Bounds {
    pub package: PathBuf,
    /// A contest's problems share a header, such as `validation.h`, through links. Nothing else is read from here.
    pub contest: PathBuf,
}

/// A program's own files, each by its name in the program's folder and its real path.
pub type OwnFiles = Vec<(String, PathBuf)>;

impl Bounds {
    fn admit(&self, path: &Path) -> Result<PathBuf, SourceError> {
        let real = path.canonicalize().map_err(unreadable(path))?;
        let is_header = HEADERS.iter().any(|known| real.extension().is_some_and(|extension| extension == *known));
        let is_shared = is_header && real.starts_with(&self.contest);
        if real.starts_with(&self.package) || is_shared {
            return Ok(real);
        }
        Err(SourceError::unsupported(path, "it is a link that leads out of its package; put a copy in its place"))
    }
}

impl Listing {
    /// Names that start with a dot or a dash are passed over, as packages ask.
    pub fn own_files(&self, bounds: &Bounds) -> Result<OwnFiles, SourceError> {
        let (mut files, mut waiting) = (Vec::new(), vec![(String::new(), self.path.clone())]);
        for _ in 0..MAX_LISTED_FILES {
            let Some((name, path)) = waiting.pop() else {
                files.sort();
                return Ok(files);
            };
            let real = bounds.admit(&path)?;
            if real.is_file() {
                let own_name = || path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                files.push((if name.is_empty() { own_name() } else { name }, real));
            } else if real.is_dir() {
                for entry in path.read_dir().map_err(unreadable(&path))? {
                    let last = entry.map_err(unreadable(&path))?.file_name();
                    let shown = last.to_string_lossy();
                    if !shown.starts_with(['.', '-']) && shown != "__pycache__" {
                        waiting.push((Path::new(&name).join(&*shown).display().to_string(), path.join(&last)));
                    }
                }
            }
        }
        Err(SourceError::unsupported(
            &self.path,
            format!("it has more than {MAX_LISTED_FILES} files, which is the limit"),
        ))
    }

    /// The program, with what it imports from beside it. C and C++ may include from anywhere in the package.
    pub fn read(&self, own: &OwnFiles, language: &Arc<Language>, bounds: &Bounds) -> Result<Source, SourceError> {
        let is_folder = self.path.is_dir();
        let folder = if is_folder { &self.path } else { self.path.parent().unwrap_or(Path::new("")) };
        let mut tree = PackageTree { top: folder.to_owned(), bounds: Some(bounds), constants: &self.constants };
        let mut set = FileSet { entry: self.entry.clone(), packaged: true, ..FileSet::default() };
        let real = Path::new(".").join(folder).canonicalize().map_err(unreadable(folder))?;
        if let Some(below) = real.strip_prefix(&bounds.package).ok().filter(|_| language.has_headers()) {
            set.home = below.iter().map(|step| format!("{}/", step.to_string_lossy())).collect();
            tree.top = match folder.ends_with(below) {
                true => folder.ancestors().nth(below.iter().count()).unwrap_or(folder).to_owned(),
                false => bounds.package.clone(),
            };
        }
        for (name, path) in own {
            let is_code = !is_folder || language.is_code(name.as_ref());
            let payload = load(&Content::File(path.clone()), is_code, &self.constants)?;
            set.others.insert(format!("{}{name}", set.home), member(folder.join(name), payload));
        }
        if let ([(name, _)], false) = (&own[..], is_folder) {
            set.own = format!("{}{name}", set.home);
        }
        set.add(&self.added, language, &self.constants)?;
        set.into_source(&self.path, language, &tree)
    }
}

/// What a package's program may import, beside its own files.
struct PackageTree<'a> {
    top: PathBuf,
    /// With none, nothing can be read.
    bounds: Option<&'a Bounds>,
    constants: &'a Constants,
}

impl FileTree for PackageTree<'_> {
    fn find(&self, name: &str) -> Lookup {
        let path = self.top.join(name);
        let real = self.bounds.and_then(|bounds| bounds.admit(&path).ok());
        // A file with no extension may be one of the cases.
        let real =
            real.filter(|real| real.is_file() && real.extension().is_some() && real.extension() == path.extension());
        let payload = real.and_then(|real| load(&Content::File(real), true, self.constants).ok());
        payload.map_or(Lookup::Absent, |payload| Lookup::Found(path, payload))
    }
}

impl Source {
    /// The same program with files that a package adds to it, one of which may be where it now starts.
    pub fn including(&self, added: &[Added]) -> Result<Self, SourceError> {
        if added.is_empty() || self.is_too_large() {
            return Ok(self.clone());
        }
        let mut set = self.all_files();
        set.add(added, &self.language, &Constants::new())?;
        set.makefile = None;
        let tree = PackageTree { top: PathBuf::new(), bounds: None, constants: &Constants::new() };
        set.into_source(&self.path, &self.language, &tree)
    }
}

fn member(path: PathBuf, payload: Payload) -> SourceFile {
    SourceFile { need: Need::Always, in_project: true, ..SourceFile::new(path, payload) }
}

/// These take a set whose `others` has all of its files.
impl FileSet {
    fn add(&mut self, added: &[Added], language: &Language, constants: &Constants) -> Result<(), SourceError> {
        for Added { name: given, content } in added {
            // Only C and C++ have a folder above their own.
            let Some(name) = resolve(&self.home, given).filter(|name| !name.is_empty()) else { continue };
            if let Content::Own = content {
                let own = self.others.remove(&std::mem::replace(&mut self.own, name.clone()));
                self.others.extend(own.map(|file| (name, file)));
                continue;
            }
            let payload = load(content, language.is_code(name.as_ref()), constants)?;
            self.others.insert(name, SourceFile { is_given: true, ..member(given.into(), payload) });
        }
        Ok(())
    }

    fn into_source(
        mut self,
        path: &Path,
        language: &Arc<Language>,
        tree: &dyn FileTree,
    ) -> Result<Source, SourceError> {
        let mut walk = Walk::new(tree, language, &self.home);
        walk.search_in(std::mem::take(&mut self.search));
        walk.files = std::mem::take(&mut self.others);
        let members: Vec<String> =
            walk.files.iter().filter(|(_, file)| file.in_project).map(|(name, _)| name.clone()).collect();
        walk.follow(
            members.iter().filter(|name| **name == self.own || language.is_code(name.as_ref())).cloned(),
            Need::Always,
            false,
        );

        let is_source = |name: &&String| **name == self.own || language.is_source(name.as_ref());
        let mut sources: Vec<&String> = members.iter().filter(is_source).collect();
        if sources.len() > 1 && language.has_headers() {
            sources.retain(|name| !walk.files[*name].is_named);
        }
        let entry = self.entry_file(&walk.files, &sources);
        if let (Some(entry), None, false) = (&self.entry, entry, language.starts_in_class()) {
            return Err(SourceError::NoEntry { path: path.to_owned(), entry: entry.clone() });
        }
        // After the entry comes a file with the usual name, which is a driver if it was added, and then one that can start.
        let rank = |name: &&String| {
            let (file, stem) = (&walk.files[*name], stem(name));
            let starts = sources.len() == 1 || language.is_program(&file.text());
            let is_script = language.linking() == Linking::Script;
            let is_usual = (stem == "__main__" || stem.eq_ignore_ascii_case("main")) && (starts || is_script);
            (!is_usual && !starts, name.matches('/').count(), !is_usual, file.is_given != is_usual, stem != "__main__")
        };
        let main = entry.or_else(|| sources.iter().copied().min_by_key(rank)).cloned();
        self.main =
            main.ok_or_else(|| SourceError::unsupported(path, format!("it has no source file in {}", language.name)))?;
        if !walk.files.contains_key(&self.own) {
            self.own = self.main.clone();
        }
        let own = walk.files[&self.own].clone();
        // C++ takes a `.c` file only where another file asks for it.
        for name in members
            .iter()
            .filter(|name| self.packaged && language.is_linked(name) && !language.is_source(name.as_ref()))
        {
            walk.files.entry(name.clone()).and_modify(|file| file.is_named |= *name != self.own);
        }
        self.own_path = Some(own.path.clone());
        let files = Arc::new(walk.finish(self));
        Ok(Source { files, ..Source::of_text(path, language, own.text()) })
    }

    /// The file that [`entry`](Self::entry) names, by its path or by its class. Kotlin's class for a file ends in `Kt`.
    fn entry_file<'f>(&self, files: &'f BTreeMap<String, SourceFile>, sources: &[&'f String]) -> Option<&'f String> {
        let entry = self.entry.as_deref()?;
        let by_class = |class: &str| {
            let class = class.replace('.', "/");
            let by_path = |name: &&&String| Path::new(name).with_extension("").ends_with(&class);
            let by_name = |name: &&&String| stem(name).eq_ignore_ascii_case(file_name(&class));
            sources.iter().find(by_path).or_else(|| sources.iter().find(by_name)).copied()
        };
        let by_path = files.get_key_value(&format!("{}{}", self.home, entry.trim_start_matches("./")));
        by_path.map(|(name, _)| name).or_else(|| by_class(entry)).or_else(|| by_class(entry.strip_suffix("Kt")?))
    }
}

fn load(content: &Content, is_code: bool, constants: &Constants) -> Result<Payload, SourceError> {
    let path = match content {
        Content::Text(text) => return Ok(Payload::Memory(substitute(text.as_bytes(), constants).into())),
        Content::File(path) => path,
        Content::Own => return Ok(Payload::Memory([].into())),
    };
    let is_huge = ByteSize(path.metadata().map_err(unreadable(path))?.len()) > MAX_LISTED_SIZE;
    if is_huge && is_code {
        return Err(SourceError::unsupported(path, format!("it is larger than {MAX_LISTED_SIZE}, which is the limit")));
    } else if is_huge || !is_code && constants.is_empty() {
        return Ok(Payload::Disk(path.clone()));
    }
    Ok(Payload::Memory(substitute(&std::fs::read(path).map_err(unreadable(path))?, constants).into()))
}

/// Puts each constant's value for `{{name}}`. Other braces stay, since code is full of them.
pub fn substitute(mut rest: &[u8], constants: &Constants) -> Vec<u8> {
    let mut done = Vec::with_capacity(rest.len());
    while let Some(start) = memchr::memmem::find(rest, b"{{").filter(|_| !constants.is_empty()) {
        done.extend(&rest[..start]);
        let inside = &rest[start + 2..];
        let found = constants.iter().find_map(|(name, value)| {
            Some((value.as_bytes(), inside.strip_prefix(name.as_bytes())?.strip_prefix(b"}}")?))
        });
        let (put, after) = found.unwrap_or((b"{", &rest[start + 1..]));
        done.extend(put);
        rest = after;
    }
    done.extend(rest);
    done
}

fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> SourceError {
    move |cause| SourceError::Unreadable { path: path.to_owned(), cause }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn only_a_whole_known_name_is_replaced(text in r"(\{|\}|\{\{|\}\}|n|m| ){0,12}") {
            let constants = [("n".to_owned(), "7".to_owned())].into();
            prop_assert_eq!(substitute(text.as_bytes(), &constants), text.replace("{{n}}", "7").into_bytes());
        }
    }
}
