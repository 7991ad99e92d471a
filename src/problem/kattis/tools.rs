//! Finds a package's validators, its grader and the files that it adds to submissions.

use std::path::{Path, PathBuf};

use super::constants::with_constants;
use super::contents::{Child, children, files_under};
use super::links::HEADERS;
use super::metadata::{Metadata, Version};
use super::strays::{GRAMMARS, has_script, is_inert, is_program, may_be_program};
use crate::language::{Added, Content, Languages, Listing};
use crate::problem::{Included, ProblemError, Protocol, Remark, Tool};
use crate::text::files::has_extension;

pub const INPUT_VALIDATORS: [&str; 2] = ["input_validators", "input_format_validators"];
/// The folder that is one program, and the folder of programs.
pub const OUTPUT_VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];
pub const GRADERS: &str = "graders";
pub const INCLUDE: &str = "include";

pub struct Tools<'a> {
    pub folder: &'a Path,
    pub metadata: &'a Metadata,
    pub languages: &'a Languages,
}

impl Tools<'_> {
    pub fn input_validators(&self, remarks: &mut Vec<Remark>) -> Result<Vec<Tool>, ProblemError> {
        let mut listings = Vec::new();
        for name in INPUT_VALIDATORS {
            listings.extend(self.programs(&self.folder.join(name), &GRAMMARS, remarks)?);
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
        let (single, several) = (self.program(&one, remarks)?, self.programs(&many, &[], remarks)?);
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

    pub fn graders(&self, remarks: &mut Vec<Remark>) -> Result<Vec<Listing>, ProblemError> {
        self.programs(&self.folder.join(GRADERS), &[], remarks)
    }

    pub fn included(&self) -> Result<Included, ProblemError> {
        let constants = &self.metadata.constants;
        let added = |(name, path): (String, PathBuf)| {
            let text = if constants.is_empty() { None } else { std::fs::read_to_string(&path).ok() };
            let content = match text.filter(|text| text.contains("{{")) {
                Some(text) => Content::Text(with_constants(&text, constants, &path)?.into()),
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
    fn program(&self, folder: &Path, remarks: &mut Vec<Remark>) -> Result<Option<Listing>, ProblemError> {
        let (inert, parts): (Vec<_>, Vec<_>) = children(folder)?.into_iter().partition(is_inert);
        Ok(match &parts[..] {
            [] => {
                remarks.extend((!inert.is_empty()).then(|| self.skipped(folder, "it holds no program")));
                None
            }
            [only] if only.path.is_dir() => Some(self.listing(&only.path)),
            _ => Some(self.listing(folder)),
        })
    }

    /// Each source, or folder of sources, is a program. Headers that lie loose go with the loose sources.
    fn programs(
        &self,
        folder: &Path,
        grammars: &[&str],
        remarks: &mut Vec<Remark>,
    ) -> Result<Vec<Listing>, ProblemError> {
        if has_script(folder) {
            return Ok(vec![self.listing(folder)]);
        }
        let candidates = children(folder)?.into_iter().filter(may_be_program);
        let (headers, others): (Vec<_>, Vec<_>) = candidates.partition(|child| has_extension(&child.path, &HEADERS));
        let (mut programs, mut strays): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|child| is_program(&child.path, self.languages, grammars));
        // With nothing else there, these must be meant, and building them says which language is lacking.
        if programs.is_empty() {
            programs.append(&mut strays);
        }
        let cause = "it is no program in a known language; if it is one, add a [languages] table for it to judge.toml";
        remarks.extend(strays.iter().map(|stray| self.skipped(&stray.path, cause)));
        let headers: Vec<Added> =
            headers.into_iter().map(|Child { name, path }| Added { name, content: Content::File(path) }).collect();
        let listing = |Child { path, .. }| Listing {
            added: if path.is_dir() { Vec::new() } else { headers.clone() },
            ..self.listing(&path)
        };
        Ok(programs.into_iter().map(listing).collect())
    }

    fn skipped(&self, path: &Path, cause: &str) -> Remark {
        Remark::warning(format!("{} is skipped: {cause}", path.strip_prefix(self.folder).unwrap_or(path).display()))
    }

    fn listing(&self, path: &Path) -> Listing {
        Listing { constants: self.metadata.constants.clone(), ..Listing::of(path) }
    }
}

fn tool(listing: Listing) -> Tool {
    Tool { listing, protocol: Protocol::Kattis }
}
