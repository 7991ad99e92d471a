//! A function problem's `include` folder: each language's own harness, and the little that starts it elsewhere.
//!
//! Here a harness is fitted to each submission. There it is fitted once, to the starter code.

use regex_lite::Regex;

use super::Export;
use super::programs::{Files, extension_of, files_of};
use crate::description::signature::Signature;
use crate::export::ExportError;
use crate::language::adapter::Bundle;
use crate::language::{Language, Source};

const START_C: &str = include_str!("drivers/start.c");

/// What a contestant's file is called.
pub fn file_name(language: &Language) -> String {
    if language.id == "java" { "Solution.java".into() } else { format!("solution.{}", extension_of(language)) }
}

impl<'a> Export<'a> {
    /// Adds the drivers and the starter code, and gives the codes of the languages that have them.
    pub(super) fn add_drivers(&mut self) -> Result<Vec<&'a str>, ExportError> {
        let Some(signature) = &self.problem.signature else { return Ok(Vec::new()) };
        let mut codes = Vec::new();
        for language in self.languages {
            let code = language.code();
            let Some(starter) = language.starter(Some(signature)).filter(|_| !codes.contains(&code)) else { continue };
            let Some(files) = driver(language, &starter, signature) else { continue };
            self.add_files(&format!("include/{code}"), files);
            let folder = if self.is_legacy() { "attachments".into() } else { format!("attachments/templates/{code}") };
            self.package.add(format!("{folder}/{}", file_name(language)), starter);
            codes.push(code);
        }
        if codes.is_empty() {
            return Err(self.refusal("none of the assignment's languages has a harness; allow one that has"));
        }
        self.package.note(
            "the harnesses need a judge that reads `include`; there a submission keeps to the starter code, as the \
             statement says",
        );
        Ok(codes)
    }
}

fn file<'b>(bundle: &'b Bundle, name: &str) -> Option<&'b str> {
    bundle.files.iter().find(|(own, _)| own == name).map(|(_, text)| text.as_str())
}

/// The generated file's lines before and after the one that takes in the user's file.
fn around_user(bundle: &Bundle) -> Option<(&str, &str)> {
    let (before, after) = file(bundle, bundle.sources.first()?)?.split_once(&format!("\"{}\"", bundle.user_file))?;
    Some((&before[..before.rfind('\n').map_or(0, |end| end + 1)], after.split_once('\n')?.1))
}

/// The harness's files, without the user's and the generated one.
fn harness(bundle: &Bundle) -> impl Iterator<Item = (String, String)> {
    let is_kept = |(name, _): &&(String, String)| !name.ends_with(&bundle.user_file) && *name != bundle.sources[0];
    bundle.files.iter().filter(is_kept).chain(bundle.support.iter().flat_map(|support| &support.files)).cloned()
}

