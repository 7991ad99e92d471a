//! C++ submissions. The harness's input and output, and the reading of source and stderr, are C's.

mod arrays;
mod calls;
mod lambdas;

use super::adapter::{Adapter, Bundle, Support, Unfit};
use super::c::source::Source;
use super::c::{LIBRARY_NAMES, LINK_WIRE, SHAPES, WIRE, WIRE_HEADER, gcc, wanted_nodes};
use super::syntax::Syntax;
use crate::signature::Signature;

const USER_FILE: &str = "submission.cpp";
const MAIN_FILE: &str = "judge_main.cpp";

const LIBRARY: (&str, &str) = ("judge_library.hpp", include_str!("harness/judge_library.hpp"));
const PRELUDE: (&str, &str) = ("judge_prelude.hpp", include_str!("harness/judge_prelude.hpp"));
const CALLS: (&str, &str) = ("judge_calls.hpp", include_str!("harness/judge_calls.hpp"));

/// Names in `std`, or that its headers bring, which people also give to their own global variables and types.
const STD_NAMES: &str = "advance any apply array begin beta bind bitset byte complex copy count data deque distance \
    empty end equal expected fill find function future gcd get hash identity ignore lcm left less link list map max \
    merge min move next optional pair partition pipe plus prev queue range rank ratio read reduce ref reverse right \
    rotate sample search set size sort span stack swap sync tuple unique variant vector visit write";

pub struct Cpp;

impl Adapter for Cpp {
    fn bundle(&self, text: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        let Some(signature) = signature else {
            let mut bundle = Bundle::program(USER_FILE, text);
            if starts_with_whole_library(text) {
                precompile(&mut bundle, true);
            }
            return Ok(bundle);
        };
        let text = arrays::flatten_captured(&lambdas::pass_self_explicitly(text));
        let source = Source::read(tree_sitter_cpp::LANGUAGE, &text);
        let calls = calls::generate(&source, signature)?;
        let preloads = !needs_own_headers_only(&source);

        let mut main = wanted_nodes(&source, signature) + "#include \"judge_prelude.hpp\"\n";
        if preloads {
            main += "using namespace std;\n";
        }
        main += &format!("#include \"{USER_FILE}\"\ntypedef int judge_int;\ntypedef double judge_double;\n");
        main.extend(source.macros.iter().map(|name| format!("#undef {name}\n")));
        main += &format!("#include \"judge_calls.hpp\"\n{}", calls.text);

        let mut bundle = Bundle::program(USER_FILE, &text);
        bundle.start_from(MAIN_FILE, main, &[WIRE_HEADER, PRELUDE, CALLS]);
        bundle.extra_flags = LINK_WIRE.map(Into::into).into();
        bundle.extra_flags.extend(calls.reaches_private.then(|| "-fno-access-control".into()));
        precompile(&mut bundle, preloads);
        Ok(bundle)
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        calls::starter(signature)
    }

    fn tidy(&self, stderr: &str) -> String {
        gcc::tidy(stderr, USER_FILE)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        gcc::exception(stderr)
    }
}

/// Asks for the precompiled library and harness. Programs and functions share them, so they are built once.
fn precompile(bundle: &mut Bundle, include_library: bool) {
    bundle.support = Some(Support::for_builds(
        &[LIBRARY, WIRE_HEADER, WIRE, SHAPES],
        &["{flags}", "-c", LIBRARY.0, WIRE.0, SHAPES.0],
    ));
    if include_library {
        // gcc takes the precompiled form from the first folder, or else the text from the second.
        bundle.files.push((format!("judge_text/{}", LIBRARY.0), LIBRARY.1.into()));
        bundle.extra_flags.extend(["-I{support}", "-Ijudge_text", "-include", LIBRARY.0].map(Into::into));
    }
}

/// Only then is the precompiled header the same as the text: a macro or a pragma ahead of it could change its meaning.
fn starts_with_whole_library(text: &str) -> bool {
    let Some(start) = text.find("bits/stdc++.h") else { return false };
    let head = text[start..].find('\n').map_or(text, |end| &text[..=start + end]);
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, head);
    let first = syntax.nodes().skip(1).find(|node| node.kind() != "comment");
    let path = first.and_then(|include| syntax.field(include, "path"));
    matches!(path, Some("<bits/stdc++.h>" | "\"bits/stdc++.h\""))
}

/// A file with its own includes and a global such as `count` compiles as it is, but not once all of `std` is preloaded.
fn needs_own_headers_only(source: &Source<'_>) -> bool {
    let mut taken = STD_NAMES.split(' ').chain(LIBRARY_NAMES.split(' '));
    source.has_include && taken.any(|name| source.globals.contains(&name) || source.records.contains(&name))
}
