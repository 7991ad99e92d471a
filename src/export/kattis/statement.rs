//! The statement. It is LaTeX in both versions, since not every tool for the new one reads Markdown.

use std::path::Path;

use super::escaping::escaped;
use super::export::Export;
use super::latex;
use super::names::Names;
use crate::description::signature::Signature;
use crate::export::{ExportError, statement_of};
use crate::language::Language;
use crate::problem::statement::pdf;

impl Export<'_> {
    pub(super) fn add_statement(&mut self, harnessed: &[&Language]) -> Result<(), ExportError> {
        let (problem, folder) = (self.problem, if self.is_legacy() { "problem_statement" } else { "statement" });
        let statement = statement_of(problem)?;
        let markdown = &statement.markdown;
        if let Some(pdf) = pdf(problem).filter(|_| markdown.trim().is_empty()) {
            return self.package.copy(format!("{folder}/problem.en.pdf"), &pdf);
        } else if markdown.trim().is_empty() {
            self.package.note("there is no statement.md, so the statement has only a title");
        }
        let (mut names, mut pictures) = (Names::default(), Vec::new());
        for (own, file) in statement.pictures(problem) {
            let path = Path::new(own);
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            if ["png", "jpg", "jpeg"].contains(&extension.as_str()) {
                let name = names.take(&path.with_extension("").to_string_lossy(), &format!(".{extension}"));
                self.package.copy(format!("{folder}/{name}"), &file)?;
                pictures.push((own.to_owned(), name));
            }
        }
        let (mut body, losses) = latex::convert(markdown, &pictures);
        losses.into_iter().for_each(|loss| self.package.note(format!("in the statement, {loss}")));
        if let Some(signature) = &problem.signature {
            body += &latex::convert(&submitting(signature, harnessed), &[]).0;
        }
        let (title, plain) = (escaped(&problem.title), problem.title.replace(char::is_control, " "));
        let plain =
            if title != plain && self.is_legacy() { format!("%% plainproblemname: {plain}\n") } else { "".into() };
        self.package
            .add(format!("{folder}/problem.en.tex"), format!("{plain}\\problemname{{{title}}}\n\n{}\n", body.trim()));
        Ok(())
    }
}

fn submitting(signature: &Signature, harnessed: &[&Language]) -> String {
    let (what, input) = match signature {
        Signature::Function { function, staging } => {
            let names: Vec<String> = staging.values.iter().map(|value| format!("`{}`", value.name)).collect();
            (format!("the function `{}`", function.name), format!("{} as JSON, a value a line", names.join(", ")))
        }
        Signature::Class { name, .. } => (format!("the class `{name}`"), "the calls and then their arguments".into()),
    };
    let mut harnessed = harnessed.to_vec();
    harnessed.sort_by_key(|language| language.code());
    let advice = harnessed.iter().filter_map(|language| language.kattis().advice()).map(|line| format!("- {line}\n"));
    format!(
        "## Submitting\n\nWrite {what} in the attached starter code, and submit that file under its own name. It reads \
         no input, and what it prints is ignored. A sample shows {input}, and the result.\n\n{}",
        advice.collect::<String>()
    )
}
