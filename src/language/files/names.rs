//! Names of files in a tree. They use `/`, and have no `.` or `..`. A folder's name is empty, or ends in `/`.

use std::path::{Path, PathBuf};

/// The folder that a file is in.
pub fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

pub fn file_name(name: &str) -> &str {
    &name[folder_of(name).len()..]
}

/// Without its folder and its extension.
pub fn stem(name: &str) -> &str {
    let name = file_name(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A folder, and then each one above it, as far as `last`.
pub fn upwards<'a>(folder: &'a str, last: &str) -> impl Iterator<Item = &'a str> {
    let above = |folder: &&'a str| folder.strip_suffix('/').map(folder_of);
    std::iter::successors(Some(folder), above).take_while(move |folder| folder.starts_with(last))
}

/// The lowest folder that holds both.
pub fn common_folder<'a>(one: &'a str, other: &str) -> &'a str {
    upwards(folder_of(one), "").find(|folder| other.starts_with(folder)).unwrap_or_default()
}

/// The name of what `path` leads to from `folder`, unless that is above the top.
pub fn resolve(folder: &str, path: &str) -> Option<String> {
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

/// The highest folder that `path` passes through on its way from `folder`.
pub fn highest<'a>(folder: &'a str, path: &str) -> &'a str {
    let climb = |height: &mut isize, part: &str| {
        *height += match part {
            "" | "." => 0,
            ".." => 1,
            _ => -1,
        };
        Some(*height)
    };
    let steps = path.split('/').scan(0, climb).max().unwrap_or(0);
    upwards(folder, "").nth(steps.try_into().unwrap_or(0)).unwrap_or_default()
}

/// The path that leads from `folder` to a file or a folder.
pub fn relative(folder: &str, name: &str) -> String {
    let common = common_folder(folder, name);
    "../".repeat(folder[common.len()..].matches('/').count()) + &name[common.len()..]
}

/// A [`relative`] path from a file's folder, spelt from where the user spelt that file's.
pub fn shown_from(file: &Path, path: &str) -> PathBuf {
    let (folder, steps) = (file.parent().unwrap_or(Path::new("")), path.matches("../").count());
    let is_within = folder.iter().rev().take(steps).filter(|step| *step != ".." && *step != ".").count() == steps;
    match folder.ancestors().nth(steps).filter(|_| is_within) {
        Some(above) => above.join(&path[steps * "../".len()..]),
        None => folder.join(path),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_resolved_name_stays_below_the_top(folder in "(a/(b/)?)?", path in "[a./]{0,12}") {
            let name = resolve(&folder, &path).unwrap_or_default();
            prop_assert!(Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))));
        }

        #[test]
        fn a_relative_path_leads_back(folder in "([ab]{1,2}/){0,3}", name in "([ab]{1,2}/){0,3}c") {
            let path = relative(&folder, &name);
            prop_assert_eq!(highest(&folder, &path), common_folder(&folder, &name));
            prop_assert_eq!(resolve(&folder, &path), Some(name));
        }
    }
}
