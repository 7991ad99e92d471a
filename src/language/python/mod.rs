//! Python: compiled to bytecode as a syntax check, and started by a small launcher.

mod conventions;
mod kattis;
mod naming;
mod pytest;
mod source;

pub use pytest::Pytest;

use std::sync::LazyLock;

use regex_lite::Regex;

use super::adapter::{Adapter, Bundle, LibraryKind, Unfit};
use super::callable::Declarations;
use super::calls::Calls;
use super::forbid::Naming;
use super::imports::{self, Imports};
use super::kattis::Kattis;
use super::layout::owned;
use super::pitfalls::{StdinReader, several_readers, uses_of};
use super::starter::definition;
use super::syntax::Syntax;
use crate::description::signature::{Method, Param, Signature, Type};
use source::Source;

const USER_FILE: &str = "submission.py";
const BUILD: (&str, &str) = ("build.py", include_str!("build.py"));
const LAUNCH: (&str, &str) = ("launch.py", include_str!("launch.py"));
const HARNESS: (&str, &str) = ("harness.py", include_str!("harness.py"));
const SHAPES: (&str, &str) = ("shapes.py", include_str!("shapes.py"));
const PRELOADS: (&str, &str) = ("preloads.py", include_str!("preloads.py"));

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return self try while with yield";

const PROGRAM: &str = "def main() -> None:\n    words = input().split()\n    print(words)\n\n\nmain()\n";

/// How a file declares its encoding, in one of its first two lines (PEP 263).
static CODING_LINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)").unwrap());

const STDIN_READERS: [StdinReader; 3] = [
    StdinReader { spellings: &["input(", "stdin.read"], is_constructor: false },
    StdinReader { spellings: &["stdin.buffer"], is_constructor: false },
    StdinReader { spellings: &["open(0"], is_constructor: true },
];

pub struct Python;

impl Adapter for Python {
    fn bundle(&self, source: &str, signature: Option<&Signature>, preloads: bool) -> Result<Bundle, Unfit> {
        let mut bundle = Bundle {
            files: [(USER_FILE, source), BUILD, LAUNCH].map(owned).into(),
            user_file: USER_FILE.into(),
            sources: vec![USER_FILE.into(), LAUNCH.0.into()],
            entry: USER_FILE.into(),
            ..Bundle::default()
        };
        if let Some(signature) = signature {
            let mut calls = calls(&Source::parse(source), signature)?;
            calls.imports_only = !preloads;
            bundle.files.extend([owned(HARNESS), owned(PRELOADS), calls.file()]);
            bundle.sources.push(HARNESS.0.into());
            bundle.entry = HARNESS.0.into();
            if signature.needs_shapes() {
                bundle.files.push(owned(SHAPES));
                bundle.sources.push(SHAPES.0.into());
            }
        }
        Ok(bundle)
    }

    fn needs_utf8(&self, text: &str) -> bool {
        let declared = text.lines().take(2).find_map(|line| CODING_LINE.captures(line));
        declared.is_none_or(|found| found[1].to_ascii_lowercase().starts_with("utf") || &found[1] == "ascii")
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_python::LANGUAGE.into())
    }

    fn naming(&self) -> Option<&'static Naming> {
        Some(&naming::NAMING)
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        Some(&conventions::Conventions)
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::python::Modules
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &kattis::Layout
    }

    fn sees_neighbours(&self) -> bool {
        false
    }

    fn non_solutions(&self) -> &'static [&'static str] {
        &["__init__.py"]
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else { return PROGRAM.into() };
        let class = declaration(&signature.avoiding(KEYWORDS)).replace("...", "raise NotImplementedError");
        let node = |node: Type| {
            let source = if node.is_called_node() { SHAPES.1 } else { HARNESS.1 };
            definition(source, &format!("class {node}:")).replace(&node.to_string(), node.node_name()) + "\n\n"
        };
        let nodes: String = signature.node_types().map(node).collect();
        // A node's class names itself, and a method called `list` would hide the type from those after it.
        let is_deferred = !nodes.is_empty() || class.contains("def list(");
        let future = if is_deferred { "from __future__ import annotations\n\n\n" } else { "" };
        format!("{future}{nodes}{class}")
    }

    fn comment_mark(&self) -> &'static str {
        "#"
    }

    fn library_kind(&self) -> Option<LibraryKind> {
        Some(LibraryKind::Wheels)
    }

    fn is_promised_to_scripts(&self) -> bool {
        true
    }

    fn tidy(&self, stderr: &str) -> String {
        let mut in_our_frame = false;
        let is_kept = |line: &&str| {
            if let Some(frame) = line.strip_prefix("  File \"") {
                in_our_frame = [BUILD, LAUNCH, HARNESS, SHAPES].iter().any(|(name, _)| frame.starts_with(name));
            } else if !line.starts_with("    ") {
                in_our_frame = false;
            }
            !in_our_frame
        };
        stderr.split_inclusive('\n').filter(is_kept).collect()
    }

    fn lost_input(&self, program: &Syntax<'_>) -> Option<String> {
        // Many programs make `input` a name for one of the other readers.
        let is_rebound = !uses_of(program, &["input=", "definput("]).is_empty();
        several_readers(program, &STDIN_READERS).filter(|_| !is_rebound)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        let (_, traceback) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
        traceback.lines().find(|line| line.starts_with(char::is_alphabetic)).map(Into::into)
    }

    /// A traceback that the program prints itself starts in its own code, and not in the launcher.
    fn has_crashed(&self, stderr: &str) -> bool {
        let mut first_frames =
            stderr.split("Traceback (most recent call last):\n").skip(1).flat_map(|rest| rest.lines().next());
        first_frames.any(|frame| frame.contains(LAUNCH.0) || frame.contains("threading.py"))
    }
}

fn calls(source: &Source<'_>, signature: &Signature) -> Result<Calls, Unfit> {
    let by_name = source.outline().calls(signature, declaration)?;
    // An earlier attempt elsewhere must not be judged in place of a faulty `Solution`, or of the class asked for.
    let is_meant = match signature {
        Signature::Function { .. } => by_name.class.as_deref() == Some("Solution"),
        Signature::Class { name, .. } => by_name.class.as_ref() == Some(name),
    };
    let likely = source.likely_outline(signature).calls(signature, declaration).ok();
    Ok(likely.filter(|likely| !is_meant || likely.class == by_name.class).unwrap_or(by_name))
}

/// The code that a submission fills in, in LeetCode's form.
fn declaration(signature: &Signature) -> String {
    let def = |name: &str, params: &[Param], returns: Option<&Type>| {
        let params: String = params.iter().map(|Param { name, ty }| format!(", {name}: {}", type_name(ty))).collect();
        format!("    def {name}(self{params}) -> {}:\n        ...\n", returns.map_or("None".into(), type_name))
    };
    let method = |method: &Method| def(&method.name, &method.params, method.returns.as_ref());
    match signature {
        Signature::Function { function, .. } => format!("class Solution:\n{}", method(function)),
        Signature::Class { name, constructor, methods } => {
            let defs: Vec<_> =
                [def("__init__", constructor, None)].into_iter().chain(methods.iter().map(method)).collect();
            format!("class {name}:\n{}", defs.join("\n"))
        }
    }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Int | Type::Long => "int".into(),
        Type::Double => "float".into(),
        Type::Bool => "bool".into(),
        Type::Char | Type::String => "str".into(),
        Type::Array(element) => format!("list[{}]", type_name(element)),
        node => format!("{} | None", node.node_name()),
    }
}
