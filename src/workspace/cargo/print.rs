//! Writes a slice out as crates for rustc. Each item stays at its own line and column, so messages point at real places.
//!
//! All files lie in one folder, named for their modules, so no name tells where the project is.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use tree_sitter::Point;

use super::mentions::Include;
use super::outline::{File, Item, Kind, Sort};
use super::slice::{Part, Slice};
use crate::description::signature::Signature;
use crate::language::rust::{HARNESS_ENTRY, USER_FILE, node_codec};
use crate::text::files::read_up_to;

/// For a file of data.
const MAX_INCLUDED: ByteSize = ByteSize::mib(16);

#[derive(Debug, Default)]
pub struct Crate {
    pub root: String,
    /// Each name in the build, with its text.
    pub files: Vec<(String, String)>,
    /// The user's file that each name stands for.
    pub origins: Vec<(String, PathBuf)>,
    /// The name for each file that is included, by the macro that does so and its path.
    included: HashMap<(String, PathBuf), String>,
}

/// How the program starts.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    /// At the solution's own `main`.
    Main,
    /// In a harness, whose file is included in the solution's module.
    Harness { signature: &'a Signature, file: &'a str },
}

/// Text that knows where it has got to.
#[derive(Default)]
struct Page {
    text: String,
    row: usize,
}

impl Page {
    fn write(&mut self, text: &str) {
        self.row += text.matches('\n').count();
        self.text += text;
    }

    fn move_to(&mut self, Point { row, column }: Point) {
        self.write(&"\n".repeat(row.saturating_sub(self.row)));
        let filled = self.text.len() - self.text.rfind('\n').map_or(0, |end| end + 1);
        self.write(&" ".repeat(column.saturating_sub(filled)));
    }
}

