//! Reads the source of a suite, to cut its hidden tests out or to switch its skipped ones on.

use std::collections::HashSet;

use tree_sitter::Node;

use super::{SETTINGS_FILES, is_source};
use crate::language::adapter::Unfit;
use crate::language::files::{file_name, stem};
use crate::language::syntax::{Syntax, apply, children};
use crate::language::unit_tests::{Definition, Files, Role, Test, prune, with_comments};

/// pytest and unittest find functions and variables that start so by themselves.
const IMPLICIT_NAMES: [&str; 6] = ["setup", "teardown", "asyncsetup", "asyncteardown", "pytest", "__"];

const SKIPS: [&str; 3] = ["@unittest.skip", "@pytest.mark.skip", "@skip"];

/// Finds what may be cut out of a suite's files. A path is such as `test_stack.py::TestPop::test_empty`.
struct Survey<'a> {
    hidden: &'a [&'a Test],
    public: &'a [&'a Test],
    definitions: Vec<Definition>,
    /// The paths of all functions.
    functions: HashSet<String>,
}

pub(super) fn without(suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
    let mut survey = Survey { hidden, public, definitions: Vec::new(), functions: HashSet::new() };
    for (file, payload) in suite.iter().filter(|(name, _)| is_source(name)) {
        let text = payload.text();
        let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, &text);
        survey.visit(&syntax, syntax.root(), file, file);
        if !survey.has_public(file) && !["conftest.py", "__init__.py"].contains(&file_name(file)) {
            let (file, name) = (file.clone(), stem(file).to_owned());
            survey.definitions.push(Definition { file, name, range: None, role: Role::Optional, stand_in: "" });
        }
    }
    let is_data = |name: &str| !SETTINGS_FILES.contains(&name);
    let left = prune(suite, survey.definitions, is_source, is_data);
    let is_left = |test: &&&Test| left.contains_key(&test.file) && !survey.functions.contains(&test.definition);
    match hidden.iter().find(is_left) {
        Some(test) => Err(Unfit(format!(
            "the hidden test `{}` has no `def` of its own, so it cannot be kept from the public tests; move it to a \
             file that has none of those",
            test.name
        ))),
        None => Ok(left),
    }
}

impl Survey<'_> {
    fn visit(&mut self, syntax: &Syntax<'_>, block: Node<'_>, file: &str, path: &str) {
        for statement in children(block) {
            let inner = statement.child_by_field_name("definition").unwrap_or(statement);
            let assignment = inner.named_child(0).filter(|_| inner.kind() == "expression_statement");
            let name = match assignment {
                Some(assignment) => syntax.field(assignment, "left"),
                None => syntax.field(inner, "name").filter(|_| inner.kind().ends_with("_definition")),
            };
            let Some(name) = name else {
                // A test may be defined under an `if` or a `try`.
                if ["_statement", "_clause", "block"].iter().any(|ending| inner.kind().ends_with(ending)) {
                    self.visit(syntax, inner, file, path);
                }
                continue;
            };
            let own = format!("{path}::{name}");
            if let Some(body) = inner.child_by_field_name("body").filter(|_| inner.kind() == "class_definition") {
                self.visit(syntax, body, file, &own);
            }
            let decorators = &syntax.text(statement)[..inner.start_byte() - statement.start_byte()];
            if let Some(role) =
                self.role(&own, name).filter(|role| *role != Role::Helper || !decorators.contains("autouse"))
            {
                let stand_in = if block.kind() == "module" { "" } else { "..." };
                let range = Some(with_comments(statement));
                self.definitions.push(Definition { file: file.into(), name: name.into(), range, role, stand_in });
            }
            self.functions.extend((inner.kind() == "function_definition").then_some(own));
        }
    }

    /// `None` for what must stay.
    fn role(&self, path: &str, name: &str) -> Option<Role> {
        let is_implicit = IMPLICIT_NAMES.iter().any(|start| name.to_lowercase().starts_with(start));
        if self.has_public(path) {
            None
        } else if self.hidden.iter().any(|test| test.definition == path) {
            Some(Role::HiddenTest)
        } else if name.to_lowercase().starts_with("test") || self.hidden.iter().any(|test| is_within(&test.name, path))
        {
            Some(Role::Optional)
        } else {
            (!is_implicit).then_some(Role::Helper)
        }
    }

    fn has_public(&self, path: &str) -> bool {
        self.public.iter().any(|test| is_within(&test.name, path) || is_within(&test.definition, path))
    }
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

/// Without the decorators that skip a test whatever happens.
pub(super) fn without_skips(text: &str) -> String {
    let syntax = Syntax::parse(tree_sitter_python::LANGUAGE, text);
    let is_skip = |node: &Node<'_>| SKIPS.contains(&syntax.text(*node).split('(').next().unwrap_or_default().trim());
    let skips = syntax.nodes().filter(|node| node.kind() == "decorator").filter(is_skip);
    apply(text, skips.map(|node| (node.byte_range(), "\n".repeat(syntax.text(node).matches('\n').count()))).collect())
}
