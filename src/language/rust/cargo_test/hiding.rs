//! Finds the hidden tests in a suite's source, and the items that may serve only those.

use std::ops::Range;

use tree_sitter::Node;

use super::{is_test_source, target_at};
use crate::language::adapter::Unfit;
use crate::language::files::stem;
use crate::language::imports::words;
use crate::language::resolve;
use crate::language::syntax::{Syntax, children};
use crate::language::unit_tests::{Definition, Files, Role, Test, prune, with_comments};

/// The kinds of item that do nothing unless they are named.
const HELPERS: [&str; 7] =
    ["function_item", "const_item", "static_item", "struct_item", "enum_item", "type_item", "macro_definition"];

/// A function or a call of a macro, which may make tests.
struct Maker {
    /// As it is cut if its tests are hidden.
    definition: Definition,
    /// From 1.
    lines: Range<usize>,
    /// The modules around it in its file.
    modules: Vec<String>,
    /// The words in a macro's call.
    words: Option<Vec<String>>,
}

#[derive(Default)]
struct Survey {
    makers: Vec<Maker>,
    helpers: Vec<Definition>,
}

pub(super) fn without(suite: &Files, hidden: &[&Test], public: &[&Test]) -> Result<Files, Unfit> {
    let mut survey = Survey::default();
    for (file, payload) in suite.iter().filter(|(name, _)| is_test_source(name)) {
        let text = payload.text();
        let syntax = Syntax::parse(tree_sitter_rust::LANGUAGE, &text);
        survey.visit(&syntax, syntax.root(), file, &[]);
        let module = stem(file.trim_end_matches("/mod.rs"));
        survey.helpers.extend(target_at(file).is_none().then(|| cut(file, module, None, Role::Helper)));
    }
    let is_public = |target: &str| public.iter().any(|test| test.runner == target);
    let unused = suite.keys().filter(|file| target_at(file).is_some_and(|target| !is_public(target)));
    let whole = |file: &String| cut(file, "", None, Role::HiddenTest);
    let mut definitions: Vec<Definition> = unused.map(whole).collect();
    let public_makers: Vec<(&Test, Vec<usize>)> = public.iter().map(|test| (*test, survey.makers_of(test))).collect();
    for test in hidden {
        let places = survey.makers_of(test);
        let twin = public_makers.iter().find(|(_, own)| own.iter().any(|place| places.contains(place)));
        if twin.is_some() || places.is_empty() && is_public(&test.runner) {
            let others = twin.map_or("the public tests".into(), |(twin, _)| format!("the public `{}`", twin.name));
            return Err(Unfit(format!(
                "the source of the hidden test `{}` cannot be kept from {others}; give it a function or a macro call \
                 of its own",
                test.name
            )));
        }
        definitions.extend(places.into_iter().map(|place| survey.makers[place].definition.clone()));
    }
    let public_places = public_makers.iter().flat_map(|(_, places)| places);
    let kept: Vec<&Definition> = public_places.map(|place| &survey.makers[*place].definition).collect();
    survey.helpers.retain(|helper| !kept.iter().any(|test| test.file == helper.file && test.range == helper.range));
    definitions.extend(survey.helpers);
    let is_data = |name: &str| !name.starts_with("src/") && !name.starts_with("Cargo.") && !in_crate(suite, name);
    Ok(prune(suite, definitions, is_test_source, is_data))
}

/// Whether the file belongs to a path dependency.
fn in_crate(suite: &Files, name: &str) -> bool {
    name.match_indices('/').any(|(end, _)| suite.contains_key(&format!("{}/Cargo.toml", &name[..end])))
}

