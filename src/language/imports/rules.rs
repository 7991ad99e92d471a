//! What the judge needs to know of a language to build a program from several files.

use std::collections::BTreeSet;
use std::path::Path;

use tree_sitter::Node;

use crate::language::Language;
use crate::language::adapter::{Adapter, Bundle};
use crate::language::syntax::{Syntax, children};
use crate::text::files::has_extension;

/// In the order in which `make` looks for them.
pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// One file that a source asks for.
pub struct Import {
    /// Where it may be. The first that exists is the one.
    pub places: Vec<String>,
    pub origin: Origin,
    /// The source does not quite name it, so it is built only if the build fails for want of it.
    pub spare: bool,
}

/// Where an import's places are from.
#[derive(Clone, Copy)]
pub enum Origin {
    /// The folder of the file that asks.
    Beside,
    /// The folder that the program starts in.
    Start,
    /// That folder, or else one of its project's, a library's, or one above it in its repository.
    Searched,
    BesideOrSearched,
}

/// How a program's files come together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    /// The compiler is given all the sources, as in C and Java.
    Together,
    /// The compiler is given the main file, and finds the others, as in Rust.
    Declared,
    /// Any of the files can be started, and can import any other.
    Script,
}

/// A build's files beside the main one. All paths are from the main file's folder.
pub struct Layout<'a> {
    /// The main file's own name, for which the bundle has a stand-in.
    pub main: &'a str,
    /// Its text as it was written, unless it has a harness.
    pub main_text: Option<&'a String>,
    pub modules: Vec<Module>,
    /// The program's own folder.
    pub home: String,
    /// Folders to search for imports.
    pub search: Vec<String>,
    /// Those of them that the language's flags name.
    pub libraries: Vec<String>,
    /// The dotted name of the Python package that the main file is in.
    pub package: Option<&'a str>,
    /// The file or class that a problem package says to start from.
    pub entry: Option<&'a str>,
}

pub struct Module {
    pub path: String,
    pub text: String,
    /// Another file asks for it by name.
    pub is_named: bool,
    /// The program is known to use it.
    pub is_imported: bool,
}

pub trait Imports: Sync {
    /// `name` is the file's path from the folder that the program starts in.
    fn imports(&self, name: &str, text: &str) -> Vec<Import>;

    /// Whether it does anything when it is run by itself.
    fn is_program(&self, text: &str) -> bool;

    fn linking(&self) -> Linking;

    /// The files that mark the top of a project.
    fn build_files(&self) -> &'static [&'static str];

    /// Does what the build needs, beyond having the files.
    fn complete(&self, bundle: &mut Bundle, layout: &Layout<'_>, language: &Language);

    /// Extensions of sources that are compiled along with the language's own.
    fn linked_extensions(&self) -> &[&str] {
        &[]
    }

    /// Extensions of files that are only included. A language that has any is built by Makefiles too, and takes `-I`.
    fn header_extensions(&self) -> &[&str] {
        &[]
    }

    /// The file that makes a folder a package which its own tool must read, such as `Cargo.toml`.
    fn manifest(&self) -> Option<&'static str> {
        None
    }

    /// Folders that a text adds to the search for imports, each from some folder above it.
    fn search_hints(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// The path that a file must have by its own text, as a Java class must by its package and name.
    fn declared_name(&self, _name: &str, _text: &str) -> Option<String> {
        None
    }

    /// The top folder of the package that a main file must be run as a part of. `exists` tells of other files.
    fn package_of<'n>(&self, _name: &'n str, _text: &str, _exists: &dyn Fn(&str) -> bool) -> Option<&'n str> {
        None
    }

    /// Whether a project's build needs a file that is not code, though no source names it. `name` is from its folder.
    fn is_resource(&self, _name: &str) -> bool {
        false
    }

    /// Whether a spare file could be a module at all.
    fn can_be_module(&self, _text: &str) -> bool {
        true
    }

    /// Whether another program can use this one without starting it.
    fn can_be_driven(&self, text: &str) -> bool {
        self.can_be_module(text)
    }

    /// Whether a failed build's diagnostics ask for a spare file.
    fn is_missed(&self, _name: &str, _text: &str, _diagnostics: &str) -> bool {
        false
    }
}

