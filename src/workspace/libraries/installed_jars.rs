//! Finds the jars of a testing library where Debian's packages or Maven put them.

use std::path::{Path, PathBuf};

use super::Unavailable;
use crate::language::unit_tests::JarLibrary;

const DEBIAN_FOLDER: &str = "/usr/share/java";

/// Names another folder in the place of Debian's.
const FOLDER_VARIABLE: &str = "JUDGE_JAVA_LIBRARIES";

/// All of its jars, from the first place that has them all.
pub(super) fn find(library: &JarLibrary) -> Result<Vec<PathBuf>, Unavailable> {
    let folder = std::env::var_os(FOLDER_VARIABLE).map_or(DEBIAN_FOLDER.into(), PathBuf::from);
    let debian = |name: &&str| Some(folder.join(format!("{name}.jar"))).filter(|jar| jar.is_file());
    let maven = |artifact: &&str| newest(&dirs::home_dir()?.join(".m2/repository").join(artifact));
    let found: Option<_> = library.debian_jars.iter().map(debian).collect();
    found.or_else(|| library.maven_folders.iter().map(maven).collect()).ok_or_else(|| {
        let JarLibrary { name, debian_package, .. } = library;
        Unavailable(format!(
            "{name} is not installed; install it (on Debian: apt install {debian_package}), or list its jars under \
             [libraries.java] in judge.toml"
        ))
    })
}

/// The jar of the highest version in an artifact's folder.
fn newest(artifact: &Path) -> Option<PathBuf> {
    let name = artifact.file_name()?.to_str()?;
    let versions = std::fs::read_dir(artifact).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let jar = |version: &String| artifact.join(version).join(format!("{name}-{version}.jar"));
    let whole = versions.filter(|version| jar(version).is_file());
    whole.max_by(|one, other| alphanumeric_sort::compare_str(one, other)).as_ref().map(jar)
}