fn driver(language: &Language, starter: &str, signature: &Signature) -> Option<Files> {
    let bundle = language.bundle(starter, Some(signature)).ok()?;
    let own = |name: &str, text: &str| (name.to_owned(), text.to_owned());
    let files = harness(&bundle);
    Some(match language.code() {
        // The judge compiles the submission by itself, so its functions are only declared here.
        "c" => {
            let (before, calls) = around_user(&bundle)?;
            let declared = Regex::new(r"\) \{\n(    .*\n)?\}").ok()?.replace_all(starter, ");");
            [own("judge_main.c", &format!("{before}{declared}{calls}\n{START_C}"))].into_iter().chain(files).collect()
        }
        "cpp" => {
            let renamed = files.map(|(name, text)| (if name.ends_with(".c") { name + "pp" } else { name }, text));
            [own("judge_main.cpp", &cpp_main(&bundle)?)].into_iter().chain(renamed).collect()
        }
        "rust" => {
            let (roots, modules): (Files, Files) = files.partition(|(name, _)| name == "judge_harness.rs");
            let main = format!("{}\n{}", roots.first()?.1, rust_main(&bundle, starter)?);
            [own("main.rs", &main)].into_iter().chain(modules).collect()
        }
        "python3" => {
            let files =
                files.filter(|(name, _)| name != "build.py").map(|(name, text)| (format!("judge_{name}"), text));
            [own("main.py", include_str!("drivers/main.py"))].into_iter().chain(files).collect()
        }
        "javascript" => {
            let linked = own("linked.submission.cjs", include_str!("drivers/linked.cjs"));
            let files = files.chain([linked]).map(|(name, text)| (format!("judge/{name}"), text));
            [own("main.js", include_str!("drivers/main.cjs"))].into_iter().chain(files).collect()
        }
        "java" => {
            let calls = serde_json::json!(file(&bundle, "calls.json")?).to_string();
            let driver = own("Driver.java", &include_str!("drivers/Driver.java").replace("\"@CALLS@\"", &calls));
            let classes = files.filter(|(name, _)| name.ends_with(".java")).chain([driver]);
            let files = classes.map(|(name, text)| (format!("judge/{name}"), text));
            [own("Main.java", include_str!("drivers/Main.java"))].into_iter().chain(files).collect()
        }
        _ => return None,
    })
}

/// The harness's templates come first, where the submission's macros cannot reach them.
fn cpp_main(bundle: &Bundle) -> Option<String> {
    let (_, calls) = around_user(bundle)?.1.split_once("#include \"judge_calls.hpp\"\n")?;
    Some(format!("{}\n{calls}\n{START_C}", include_str!("drivers/submission.hpp")))
}

/// The starter's types are offered through a glob, so a submission may define its own.
fn rust_main(bundle: &Bundle, starter: &str) -> Option<String> {
    let (_, calls) = around_user(bundle)?;
    let calls = calls.replace("fn main() { ::judge_harness::serve(", "pub fn judge_main() { crate::serve_on_stdout(");
    let (types, _) = starter.rsplit_once("\nimpl ")?;
    Some(format!(
        "{}\nmod given {{\n{types}}}\n\n#[allow(warnings)]\nmod submission {{\n\
         use crate::{{given::*, preloaded::*}};\ninclude!(\"solution.rs\");\n{calls}}}\n\n\
         fn main() {{\n    submission::judge_main()\n}}\n",
        include_str!("drivers/start.rs")
    ))
}

/// What a harness calls, and how.
fn calls_of(bundle: &Bundle) -> Option<&str> {
    let generated = || {
        let (_, after) = around_user(bundle)?;
        ["namespace judge_harness", "void judge_case", "fn main()"].iter().find_map(|start| after.split_once(start))
    };
    file(bundle, "calls.json").or_else(|| Some(generated()?.1))
}

/// A known solution as the driver needs it, with what we would have put before it. An error says why it cannot be.
pub fn solution(source: &Source, signature: &Signature) -> Result<Files, String> {
    let language = &source.language;
    let bundled = |text: &str| language.bundle(text, Some(signature)).map_err(|_| "it does not fit the signature");
    let starter = bundled(&language.starter(Some(signature)).ok_or("its language has no harness")?)?;
    let bundle = bundled(&source.text)?;
    if ["python3", "javascript"].contains(&language.code()) {
        let name =
            if source.modules.is_empty() { format!("main.{}", extension_of(language)) } else { file_name(language) };
        return Ok(files_of(source, name, source.text.clone()));
    }
    if calls_of(&bundle) != calls_of(&starter) {
        return Err("it is not declared as the starter code is".into());
    }
    let is_preluded = ["c", "cpp"].contains(&language.code());
    let before = around_user(&bundle).filter(|_| is_preluded).map_or("", |(before, _)| before).to_owned();
    let mut files =
        files_of(source, file_name(language), before + file(&bundle, &bundle.user_file).unwrap_or_default());
    files.extend(bundle.files.iter().filter(|(name, _)| name == "JudgeNode.java").cloned());
    Ok(files)
}
