//! C submissions, and what C++ shares with them.

mod calls;
mod declaration;
pub(super) mod gcc;
pub(super) mod source;

use super::adapter::{Adapter, Bundle, Support, Unfit};
use crate::signature::{Signature, Type};
use source::Source;

const USER_FILE: &str = "submission.c";
const MAIN_FILE: &str = "judge_main.c";

pub(super) const WIRE_HEADER: (&str, &str) = ("judge_wire.h", include_str!("harness/judge_wire.h"));
pub(super) const WIRE: (&str, &str) = ("judge_wire.c", include_str!("harness/judge_wire.c"));
const ARRAYS_HEADER: (&str, &str) = ("judge_arrays.h", include_str!("harness/judge_arrays.h"));
const ARRAYS: (&str, &str) = ("judge_arrays.c", include_str!("harness/judge_arrays.c"));
const PRELUDE: (&str, &str) = ("judge_prelude.h", include_str!("harness/judge_prelude.h"));

/// Links the harness in, and starts the program there in place of any leftover `main`.
pub(super) const LINK_WIRE: [&str; 2] = ["{support}/judge_wire.o", "-Wl,--wrap=main"];

/// Names from the preloaded headers that people also give to their own functions, variables and types.
pub(super) const LIBRARY_NAMES: &str = "abs bool ceil clock div exp false floor fmax fmin free gamma getline index \
    isalpha isdigit j0 j1 jn labs llabs log log2 pow rand random remove rename rindex round select sqrt strcmp strcpy \
    strdup strlen strndup time true uint ulong y0 y1 yn";

pub struct C;

impl Adapter for C {
    fn bundle(&self, text: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        let mut bundle = Bundle::program(USER_FILE, text);
        let Some(signature) = signature else { return Ok(bundle) };
        let source = Source::read(tree_sitter_c::LANGUAGE, text);

        let mut main = wanted_nodes(&source, signature);
        if source.mentions("UT_hash_handle") && !text.contains("uthash.h") {
            main += "#define JUDGE_WANTS_UT_hash_handle\n";
        }
        main += "#include \"judge_prelude.h\"\n";
        // The submission's own `index` or `bool` gets another name, so that it does not meet the library's.
        let defines = |name: &&str| source.globals.contains(name) || source.functions.iter().any(|f| f.name == *name);
        for name in LIBRARY_NAMES.split(' ').filter(defines) {
            main += &format!("#undef {name}\n#define {name} {name}_\n");
        }
        main += &format!("#include \"{USER_FILE}\"\n{}", calls::generate(&source, signature)?);

        bundle.start_from(MAIN_FILE, main, &[WIRE_HEADER, ARRAYS_HEADER, PRELUDE]);
        bundle.extra_flags = LINK_WIRE.into_iter().chain(["{support}/judge_arrays.o"]).map(Into::into).collect();
        let arguments = ["{flags}", "-c", WIRE.0, ARRAYS.0];
        bundle.support = Some(Support::for_builds(&[WIRE_HEADER, WIRE, ARRAYS_HEADER, ARRAYS], &arguments));
        Ok(bundle)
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
    for node in [Type::ListNode, Type::TreeNode] {
        let name = node.to_string();
        let is_defined = source.records.iter().chain(&source.aliases).any(|defined| *defined == name);
        if !is_defined && (signature.uses(&node) || source.mentions(&name)) {
            wanted += &format!("#define JUDGE_WANTS_{name}\n");
        }
    }
    wanted
}
