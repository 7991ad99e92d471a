//! Finds the hidden tests in a suite's source, and the fields, methods and classes that may serve only those.

use std::collections::HashSet;

use tree_sitter::Node;

use super::classes::{SourceFile, annotation_name};
use super::{configures_junit, is_source};
use crate::language::adapter::Unfit;
use crate::language::imports::words;
use crate::language::java::source::is_type;
use crate::language::syntax::{Syntax, children};
use crate::language::unit_tests::{Definition, Files, Role, Test, prune, with_comments};

/// What the suite has here is for the solution to use, so nothing of it is cut.
const GIVEN_FOLDER: &str = "src/main/";

const TEST_ANNOTATIONS: [&str; 5] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"];

/// With any other annotation, JUnit may use a member that nothing names.
const INERT_ANNOTATIONS: [&str; 3] = ["SuppressWarnings", "SafeVarargs", "Deprecated"];

/// A test's `definition` is `CLASS#METHOD`, with the binary name of the class that declares the method.
struct Survey<'a> {
    hidden: &'a [&'a Test],
    public: &'a [&'a Test],
    definitions: Vec<Definition>,
    /// The `definition` of each method that was found.
    methods: HashSet<String>,
}

/// The file that is being read.
struct Place<'a> {
    file: &'a SourceFile<'a>,
    syntax: &'a Syntax<'a>,
    /// The role of a helper in its classes.
    helper: Role,
}

pub(super) fn without(suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
    let mut survey = Survey { hidden, public, definitions: Vec::new(), methods: HashSet::new() };
    let files = SourceFile::all_in(suite);
    for file in files.iter().filter(|file| !file.name.starts_with(GIVEN_FOLDER)) {
        let others = files.iter().filter(|other| other.name != file.name);
        let is_shared = others.flat_map(|other| words(&other.text)).any(|word| file.types.iter().any(|it| it == word));
        let syntax = &Syntax::parse(tree_sitter_java::LANGUAGE, &file.text);
        survey.visit_file(&Place { file, syntax, helper: if is_shared { Role::Helper } else { Role::LocalHelper } });
    }
    let is_data = |name: &str| !configures_junit(name) && !name.starts_with(GIVEN_FOLDER);
    let left = prune(suite, survey.definitions, is_source, is_data);
    match hidden.iter().find(|test| left.contains_key(&test.file) && !survey.methods.contains(&test.definition)) {
        Some(test) => Err(Unfit(format!(
            "the judge finds no method for the hidden test `{}`, so it cannot be kept from the public tests; move it \
             to a class that has none of those",
            test.name
        ))),
        None => Ok(left),
    }
}

impl Survey<'_> {
    fn visit_file(&mut self, place @ Place { file, syntax, .. }: &Place<'_>) {
        for node in children(syntax.root()) {
            if node.kind() == "import_declaration" && !syntax.text(node).contains('*') {
                self.add(place, node, words(syntax.text(node)).last().unwrap_or_default(), Role::LocalHelper);
            } else if let Some(name) = syntax.field(node, "name").filter(|_| is_type(&node)) {
                let Some(role) = self.visit_class(place, node, &format!("{}{name}", file.package)) else { continue };
                let range = (file.types.len() > 1).then(|| with_comments(node));
                self.definitions.push(Definition {
                    file: file.name.into(),
                    name: name.into(),
                    range,
                    role,
                    stand_in: "",
                });
            }
        }
    }

    /// Gives the role of the class as a whole: `None` if it must stay.
    fn visit_class(&mut self, place @ Place { syntax, .. }: &Place<'_>, node: Node<'_>, class: &str) -> Option<Role> {
        let role = match (has_test(self.public, class), has_test(self.hidden, class)) {
            (true, _) => None,
            (false, true) => Some(Role::Optional),
            // A member of another class may be called through an interface, under no name that is in the suite.
            (false, false) => return Some(Role::Helper),
        };
        for member in node.child_by_field_name("body").into_iter().flat_map(children) {
            let modifiers = member.named_child(0).filter(|first| first.kind() == "modifiers").into_iter();
            let annotations: Vec<&str> =
                modifiers.flat_map(children).filter_map(|node| annotation_name(syntax, node)).collect();
            let is_plain = annotations.iter().all(|name| INERT_ANNOTATIONS.contains(name));
            let declarators: Vec<_> = member.children_by_field_name("declarator", &mut member.walk()).collect();
            let named = if let [only] = declarators[..] { only } else { member };
            let Some(name) = syntax.field(named, "name") else { continue };
            let own = if is_type(&member) {
                self.visit_class(place, member, &format!("{class}${name}"))
                    .map(|role| if role == Role::Helper { place.helper } else { role })
            } else if member.kind() == "method_declaration" {
                let definition = format!("{class}#{name}");
                let defines = |tests: &[&Test]| tests.iter().any(|test| test.definition == definition);
                let is_test = annotations.iter().any(|name| TEST_ANNOTATIONS.contains(name));
                let role = match (defines(self.public), defines(self.hidden)) {
                    // A method of the same name as a parameterised test may supply its data.
                    (true, _) => None,
                    (false, is_hidden) if is_hidden || is_test => Some(Role::HiddenTest),
                    (false, _) => is_plain.then_some(place.helper),
                };
                self.methods.insert(definition);
                role
            } else {
                (is_plain && member.kind() == "field_declaration").then_some(place.helper)
            };
            own.into_iter().for_each(|role| self.add(place, member, name, role));
        }
        role
    }

    fn add(&mut self, place: &Place<'_>, node: Node<'_>, name: &str, role: Role) {
        let (file, range) = (place.file.name.into(), Some(with_comments(node)));
        self.definitions.push(Definition { file, name: name.into(), range, role, stand_in: "" });
    }
}

/// Whether one of the tests is declared or run in the class, or in a class within it.
fn has_test(tests: &[&Test], class: &str) -> bool {
    let in_package = class.rsplit('.').next().unwrap_or(class).replace('$', ".");
    tests.iter().any(|test| {
        test.definition.strip_prefix(class).is_some_and(|rest| rest.starts_with(['#', '$']))
            || test.name.strip_prefix(&in_package).is_some_and(|rest| rest.starts_with('.'))
    })
}
