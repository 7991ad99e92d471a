//! Java libraries, which are jars in the workspace.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::{MAX_SIZE, Unavailable, installed_jars};
use crate::language::unit_tests::JarLibrary;
use crate::store::{Blob, Folder, Store, digest_of};
use crate::text::editors::with_slashes;
use crate::text::settings::Mistake;

/// In the order of `judge.toml`, which is their order on the class path.
#[derive(Debug)]
pub struct Jars(Vec<Jar>);

#[derive(Clone, Debug)]
struct Jar {
    name: String,
    /// As `judge.toml` gives it.
    written: String,
    path: PathBuf,
}

impl Jars {
    pub(super) fn new(table: BTreeMap<String, Spanned<String>>, root: &Path) -> Result<Self, Mistake> {
        let mut entries = Vec::from_iter(table);
        entries.sort_by_key(|(_, value)| value.span().start);
        let jar = |(name, value): (String, Spanned<String>)| {
            if !value.get_ref().to_ascii_lowercase().ends_with(".jar") {
                let advice = r#"jars are not downloaded; give the path of a .jar file, such as "lib/gson.jar""#;
                return Err(Mistake::at(&value, advice.to_owned()));
            }
            let written = value.into_inner();
            Ok(Jar { name, path: root.join(with_slashes(written.as_ref())), written })
        };
        entries.into_iter().map(jar).collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|jar| jar.path.as_path())
    }

    /// These jars, and after them the installed ones of each library that is not among these.
    pub fn with_installed(&self, libraries: &[&JarLibrary]) -> Result<Self, Unavailable> {
        let mut all = self.0.clone();
        for library in libraries {
            let holds = |path: &Path| {
                let archive = File::open(path).ok().and_then(|file| zip::ZipArchive::new(BufReader::new(file)).ok());
                archive.is_some_and(|archive| archive.index_for_name(library.class_file).is_some())
            };
            if !self.paths().any(holds) {
                let jar = |path: PathBuf| Jar { name: library.name.into(), written: path.display().to_string(), path };
                all.extend(installed_jars::find(library)?.into_iter().map(jar));
            }
        }
        Ok(Self(all))
    }

    /// A folder of them all, in their order, under names that are safe in a class path.
    pub fn store(&self, store: &Store) -> Result<Folder, Unavailable> {
        let stored = |(place, Jar { name, written, path }): (usize, &Jar)| {
            let blob = store_jar(path, store).map_err(|cause| {
                Unavailable(format!(
                    "cannot use {written} as the library `{name}`: {cause}; correct it under [libraries.java] in judge.toml"
                ))
            })?;
            Ok((format!("{place}-{}.jar", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")), blob))
        };
        self.0.iter().enumerate().map(stored).collect::<Result<_, _>>().map(Folder)
    }
}

/// Each content is checked just once.
fn store_jar(path: &Path, store: &Store) -> io::Result<Blob> {
    let facts = path.metadata()?;
    if !facts.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if facts.len() > MAX_SIZE.as_u64() {
        return Err(io::Error::other(format!("it is larger than {MAX_SIZE}, the limit for a library")));
    }
    let key = digest_of(&("jar", store.hash_file(path).map_err(io::Error::other)?));
    if let Some(known) = store.recall(&key, &key).filter(|known| store.holds(known)) {
        return Ok(known);
    }
    check(File::open(path)?).map_err(|cause| io::Error::other(format!("it is no jar, or is damaged ({cause})")))?;
    let blob = store.put(File::open(path)?).map_err(io::Error::other)?;
    store.record(&key, &key, &blob);
    Ok(blob)
}

/// Reads every entry, since the compiler would report a damaged one as an error in the code that uses it.
fn check(file: File) -> io::Result<()> {
    let mut archive = zip::ZipArchive::new(BufReader::new(file))?;
    let mut left = MAX_SIZE.as_u64();
    for index in 0..archive.len() {
        left -= io::copy(&mut archive.by_index(index)?.take(left), &mut io::sink())?;
    }
    Ok(())
}
