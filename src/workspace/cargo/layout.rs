//! Writes the chosen modules out as crates for rustc.
//!
//! Each file keeps its path from the top of the Cargo workspace, and its code keeps its lines, so `mod` and `include!`
//! work as written, and messages point at real places.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::manifest::Package;
use super::mentions::{Mention, includes};
use super::outline::Item;
use super::selection::{Extent, ModuleId, Selection};
use super::tokens::Tokens;
use super::tree::{Form, Module, normalized};
use crate::description::signature::Signature;
use crate::language::Payload;
use crate::language::rust::{HARNESS_ENTRY, USER_FILE, node_codec};

/// An item that starts further along its line may not keep its column.
const MAX_COLUMN: usize = 1000;

/// One run of rustc.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Crate {
    /// Its own flags, and then its root file.
    pub arguments: Vec<String>,
    /// The text of each file, by its name in the build.
    pub files: BTreeMap<String, String>,
    /// The files that are included as data, by their names in the build.
    pub data: BTreeMap<String, Payload>,
    /// The user's path for each name that a message may hold.
    pub origins: BTreeMap<String, PathBuf>,
}

/// The code that calls a function submission. The solution's module includes its file.
#[derive(Clone, Copy)]
pub struct Harness<'a> {
    pub signature: &'a Signature,
    pub file: &'a str,
}

pub struct Layout<'a> {
    pub package: &'a Package,
    pub selection: &'a Selection<'a>,
    pub harness: Option<Harness<'a>>,
}

/// A file that is being written.
struct Page<'a> {
    tokens: &'a Tokens,
    text: String,
    /// The lines written, and how far the source has been counted: an offset, and the lines before it.
    lines: usize,
    counted: (usize, usize),
}

impl Page<'_> {
    fn write(&mut self, text: &str) {
        self.lines += text.matches('\n').count();
        self.text += text;
    }

    /// Pads the page so that what comes next is at the line and column of this offset in the source.
    fn move_to(&mut self, offset: usize) {
        let (source, (from, lines)) = (&self.tokens.text, self.counted);
        self.counted = (offset, lines + source[from..offset].matches('\n').count());
        self.write(&"\n".repeat(self.counted.1.saturating_sub(self.lines)));
        let column = |text: &str| text.chars().rev().take(MAX_COLUMN).take_while(|letter| *letter != '\n').count();
        if !source[offset..].starts_with('\n') {
            self.write(&" ".repeat(column(&source[..offset]).saturating_sub(column(&self.text))));
        }
    }
}

