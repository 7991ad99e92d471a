//! The tests that a Polygon package has for its own validator and checker.

use std::sync::Arc;

use super::descriptor::Element;
use super::testsets::{path_of, validator_arguments};
use crate::problem::{Case, CaseSettings, Claim, Level, Package, ProblemError, Remark, SelfTest};

pub fn read(root: Element<'_>, package: &mut Package) -> Result<(), ProblemError> {
    let validators = root.all("assets/validators/validator");
    for tool in validators.iter().chain(&root.all("assets/checker")) {
        let Some(testset) = tool.first("testset") else { continue };
        let mut skipped = 0;
        for (index, test) in (1..).zip(testset.all("tests/test")) {
            // What one of several validators accepts, another may reject.
            let is_fit = |test: &SelfTest| validators.len() == 1 || !matches!(test.claim, Claim::ValidInput);
            match self_test(testset, test, index)?.filter(is_fit) {
                Some(test) => package.self_tests.push(test),
                None => skipped += 1,
            }
        }
        let remark = Remark::note(format!("{skipped} of the {}'s own tests are skipped", tool.name()));
        package.remarks.extend((skipped > 0).then_some(remark));
    }
    Ok(())
}

/// `None` if a file is missing, or the test expects the checker itself to fail.
fn self_test(testset: Element<'_>, test: Element<'_>, index: usize) -> Result<Option<SelfTest>, ProblemError> {
    let file = |side: &str| {
        let path = testset.first(&format!("{side}-path-pattern")).map(|pattern| path_of(pattern, index));
        path.transpose().map(|path| path.filter(|path| path.is_file()))
    };
    let (Some(input), answer) = (file("input")?, file("answer")?) else { return Ok(None) };
    let claim = match (test.get("verdict"), file("output")?.filter(|_| answer.is_some())) {
        (Some("valid"), _) => Claim::ValidInput,
        (Some("invalid"), _) => Claim::InvalidInput,
        (Some("ok"), Some(output)) => Claim::ValidOutput(output),
        (Some("wrong-answer" | "presentation-error"), Some(output)) => Claim::InvalidOutput(output),
        _ => return Ok(None),
    };
    let arguments = validator_arguments(test.get("testset"), test.get("group"));
    let settings = Arc::new(CaseSettings { validator_arguments: vec![arguments], ..CaseSettings::default() });
    let case = Case { settings, ..Case::new(input.display().to_string(), input, answer) };
    Ok(Some(SelfTest { case, claim, level: Level::Error }))
}
