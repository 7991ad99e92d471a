//! C submissions, and what C++ shares with them.

mod calls;
mod conventions;
mod declaration;
pub(super) mod gcc;
pub(super) mod kattis;
pub(super) mod naming;
pub(super) mod sanitize;
pub(super) mod source;
pub(super) mod staging;

pub(super) use declaration::{KEYWORDS, node_definitions};

use super::adapter::{Adapter, Bundle, Shortcut, Support, Unfit};
use super::callable::Declarations;
use super::forbid::Naming;
use super::imports::{self, Imports};
use super::kattis::Kattis;
use super::layout::owned;
use crate::description::signature::Signature;
use declaration::PRELUDE;
use source::Source;

const USER_FILE: &str = "submission.c";
const MAIN_FILE: &str = "judge_main.c";

pub(super) const WIRE_HEADER: (&str, &str) = ("judge_wire.h", include_str!("harness/judge_wire.h"));
pub(super) const WIRE: (&str, &str) = ("judge_wire.c", include_str!("harness/judge_wire.c"));
pub(super) const SHAPES: (&str, &str) = ("judge_shapes.c", include_str!("harness/judge_shapes.c"));
const ARRAYS_HEADER: (&str, &str) = ("judge_arrays.h", include_str!("harness/judge_arrays.h"));
const ARRAYS: (&str, &str) = ("judge_arrays.c", include_str!("harness/judge_arrays.c"));
const VOID_MAIN: (&str, &str) = ("judge_void_main.c", include_str!("harness/judge_void_main.c"));

pub(super) const FAMILY: &str = "c";

const WRAP_MAIN: &str = "-Wl,--wrap=main";

/// Links the harness in, and starts the program there in place of any leftover `main`.
pub(super) const LINK_WIRE: [&str; 3] = ["{support}/judge_wire.o", "{support}/judge_shapes.o", WRAP_MAIN];

/// Names from the preloaded headers, or that the harness links to, which people also give to their own functions,
/// variables and types.
pub(super) const LIBRARY_NAMES: &str = "abs atoi bool ceil clock div exp fabs false floor fmax fmin free gamma getline \
    index isalnum isalpha isdigit islower isspace isupper j0 j1 jn labs llabs log log2 pow qsort raise rand random \
    remainder remove rename rindex round select signal sqrt strcat strchr strcmp strcpy strdup strlen strncpy strndup \
    strstr time tolower toupper true uint ulong y0 y1 yn";

pub struct C;

impl Adapter for C {
    fn bundle(&self, text: &str, signature: Option<&Signature>, preloads: bool) -> Result<Bundle, Unfit> {
        let mut bundle = Bundle::program(USER_FILE, text);
        let plain = signature.map(|_| source::without_annotations(text));
        let plain = plain.as_deref().unwrap_or(text);
        let source = Source::read(tree_sitter_c::LANGUAGE, plain);
        let Some(signature) = signature else {
            if source.functions().any(|function| function.name == "main" && function.returns.base == "void") {
                bundle.files.push(owned(VOID_MAIN));
                bundle.extra_flags = [VOID_MAIN.0, WRAP_MAIN].map(Into::into).into();
            }
            return Ok(bundle);
        };

        let mut main = wanted_nodes(&source, signature);
        if !preloads {
            main += "#define JUDGE_PRELOADS_NOTHING\n";
        } else if source.mentions("UT_hash_handle") && !text.contains("uthash.h") {
            main += "#define JUDGE_WANTS_UT_hash_handle\n";
        }
        main += "#include \"judge_prelude.h\"\n";
        // The submission's own `index` or `bool` gets another name, so that it does not meet the library's.
        let defines = |name: &&str| source.globals.contains(name) || source.functions().any(|f| f.name == *name);
        for name in LIBRARY_NAMES.split(' ').filter(|name| preloads && defines(name)) {
            main += &format!("#undef {name}\n#define {name} {name}_\n");
        }
        let calls =
            source.find_or_widen(tree_sitter_c::LANGUAGE, plain, |source| calls::generate(source, signature))?;
        main += &format!("#include \"{USER_FILE}\"\n{calls}");

        bundle.start_from(MAIN_FILE, main, &[WIRE_HEADER, ARRAYS_HEADER, PRELUDE]);
        bundle.extra_flags = LINK_WIRE.into_iter().chain(["{support}/judge_arrays.o"]).map(Into::into).collect();
        let arguments = ["{flags}", "-c", WIRE.0, SHAPES.0, ARRAYS.0];
        bundle.support = Some(Support::for_builds(&[WIRE_HEADER, WIRE, SHAPES, ARRAYS_HEADER, ARRAYS], &arguments));
        Ok(bundle)
    }

    fn needs_utf8(&self, _: &str) -> bool {
        false
    }

    fn shortcut(&self, _: &Bundle) -> Option<Shortcut> {
        Some(gcc::shortcut())
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_c::LANGUAGE.into())
    }

    fn naming(&self) -> Option<&'static Naming> {
        Some(&naming::NAMING)
    }

    fn sanitizer_flags(&self) -> Option<&'static [&'static str]> {
        Some(sanitize::C_FLAGS)
    }

    fn print_call(&self) -> &'static str {
        "printf"
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        Some(&conventions::Conventions)
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::c::Includes { extensions: &["c"] }
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &kattis::Layout
    }

    fn sees_neighbours(&self) -> bool {
        false
    }

    fn family(&self) -> Option<&'static str> {
        Some(FAMILY)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        declaration::starter(signature)
    }

    fn is_promised_to_scripts(&self) -> bool {
        true
    }

    fn tidy(&self, stderr: &str) -> String {
        gcc::tidy(stderr, USER_FILE)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        gcc::exception(stderr)
    }
}

/// Asks the prelude for each node type that is needed and that the submission does not define.
pub(super) fn wanted_nodes(source: &Source<'_>, signature: &Signature) -> String {
    let mut wanted = String::new();
    for node in signature.offered_nodes() {
        let name = node.node_name();
        let is_defined = source.records.iter().chain(&source.aliases).any(|defined| *defined == name);
        if !is_defined && (signature.uses(&node) || source.mentions(name)) {
            wanted += &format!("#define JUDGE_WANTS_{node}\n");
        }
    }
    wanted
}