impl Survey {
    fn visit(&mut self, syntax: &Syntax<'_>, block: Node<'_>, file: &str, modules: &[String]) {
        let helper = if target_at(file).is_some() { Role::LocalHelper } else { Role::Helper };
        for item in children(block) {
            let name = syntax.field(item, "name").unwrap_or_default();
            let range = whole_item(item);
            let is_call = [Some(item), item.named_child(0).filter(|_| item.kind() == "expression_statement")]
                .into_iter()
                .any(|node| node.is_some_and(|node| node.kind() == "macro_invocation"));
            if is_call || item.kind() == "function_item" {
                self.makers.push(Maker {
                    definition: cut(file, name, Some(range.clone()), Role::HiddenTest),
                    lines: item.start_position().row + 1..item.end_position().row + 2,
                    modules: modules.to_vec(),
                    words: is_call.then(|| words(syntax.text(item)).map(Into::into).collect()),
                });
            }
            match (item.kind(), item.child_by_field_name("body")) {
                ("mod_item", Some(body)) => self.visit(syntax, body, file, &[modules, &[name.to_owned()]].concat()),
                ("use_declaration", _) => self.visit_import(syntax, item, file),
                _ if item.prev_sibling().is_some_and(|above| syntax.text(above) == "#[global_allocator]") => {}
                (kind, _) if HELPERS.contains(&kind) => self.helpers.push(cut(file, name, Some(range), helper)),
                _ => {}
            }
        }
    }

    /// A hidden test may import a function that the solution lacks. The standard library's traits must stay unnamed.
    fn visit_import(&mut self, syntax: &Syntax<'_>, import: Node<'_>, file: &str) {
        let Some(tree) = import.child_by_field_name("argument") else { return };
        if words(syntax.text(import)).take(2).any(|word| ["pub", "std", "core"].contains(&word)) {
            return;
        }
        let mut waiting = vec![(tree, whole_item(import))];
        while let Some((node, range)) = waiting.pop() {
            if let Some(list) = node.child_by_field_name("list") {
                let end =
                    |leaf: Node<'_>| leaf.next_sibling().filter(|next| next.kind() == ",").unwrap_or(leaf).end_byte();
                waiting.extend(children(list).into_iter().map(|leaf| (leaf, leaf.start_byte()..end(leaf))));
            } else if ["identifier", "scoped_identifier", "use_as_clause"].contains(&node.kind()) {
                let name = words(syntax.text(node)).last().filter(|name| *name != "_");
                self.helpers.extend(name.map(|name| cut(file, name, Some(range), Role::LocalHelper)));
            }
        }
    }

    /// The places among `makers` of what may have made the test. Its `definition` is the `FILE:LINE` of its name.
    fn makers_of(&self, test: &Test) -> Vec<usize> {
        let path: Vec<&str> = test.id.split("::").collect();
        let (file, line) = test.definition.rsplit_once(':').unwrap_or_default();
        let (file, line) = (resolve("", file).unwrap_or_default(), line.parse().unwrap_or(0));
        let find = |is_meant: &dyn Fn(&Maker) -> bool| -> Vec<usize> {
            (0..self.makers.len()).filter(|place| is_meant(&self.makers[*place])).collect()
        };
        let is_named = |maker: &Maker| match &maker.words {
            Some(words) => words.iter().any(|word| path[maker.modules.len().min(path.len() - 1)..].contains(&&**word)),
            None => path.contains(&&*maker.definition.name),
        };
        let is_around = |maker: &Maker| maker.definition.file == file && maker.lines.contains(&line);
        // The name of a test may also be written in a macro's definition, and then only its modules lead to the call.
        let is_call_above = |maker: &Maker| {
            let file = &maker.definition.file;
            maker.words.is_some()
                && target_at(file).is_none_or(|target| target == test.runner)
                && maker.modules.iter().all(|module| path.contains(&&**module))
        };
        let tries: [&dyn Fn(&Maker) -> bool; 4] = [
            &|maker| is_around(maker) && is_named(maker),
            &is_around,
            &|maker| is_call_above(maker) && is_named(maker),
            &is_call_above,
        ];
        tries.into_iter().map(find).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

fn cut(file: &str, name: &str, range: Option<Range<usize>>, role: Role) -> Definition {
    Definition { file: file.into(), name: name.into(), range, role, stand_in: "" }
}

/// An item's bytes, with its attributes, its comments and its semicolon.
fn whole_item(item: Node<'_>) -> Range<usize> {
    let before = std::iter::successors(item.prev_sibling(), Node::prev_sibling);
    let leading = before.take_while(|node| node.kind() == "attribute_item" || node.kind().ends_with("comment"));
    let first = leading.filter(|node| node.kind() == "attribute_item").last().unwrap_or(item);
    let last = item.next_sibling().filter(|next| next.kind() == "empty_statement").unwrap_or(item);
    with_comments(first).start..with_comments(last).end
}