impl Import {
    pub(super) fn beside(places: impl IntoIterator<Item = String>) -> Self {
        Self { places: places.into_iter().collect(), origin: Origin::Beside, spare: false }
    }
}

impl Module {
    /// The path as a word of a command, where it must not pass for a flag.
    pub(super) fn argument(&self) -> String {
        format!("./{}", self.path)
    }
}

impl Language {
    pub(in crate::language) fn imports(&self) -> Option<&'static dyn Imports> {
        self.adapter.map(Adapter::imports)
    }

    pub(in crate::language) fn linking(&self) -> Linking {
        self.imports().map_or(Linking::Declared, Imports::linking)
    }

    pub fn build_files(&self) -> &'static [&'static str] {
        self.imports().map_or(&[], Imports::build_files)
    }

    pub(in crate::language) fn manifest(&self) -> Option<&'static str> {
        self.imports()?.manifest()
    }

    pub(in crate::language) fn declared_name(&self, name: &str, text: &str) -> Option<String> {
        self.imports().filter(|_| self.is_source(name.as_ref()))?.declared_name(name, text)
    }

    pub(in crate::language) fn is_program(&self, text: &str) -> bool {
        self.imports().is_none_or(|rules| rules.is_program(text))
    }

    pub(in crate::language) fn has_headers(&self) -> bool {
        self.imports().is_some_and(|rules| !rules.header_extensions().is_empty())
    }

    /// Whether a file is named as something to compile or run in this language's programs.
    pub(in crate::language) fn is_linked(&self, name: &str) -> bool {
        self.is_source(name.as_ref()) || has_extension(name, self.imports().map_or(&[][..], Imports::linked_extensions))
    }

    /// Whether a file is named as a source or a header in this language.
    pub fn is_code(&self, path: &Path) -> bool {
        let headers = self.imports().map_or(&[][..], Imports::header_extensions);
        self.is_source(path) || has_extension(path, headers) || self.is_shell() && (path == "build" || path == "run")
    }

    /// The names of the functions, types and variables that a file offers to others. `None` with no grammar.
    pub(in crate::language) fn definitions(&self, text: &str) -> Option<BTreeSet<String>> {
        const HOLDERS: [&str; 8] = [
            "preproc_if",
            "preproc_el",
            "namespace_def",
            "linkage_",
            "declaration_list",
            "template_",
            "decorated_",
            "export_",
        ];
        let syntax = Syntax::parse(self.adapter?.grammar()?, text);
        let (mut waiting, mut names) = (children(syntax.root()), BTreeSet::new());
        while let Some(node) = waiting.pop() {
            if HOLDERS.iter().any(|holder| node.kind().starts_with(holder)) {
                waiting.extend(children(node));
            } else if !["static ", "extern ", "import ", "from "].iter().any(|word| syntax.text(node).starts_with(word))
            {
                names.extend(defined_name(node).map(|name| syntax.text(name).to_owned()));
            }
        }
        Some(names)
    }
}

/// The grammars agree that a definition has its name, or a declarator that leads to it, in a field.
fn defined_name(definition: Node<'_>) -> Option<Node<'_>> {
    let inner = |node: &Node<'_>| node.kind() == "variable_declarator" || node.kind() == "function_declarator";
    let mut node = definition;
    while let Some(next) = (node.child_by_field_name("declarator"))
        .or_else(|| node.child_by_field_name("name"))
        .or_else(|| node.named_child(0).filter(|child| node.kind() != "function_declarator" && inner(child)))
    {
        // A prototype defines nothing.
        if next.kind() == "function_declarator" && definition.kind() == "declaration" {
            return None;
        }
        node = next;
    }
    (node != definition).then_some(node)
}

/// The identifiers in a text, and whatever else looks like one.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|word| !word.is_empty())
}
