//! Writes a slice out as crates for rustc. Each item stays at its own line and column, so messages point at real places.
//!
//! All files lie in one folder, named for their modules, so no name tells where the project is.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use tree_sitter::Point;

use super::mentions::Include;
use super::outline::{Item, Kind, Sort};
use super::slice::{Part, Slice};
use crate::description::signature::Signature;
use crate::language::read_text;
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
        let (file, mut from) = (&part.module.file, item.range.start);
        page.move_to(item.start);
        for include @ Include { caller, path } in &item.mentions.includes {
            let Some(real) = self.included(file, include) else { continue };
            let Some(text) = as_code(&file.text[caller.clone()], &real) else { continue };
            let name = format!("included.{}.{}", self.solution.id[0] + part.module.id[0], printed.files.len());
            page.write(
                &[&file.text[from..caller.start], "include", &file.text[caller.end..path.start], &name].concat(),
            );
            from = path.end;
            printed.files.push((name.clone(), text));
            printed.origins.push((name, real));
        }
        page.write(&file.text[from..item.range.end]);
        if let (Kind::Definition { sort: Sort::Struct, name, .. }, Entry::Harness { signature, .. }) =
            (&item.kind, entry)
        {
            page.write(&node_codec(name, signature).unwrap_or_default());
        }
    }
}

/// What makes `include!` give the same as the macro `caller` does for this file. A build's files are all source text,
/// so data goes in as a literal, which keeps its every byte.
fn as_code(caller: &str, file: &Path) -> Option<String> {
    let data = || read_up_to(file, MAX_INCLUDED).ok().flatten();
    match caller {
        "include_bytes" => Some(format!("b\"{}\"", data()?.escape_ascii())),
        "include_str" => Some(format!("{:?}", String::from_utf8(data()?).ok()?)),
        _ => read_text(file).ok(),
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