impl Layout<'_> {
    /// `None` for a library that the program does not use.
    pub fn crate_at(&self, index: usize) -> Option<Crate> {
        let (request, mut krate) = (self.selection.request, Crate::default());
        let solution = request.module((0, request.solution));
        let kept = self.selection.kept.keys().filter(|id| id.0 == index && request.module(**id).form != Form::Inline);
        // Two modules may share a file. The solution's comes last, so that it is the one that counts.
        for id in kept.copied().chain((index == 0).then_some((0, request.solution))) {
            let module = request.module(id);
            let mut page = Page { tokens: module.tokens(), text: String::new(), lines: 0, counted: (0, 0) };
            self.write_module(id, &mut page, &mut krate);
            krate.files.insert(name_in_build(&module.spelling)?, page.text + "\n");
            krate.origins.insert(module.spelling.to_string_lossy().into_owned(), self.package.shown(&module.file.path));
        }
        krate.data.retain(|name, _| !krate.files.contains_key(name));
        // The readers of messages know the solution by this name. A program that asks for its own gets the real one.
        if index == 0 && !self.selection.mentioned.contains(&Mention::Macro("file".into())) {
            krate.arguments.push(format!("--remap-path-prefix={}={USER_FILE}", solution.spelling.display()));
        }
        self.selection.kept.get(&(index, 0))?;
        let root = name_in_build(&request.module((index, 0)).spelling)?;
        krate.arguments.push(if root.starts_with(['-', '@']) { format!("./{root}") } else { root });
        Some(krate)
    }

    fn write_module(&self, id: ModuleId, page: &mut Page<'_>, krate: &mut Crate) {
        let (request, module) = (self.selection.request, self.selection.request.module(id));
        let mut additions = String::new();
        if id == (0, 0) && request.replaces_main && request.has_hidden_main {
            page.write("#![no_main]");
        }
        let declares_files =
            module.children.iter().flatten().any(|child| request.module((id.0, *child)).form == Form::File);
        for index in &self.selection.kept[&id] {
            let (item, children) = (&module.items[*index], &module.children[*index]);
            let mut is_on_way = false;
            for child in children.iter().map(|child| (id.0, *child)) {
                let Module { steps, spelling, .. } = request.module(child);
                if request.leads_to_solution(child) {
                    additions += &format!(" pub(crate) use self::r#{}::{HARNESS_ENTRY};", steps.join("::r#"));
                    is_on_way = true;
                } else if let Some(name) = name_in_build(spelling).filter(|_| !self.selection.kept.contains_key(&child))
                {
                    // A macro's call stays as it is, so a module that it lists is left out by emptying its file.
                    krate.files.entry(name).or_default();
                }
            }
            if item.kind != "mod" || children.is_empty() {
                self.write_item(id, item, declares_files, page, krate);
                continue;
            }
            // A `mod` item does not keep its line, which changes whenever a solution is added above it.
            let tokens = module.tokens();
            let text = |range: Range<usize>| &tokens.text[tokens.start(range.start)..tokens.gap_start(range.end)];
            for attribute in &item.attributes {
                // A solution is judged even if a feature would have to turn it on.
                if !(is_on_way && tokens.word(attribute.start + 2) == "cfg") {
                    self.add_data(module, attribute.clone(), krate);
                    page.write(text(attribute.clone()));
                }
            }
            let start = item.attributes.last().map_or(item.range.start, |last| last.end);
            page.write(text(start..item.range.end.min(item.head + 3)));
            if request.module((id.0, children[0])).form == Form::Inline {
                self.write_module((id.0, children[0]), page, krate);
                page.write("}");
            }
        }
        let main =
            |name: &str, callee: &str| format!("\n{name}() -> impl ::std::process::Termination {{ {callee}() }}");
        match self.harness {
            _ if id != (0, request.solution) => {}
            Some(Harness { file, .. }) => additions += &format!("\ninclude!(\"{}/{file}\");", way_to_top(module)),
            None if request.replaces_main => additions += &main(&format!("pub fn {HARNESS_ENTRY}"), "main"),
            None => {}
        }
        if id.1 == 0 && self.harness.is_some() {
            additions += "\nextern crate judge_harness;";
        }
        if id == (0, 0) && request.replaces_main {
            additions += &if request.has_hidden_main { start_beside_main() } else { main("fn main", HARNESS_ENTRY) };
        }
        page.write(&additions);
    }

    fn write_item(&self, id: ModuleId, item: &Item, declares_files: bool, page: &mut Page<'_>, krate: &mut Crate) {
        let (Selection { request, extent, .. }, tokens) = (self.selection, page.tokens);
        // A library that is made into a program needs `std`.
        if id == (0, 0) && request.replaces_main && item.kind == "#!" && item.has_attribute(tokens, "no_std") {
            return;
        }
        // Among `mod` items, what cannot panic has no need of its line. Errors are shown from another extent.
        let may_move =
            *extent == Extent::Shared && self.package.hand_in.is_none() && declares_files && !request.is_own(id);
        let mut from = tokens.gap_start(item.range.start);
        if may_move && (item.kind == "use" || item.defines_type_or_trait()) && !has_code(tokens, item) {
            from = tokens.text.len() - tokens.text[from..].trim_start().len();
        } else {
            page.move_to(from);
        }
        let module = request.module(id);
        self.add_data(module, item.range.clone(), krate);
        // The build has no fixed folder that the variable could name.
        for variable in includes(tokens, item.range.clone()).filter_map(|include| include.manifest_dir) {
            let (start, end) = (tokens.start(variable.start), tokens.gap_start(variable.end.min(item.range.end)));
            let Some(before) = tokens.text.get(from..start) else { continue };
            page.write(&format!("{before}{:?}", Path::new(&way_to_top(module)).join(self.package.place())));
            page.write(&"\n".repeat(tokens.text[start..end].matches('\n').count()));
            from = end;
        }
        page.write(&tokens.text[from..tokens.gap_start(item.range.end)]);
        if let Some(codec) = self.harness.and_then(|harness| node_codec(&item.name, harness.signature))
            && self.is_node_type(id, item)
        {
            page.write(&codec);
        }
    }

    /// Whether an item with the name of a node type may be the one that the solution takes.
    fn is_node_type(&self, id: ModuleId, item: &Item) -> bool {
        let request = self.selection.request;
        let is_namesake = |own: &Item| own.kind == "struct" && own.name == item.name;
        let is_plain = item.kind == "struct" && request.module(id).tokens().word(item.head + 2) == "{";
        (is_plain && self.selection.needed.contains(&id))
            && (request.is_own(id) || !request.module((0, request.solution)).compiled().any(is_namesake))
    }

    /// Adds the files that `include_str!` and `include_bytes!` name in these tokens.
    fn add_data(&self, module: &Module, range: Range<usize>, krate: &mut Crate) {
        for include in includes(module.tokens(), range).filter(|include| !include.is_code) {
            let start = if include.manifest_dir.is_some() { self.package.place() } else { module.folder() };
            let path = start.join(&include.path);
            krate.data.extend(name_in_build(&path).zip(self.package.data(&path)));
        }
    }
}

/// The start of a `#![no_main]` program. It does without the name `main`, which a macro has taken.
fn start_beside_main() -> String {
    let status = format!("if ::std::panic::catch_unwind({HARNESS_ENTRY}).is_ok() {{ 0 }} else {{ 101 }}");
    format!("\n#[unsafe(export_name = \"main\")] extern \"C\" fn judge_start() {{ ::std::process::exit({status}) }}")
}

/// Whether a trait has a method with a body.
fn has_code(tokens: &Tokens, item: &Item) -> bool {
    item.kind == "trait" && item.body(tokens).into_iter().flatten().any(|index| tokens.word(index) == "{")
}

fn name_in_build(spelling: &Path) -> Option<String> {
    Some(normalized(spelling)?.to_string_lossy().into_owned())
}

/// The relative path from a module's folder to the top of the build.
fn way_to_top(module: &Module) -> String {
    let depth = normalized(module.folder()).unwrap_or_default().iter().count();
    if depth == 0 { ".".into() } else { vec![".."; depth].join("/") }
}