impl Slice<'_> {
    /// The solution's crate, and the package's library if the solution is a program that uses it.
    pub fn print(&self, entry: Entry<'_>) -> (Crate, Option<Crate>) {
        let print_from = |root: &Part| {
            let mut printed = Crate::default();
            printed.root = self.print_file(root, entry, &mut printed);
            printed
        };
        let own = &self.solution.id[..1];
        let library = self.parts.get(&[0][..]).filter(|_| own != [0]);
        (print_from(&self.parts[own]), library.map(print_from))
    }

    /// Gives the file's name.
    fn print_file(&self, part: &Part, entry: Entry<'_>, printed: &mut Crate) -> String {
        let module = &part.module;
        let is_solution = module.id == self.solution.id;
        let mut page = Page::default();
        self.print_body(part, entry, &mut page, printed);
        if let (Entry::Harness { .. }, None) = (entry, &module.parent) {
            page.write("\nextern crate judge_harness;");
        }
        match entry {
            Entry::Harness { file, .. } if is_solution => page.write(&format!("\ninclude!({file:?});")),
            Entry::Main if is_solution && module.parent.is_some() => {
                page.write(&format!("\npub fn {HARNESS_ENTRY}() -> impl ::std::process::Termination {{ main() }}"));
            }
            _ => {}
        }
        if module.id == self.solution.id[..1] && !(is_solution && matches!(entry, Entry::Main)) {
            let way = self.solution.outwards().filter_map(|module| module.declaration());
            let path = way.fold(HARNESS_ENTRY.to_owned(), |path, outer| format!("r#{}::{path}", outer.name));
            page.write(&format!("\nfn main() -> impl ::std::process::Termination {{ {path}() }}"));
        }
        let name = if is_solution { USER_FILE.to_owned() } else { file_name(part) };
        printed.files.push((name.clone(), page.text + "\n"));
        printed.origins.push((name.clone(), module.file.path.clone()));
        name
    }

    fn print_body(&self, part: &Part, entry: Entry<'_>, page: &mut Page, printed: &mut Crate) {
        let body = &part.module.body;
        let mut items = part.items.iter().map(|index| &body.items[*index]).peekable();
        for index in &part.declarations {
            let declaration = &body.declarations[*index];
            while let Some(item) = items.next_if(|item| item.range.start < declaration.offset) {
                self.print_item(part, item, entry, page, printed);
            }
            // It does not keep its line, which changes whenever a solution is added above it.
            if page.row < declaration.start.row {
                page.write("\n");
            }
            let id = [&part.module.id[..], &[*index]].concat();
            let (visibility, attributes) = match self.solution.id.starts_with(&id) {
                // A solution is judged even if a feature would have to turn it on.
                true => ("pub", if declaration.attributes.contains("#[macro_use]") { "#[macro_use]" } else { "" }),
                false => (declaration.visibility.as_str(), declaration.attributes.as_str()),
            };
            let head = format!("{attributes} {visibility} mod r#{}", declaration.name);
            match self.parts.get(&id) {
                None => page.write(&format!("{head};")),
                Some(inner) if declaration.inline.is_some() => {
                    page.write(&format!("#[path = \".\"] {head} {{"));
                    self.print_body(inner, entry, page, printed);
                    page.write("}");
                }
                Some(inner) => page.write(&format!("#[path = {:?}] {head};", self.print_file(inner, entry, printed))),
            }
        }
        items.for_each(|item| self.print_item(part, item, entry, page, printed));
    }

    fn print_item(&self, part: &Part, item: &Item, entry: Entry<'_>, page: &mut Page, printed: &mut Crate) {
        page.move_to(item.start);
        page.write(&self.print_code(part, &part.module.file, item.range.clone(), &item.mentions.includes, printed));
        if let (Kind::Definition { sort: Sort::Struct, name, .. }, Entry::Harness { signature, .. }) =
            (&item.kind, entry)
        {
            page.write(&node_codec(name, signature).unwrap_or_default());
        }
    }

    /// A range of a file, with each of its `includes` turned to a file of the build.
    fn print_code(
        &self,
        part: &Part,
        file: &File,
        range: Range<usize>,
        includes: &[Include],
        printed: &mut Crate,
    ) -> String {
        let (mut code, mut from) = (String::new(), range.start);
        for include @ Include { caller, argument, .. } in includes {
            let Some(name) = self.print_included(part, file, include, printed) else { continue };
            let (before, opening) = (&file.text[from..caller.start], &file.text[caller.end..argument.start]);
            let breaks = "\n".repeat(file.text[argument.clone()].matches('\n').count());
            code += &format!("{before}include{opening}{name:?}{breaks}");
            from = argument.end;
        }
        code + &file.text[from..range.end]
    }

    /// Gives the file's name.
    fn print_included(&self, part: &Part, file: &File, include: &Include, printed: &mut Crate) -> Option<String> {
        let (caller, real) = (&file.text[include.caller.clone()], self.package.included(file, include)?);
        let key = (caller.to_owned(), real.clone());
        if let Some(name) = printed.included.get(&key) {
            return Some(name.clone());
        }
        let code = self.package.included_code(file, include);
        let mut text = if code.is_some() { String::new() } else { as_literal(caller, &real)? };
        // It has its name before its text, since it may include itself.
        let name = format!("included.{}.{}", self.solution.id[0] + part.module.id[0], printed.included.len());
        printed.included.insert(key, name.clone());
        if let Some(code) = code {
            text = self.print_code(part, &code, 0..code.text.len(), &code.mentions().includes, printed);
        }
        printed.files.push((name.clone(), text));
        printed.origins.push((name.clone(), real));
        Some(name)
    }
}

/// What makes `include!` give the same as the macro `caller` does for this file. A build's files are all source text,
/// so data goes in as a literal, which keeps its every byte.
fn as_literal(caller: &str, file: &Path) -> Option<String> {
    let data = read_up_to(file, MAX_INCLUDED).ok()??;
    match caller {
        "include_bytes" => Some(format!("b\"{}\"", data.escape_ascii())),
        "include_str" => Some(format!("{:?}", String::from_utf8(data).ok()?)),
        _ => None,
    }
}

fn file_name(part: &Part) -> String {
    let steps = part.module.outwards().map(|module| match (&module.parent, module.declaration()) {
        (Some(parent), Some(declaration)) => {
            let namesakes = &parent.body.by_name[&declaration.name];
            let earlier = namesakes.iter().take_while(|index| Some(*index) != module.id.last()).count();
            declaration.name.clone() + &"+".repeat(earlier)
        }
        _ => ["library", "program"][module.id[0]].to_owned(),
    });
    steps.fold("rs".to_owned(), |name, step| format!("{step}.{name}"))
}
