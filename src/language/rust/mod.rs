//! Rust submissions. A function submission is included at the root of a crate, beside a generated `main`.

mod calls;
mod cargo_test;
mod conventions;
mod declaration;
mod kattis;
mod member;
mod naming;
mod nodes;
mod rustc;
mod source;

pub use cargo_test::CargoTest;
pub use member::{HARNESS_ENTRY, module_harness, node_codec};
pub use rustc::USER_FILE;

use super::adapter::{Adapter, Bundle, LibraryKind, Support, Unfit};
use super::callable::Declarations;
use super::forbid::Naming;
use super::imports::{self, Imports};
use super::kattis::Kattis;
use super::pitfalls::{StdinReader, several_readers};
use super::syntax::Syntax;
use crate::description::signature::Signature;
use rustc::MAIN_FILE;
use source::{Home, Source};

const HARNESS: [(&str, &str); 4] = [
    ("judge_harness.rs", include_str!("harness/harness.rs")),
    ("codecs.rs", include_str!("harness/codecs.rs")),
    ("nodes.rs", include_str!("harness/nodes.rs")),
    ("shapes.rs", include_str!("harness/shapes.rs")),
];

/// What a submission may use without importing it, by module of `std`.
const IMPORTS: [(&str, &[&str]); 5] = [
    ("collections", &["BTreeMap", "BTreeSet", "BinaryHeap", "HashMap", "HashSet", "LinkedList", "VecDeque"]),
    ("cmp", &["Ordering", "Reverse", "max", "min"]),
    ("cell", &["Cell", "RefCell"]),
    ("rc", &["Rc"]),
    ("", &["cmp", "iter", "mem"]),
];

const STDIN_READERS: [StdinReader; 1] = [StdinReader {
    spellings: &["BufReader::new(stdin()", "BufReader::new(io::stdin()", "BufReader::new(std::io::stdin()"],
    is_constructor: true,
}];

pub struct Rust;

impl Adapter for Rust {
    fn bundle(&self, text: &str, signature: Option<&Signature>, preloads: bool) -> Result<Bundle, Unfit> {
        let Some(signature) = signature else { return Ok(Bundle::program(USER_FILE, text)) };
        let source = Source::read(text, Home::Alone);
        let (entry, class) = calls::generate(&source, signature)?;

        let mut main = source.crate_attributes.concat() + &format!("\ninclude!(\"{USER_FILE}\");\n");
        for (module, names) in IMPORTS.into_iter().filter(|_| preloads) {
            for name in names.iter().filter(|name| source.leaves_unbound(name)) {
                main += &format!("use ::std::{module}::{name};\n").replace("::::", "::");
            }
        }
        if let Some(class) = class.filter(|class| source.leaves_unbound(class)) {
            main += &format!("pub struct {class};\n");
        }
        main += &nodes::generate(&source, signature);

        let mut bundle = Bundle::program(USER_FILE, &source.text);
        bundle.start_from(MAIN_FILE, main + &entry, &[]);
        Ok(harnessed(bundle))
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_rust::LANGUAGE.into())
    }

    fn naming(&self) -> Option<&'static Naming> {
        Some(&naming::NAMING)
    }

    fn print_call(&self) -> &'static str {
        "println!"
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        Some(&conventions::Conventions)
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::rust::Mods
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &kattis::Layout
    }

    fn sees_neighbours(&self) -> bool {
        false
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        declaration::starter(signature)
    }

    fn library_kind(&self) -> Option<LibraryKind> {
        Some(LibraryKind::Crates)
    }

    fn is_misfit(&self, stderr: &str) -> bool {
        rustc::unmet_declaration(stderr).is_some()
    }

    fn tidy(&self, stderr: &str) -> String {
        rustc::tidy(stderr)
    }

    fn lost_input(&self, program: &Syntax<'_>) -> Option<String> {
        several_readers(program, &STDIN_READERS)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        rustc::exception(stderr)
    }
}

/// Has a build link the harness.
fn harnessed(mut bundle: Bundle) -> Bundle {
    // The width keeps rustc from cutting the comment off the end of a generated line.
    let flags = ["--extern=judge_harness={support}/libjudge_harness.rlib", "--diagnostic-width=100000"];
    bundle.extra_flags = flags.map(Into::into).into();
    bundle.support = Some(Support::for_builds(&HARNESS, &["{flags}", "--crate-type=rlib", HARNESS[0].0]));
    bundle
}
