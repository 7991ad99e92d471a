//! C++ submissions. The harness's input and output, and the reading of source and stderr, are C's.

mod arrays;
mod calls;
mod conventions;
mod kattis;
mod lambdas;
mod library;
mod naming;

use super::adapter::{Adapter, Bundle, Shortcut, Support, Unfit};
use super::c::source::Source;
use super::c::{FAMILY, LIBRARY_NAMES, LINK_WIRE, SHAPES, WIRE, WIRE_HEADER, gcc, sanitize, wanted_nodes};
use super::callable::Declarations;
use super::forbid::Naming;
use super::imports::{self, Imports};
use super::kattis::Kattis;
use super::pitfalls::{StdinReader, several_readers, uses_of};
use super::syntax::Syntax;
use crate::description::signature::Signature;
use calls::PRELUDE;
use library::MAIN_FILE;

const USER_FILE: &str = "submission.cpp";

const CALLS: (&str, &str) = ("judge_calls.hpp", include_str!("harness/judge_calls.hpp"));

/// Names in `std`, or that its headers bring, which people also give to their own global variables and types.
const STD_NAMES: &str = "advance any apply array begin beta bind bitset byte complex copy count data deque distance \
    empty end equal expected fill find function future gcd get hash identity ignore lcm left less link list map max \
    merge min move next optional pair partition pipe plus prev queue range rank ratio read reduce ref reverse right \
    rotate sample search set size sort span stack swap sync tuple unique variant vector visit write";

const STDIN_READERS: [StdinReader; 2] = [
    StdinReader { spellings: &["cin>>", "cin.get", "getline(cin", "getline(std::cin"], is_constructor: false },
    StdinReader { spellings: &["scanf(", "getchar(", "gets("], is_constructor: false },
];

pub struct Cpp;

impl Adapter for Cpp {
    fn bundle(&self, text: &str, signature: Option<&Signature>, preloads: bool) -> Result<Bundle, Unfit> {
        let Some(signature) = signature else { return Ok(library::with_assert(Bundle::program(USER_FILE, text))) };
        let rewritten = arrays::flatten_captured(&lambdas::pass_self_explicitly(text));
        let source = Source::read(tree_sitter_cpp::LANGUAGE, &rewritten);
        let calls =
            source.find_or_widen(tree_sitter_cpp::LANGUAGE, &rewritten, |source| calls::generate(source, signature))?;
        let preloads = preloads && !needs_own_headers_only(&source);

        let mut main = wanted_nodes(&source, signature) + "#include \"judge_prelude.hpp\"\n";
        if preloads {
            main = format!("{}{main}using namespace std;\n", library::WHOLE_LIBRARY);
        }
        main += &format!("#include \"{USER_FILE}\"\ntypedef int judge_int;\ntypedef double judge_double;\n");
        main.extend(source.macros.iter().map(|name| format!("#undef {name}\n")));
        main += &format!("#include \"judge_calls.hpp\"\n{}", calls.text);

        let mut bundle = Bundle::program(USER_FILE, text);
        bundle.rewritten = (rewritten != text).then(|| rewritten.clone());
        bundle.start_from(MAIN_FILE, main, &[WIRE_HEADER, PRELUDE, CALLS]);
        bundle.extra_flags = LINK_WIRE.map(Into::into).into();
        bundle.extra_flags.extend(calls.reaches_private.then(|| "-fno-access-control".into()));
        bundle.support = Some(Support::for_builds(&[WIRE_HEADER, WIRE, SHAPES], &["{flags}", "-c", WIRE.0, SHAPES.0]));
        Ok(library::with_assert(bundle))
    }

    fn needs_utf8(&self, _: &str) -> bool {
        false
    }

    fn shortcut(&self, bundle: &Bundle) -> Option<Shortcut> {
        Some(library::shortcut(bundle))
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_cpp::LANGUAGE.into())
    }

    fn naming(&self) -> Option<&'static Naming> {
        Some(&naming::NAMING)
    }

    fn sanitizer_flags(&self) -> Option<&'static [&'static str]> {
        Some(sanitize::CPP_FLAGS)
    }

    fn print_call(&self) -> &'static str {
        "cout <<"
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        Some(&conventions::Conventions)
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::c::Includes { extensions: &["cpp", "cc", "cxx", "c"] }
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
        calls::starter(signature)
    }

    fn is_promised_to_scripts(&self) -> bool {
        true
    }

    fn tidy(&self, stderr: &str) -> String {
        gcc::tidy(stderr, USER_FILE)
    }

    fn lost_input(&self, program: &Syntax<'_>) -> Option<String> {
        // They share a buffer until the program parts them.
        uses_of(program, &["sync_with_stdio(false", "sync_with_stdio(0"]).first()?;
        several_readers(program, &STDIN_READERS)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        gcc::exception(stderr)
    }
}

/// A file with its own includes and a global such as `count` compiles as it is, but not once all of `std` is preloaded.
fn needs_own_headers_only(source: &Source<'_>) -> bool {
    // A type may be defined again as the same type, and `uint` has only one meaning.
    let mut taken = STD_NAMES.split(' ').chain(LIBRARY_NAMES.split(' ')).filter(|name| *name != "uint");
    source.has_include && taken.any(|name| source.globals.contains(&name) || source.records.contains(&name))
}
