//! Finds a package's validators, its grader and the files that it adds to submissions.

use std::path::{Path, PathBuf};

use super::contents::{Child, children, files_under};
use super::links::HEADERS;
use super::metadata::{Metadata, Version};
use crate::language::{Added, Content, Listing};
use crate::problem::{Included, ProblemError, Protocol, Remark, Tool};
use crate::text::files::has_extension;

pub const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
/// The folder that is one program, and the folder of programs.
pub const OUTPUT_VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];
pub const GRADERS: &str = "graders";
pub const INCLUDE: &str = "include";

/// What lies among programs without being one.
const NOTES: [&str; 7] = ["md", "txt", "yaml", "json", "pdf", "bak", "pyc"];

pub struct Tools<'a> {
    pub folder: &'a Path,
    pub metadata: &'a Metadata,
}

impl Tools<'_> {
    pub fn input_validators(&self, remarks: &mut Vec<Remark>) -> Result<Vec<Tool>, ProblemError> {
        let mut listings = Vec::new();
        for name in INPUT_VALIDATORS {
            listings.extend(self.programs(&self.folder.join(name))?);
        }
        if listings.is_empty() {
            remarks.push(Remark::warning("there is no input validator, so nothing checks that the inputs are valid"));
        }
        Ok(listings.into_iter().map(tool).collect())
    }

    /// None if the default one decides.
    pub fn output_validators(&self, remarks: &mut Vec<Remark>) -> Result<Vec<Tool>, ProblemError> {
        let Metadata { yaml, ini, version, custom, interactive, multi_pass, .. } = self.metadata;
        let [one, many] = OUTPUT_VALIDATORS.map(|name| self.folder.join(name));
        let (single, several) = (self.program(&one)?, self.programs(&many)?);
        let talks = *interactive || *multi_pass;
        let by_default = talks || *version == Version::Modern || single.is_some();
        let listings = match single {
            Some(_) if !several.is_empty() => {
                return Err(ProblemError::in_file(many, "output_validator/ lies beside it; keep one of the two"));
            }
            Some(single) => vec![single],
            None => several,
        };
        let special = ["special_compare", "special_run"].iter().filter_map(|key| ini.get(key));
        let special = special.into_iter().find(|name| !matches!(name.as_text(), Some("compare" | "run")));
        if let Some(name) = special.filter(|_| *custom != Some(true) && !talks) {
            return Err(name.mistake(
                "this names a program on a DOMjudge server, which is not supported; put it under output_validators/, \
                 and say `validation: custom` or `validation: custom interactive` in problem.yaml",
            ));
        }
        let asking = yaml.get("validation").filter(|_| *custom == Some(true)).or(yaml.get("type").filter(|_| talks));
        match asking {
            Some(node) if listings.is_empty() => {
                let place = OUTPUT_VALIDATORS[usize::from(*version == Version::Legacy)];
                Err(node.mistake(format!("this needs an output validator, and there is none; add one under {place}/")))
            }
            Some(_) if talks && listings.len() > 1 => {
                Err(ProblemError::in_file(many, "only one validator can talk with a submission; keep one of these"))
            }
            None if !listings.is_empty() && !custom.unwrap_or(by_default) => {
                let cause = "problem.yaml does not say `validation: custom`, so the default validator decides";
                remarks.push(Remark::warning(format!("the output validator is skipped: {cause}")));
                Ok(Vec::new())
            }
            _ => Ok(listings.into_iter().map(tool).collect()),
        }
    }

    pub fn graders(&self) -> Result<Vec<Listing>, ProblemError> {
        self.programs(&self.folder.join(GRADERS))
    }

    pub fn included(&self) -> Result<Included, ProblemError> {
        let constants = &self.metadata.constants;
        let added = |(name, path): (String, PathBuf)| {
            let text = if constants.is_empty() { None } else { std::fs::read_to_string(&path).ok() };
            let content = match text.filter(|text| text.contains("{{")) {
                Some(text) => Content::Text(super::with_constants(&text, constants, &path)?.into()),
                None => Content::File(path),
            };
            Ok(Added { name, content })
        };
        let mut included = Included::new();
        for Child { name, path } in children(&self.folder.join(INCLUDE))? {
            let files = files_under(&path)?.into_iter().map(added).collect::<Result<Vec<_>, ProblemError>>()?;
            if !files.is_empty() {
                included.insert(name, files);
            }
        }
        Ok(included)
    }

    /// A folder that is one program, though some packages keep the program in a folder inside it.
    fn program(&self, folder: &Path) -> Result<Option<Listing>, ProblemError> {
        Ok(match &children(folder)?[..] {
            [] => None,
            [only] if only.path.is_dir() => Some(self.listing(&only.path)),
            _ => Some(self.listing(folder)),
        })
    }

    /// Each file or folder is a program. Headers that lie loose go with the loose sources.
    fn programs(&self, folder: &Path) -> Result<Vec<Listing>, ProblemError> {
        let mut children = children(folder)?;
        if children.iter().any(|child| ["build", "run"].contains(&child.name.as_str()) && child.path.is_file()) {
            return Ok(vec![self.listing(folder)]);
        }
        children.retain(|Child { name, path }| {
            path.is_dir() || path.extension().is_some() && !has_extension(path, &NOTES) && !name.ends_with('~')
        });
        let (headers, programs): (Vec<_>, Vec<_>) =
            children.into_iter().partition(|child| has_extension(&child.path, &HEADERS));
        let headers: Vec<Added> =
            headers.into_iter().map(|Child { name, path }| Added { name, content: Content::File(path) }).collect();
        let listing = |Child { path, .. }| Listing {
            added: if path.is_dir() { Vec::new() } else { headers.clone() },
            ..self.listing(&path)
        };
        Ok(programs.into_iter().map(listing).collect())
    }

    fn listing(&self, path: &Path) -> Listing {
        Listing { constants: self.metadata.constants.clone(), ..Listing::of(path) }
    }
}

fn tool(listing: Listing) -> Tool {
    Tool { listing, protocol: Protocol::Kattis }
}
