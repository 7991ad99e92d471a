//! Java: any class may hold the code. A launcher and a harness, which are compiled once, reach it by reflection.

mod compiler;
mod conventions;
mod junit;
mod kattis;
mod naming;
mod source;
mod support;

pub use junit::{JarLibrary, Junit};
pub(super) use source::IMPLICIT_CLASS;
pub(super) use support::support;

use super::adapter::{Adapter, Batching, Bundle, LibraryKind, Shortcut, Unfit};
use super::callable::Declarations;
use super::forbid::Naming;
use super::imports::{self, Imports};
use super::kattis::Kattis;
use super::pitfalls::{StdinReader, several_readers};
use super::starter::definition;
use super::syntax::Syntax;
use crate::description::signature::{Method, Param, Signature, Type};
use source::{NODE_IMPORTS, PRELUDE, RARER_PRELUDE, Source, WRAPPER};

const USER_FILE: &str = "submission.java";

const NODE_FILE: &str = "JudgeNode.java";
const IMPORTS: &str = "import java.util.*;\n\n";

const KEYWORDS: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new \
    null package private protected public return short static super switch synchronized this throw throws true try \
    void volatile while";

const PROGRAM: &str = "import java.io.*;
import java.util.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    }
}
";

/// How the lines of stderr open that say nothing about the submission.
const NOISE: [&str; 7] = [
    "\tat judge.",
    "\tat java.base/jdk.internal.reflect.",
    "\tat java.base/java.lang.reflect.",
    "\tat java.base/java.lang.Class.forName",
    "NOTE: Picked up JDK_JAVA_OPTIONS",
    "Note: Recompile with -Xlint",
    "Note: submission.java uses",
];

const STDIN_READERS: [StdinReader; 1] = [StdinReader {
    spellings: &["Scanner(System.in", "InputStreamReader(System.in", "BufferedInputStream(System.in"],
    is_constructor: true,
}];

pub struct Java;

impl Adapter for Java {
    fn bundle(&self, text: &str, signature: Option<&Signature>, preloads: bool) -> Result<Bundle, Unfit> {
        let source = Source::parse(text);
        let (mut files, entry) = match signature {
            None => (vec![(USER_FILE.into(), source.as_program())], source.main_class()?),
            Some(signature) => {
                let solution = source.as_solution(preloads);
                let mut outline = Source::parse(&solution).outline();
                outline.definitions.retain(|found| found.body.is_some());
                let mut calls = outline.calls(signature, |signature| declaration(signature, ""))?;
                calls.class = calls.class.map(|class| source.qualified(&class));
                (vec![(USER_FILE.into(), solution), calls.file()], "judge.Harness".into())
            }
        };
        let (user_file, mut sources) = (USER_FILE.into(), vec![USER_FILE.into()]);
        if let Some(node) = signature.and_then(Signature::called_node).filter(|_| !source.defines("Node")) {
            let package = source.qualified("").strip_suffix('.').map(|name| format!("package {name};\n"));
            files.push((NODE_FILE.into(), package.unwrap_or_default() + IMPORTS + &node_definition(&node)));
            sources.push(NODE_FILE.into());
        }
        Ok(Bundle { files, user_file, sources, entry, support: Some(support()), ..Bundle::default() })
    }

    fn shortcut(&self, _: &Bundle) -> Option<Shortcut> {
        Some(compiler::shortcut())
    }

    fn batching(&self) -> Option<Batching> {
        Some(compiler::batch)
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        Some(tree_sitter_java::LANGUAGE.into())
    }

    fn naming(&self) -> Option<&'static Naming> {
        Some(&naming::NAMING)
    }

    fn print_call(&self) -> &'static str {
        "System.out.println"
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        Some(&conventions::Conventions)
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::java::Classes
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &kattis::Layout
    }

    fn sees_neighbours(&self) -> bool {
        true
    }

    fn non_solutions(&self) -> &'static [&'static str] {
        &["*Test.java"]
    }

    fn starter(&self, signature: Option<&Signature>) -> String {
        let Some(signature) = signature else { return PROGRAM.into() };
        let nodes: String = signature.node_types().map(|node| node_definition(&node) + "\n").collect();
        let body = "        throw new UnsupportedOperationException(\"not written yet\");\n";
        format!("{IMPORTS}{nodes}{}", declaration(&signature.avoiding(KEYWORDS), body))
    }

    fn starter_stem<'s>(&self, signature: Option<&'s Signature>) -> Option<&'s str> {
        Some(match signature {
            None => "Main",
            Some(Signature::Function { .. }) => "Solution",
            Some(Signature::Class { name, .. }) => name,
        })
    }

    fn library_kind(&self) -> Option<LibraryKind> {
        Some(LibraryKind::Jars)
    }

    fn tidy(&self, stderr: &str) -> String {
        let is_noise = |line: &&str| NOISE.iter().any(|opening| line.starts_with(opening));
        let mut lines: Vec<&str> = stderr.split_inclusive('\n').filter(|line| !is_noise(line)).collect();
        lines.dedup_by(|line, before| line == before && line.starts_with("\tat "));
        // The compiler quotes a line with what we inserted, and the caret below it has moved by as much.
        let mut inserted = 0;
        let restore = |line: &str| {
            let indent = line.len() - line.trim_start_matches(' ').len();
            let aligned = &line[if indent >= inserted { inserted } else { 0 }..];
            let restored =
                aligned.replace(&format!("{PRELUDE}{RARER_PRELUDE}"), "").replace(PRELUDE, "").replace(WRAPPER, "");
            let restored = NODE_IMPORTS.iter().fold(restored, |line, (_, import)| line.replace(import, ""));
            inserted = if line.trim() == "^" { 0 } else { line.len() - restored.len() };
            restored
        };
        lines.into_iter().map(restore).collect()
    }

    fn lost_input(&self, program: &Syntax<'_>) -> Option<String> {
        several_readers(program, &STDIN_READERS)
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        let (_, report) = stderr.rsplit_once("Exception in thread \"")?;
        Some(report.lines().next()?.split_once("\" ")?.1.into())
    }
}

fn node_definition(node: &Type) -> String {
    let source = match node {
        Type::ListNode => include_str!("judge/ListNode.java"),
        Type::NaryNode => include_str!("nodes/NaryNode.java"),
        Type::GraphNode => include_str!("nodes/GraphNode.java"),
        Type::RandomNode => include_str!("nodes/RandomNode.java"),
        _ => include_str!("judge/TreeNode.java"),
    };
    definition(&source.replace("public class", "class"), "class ").replace(&node.to_string(), node.node_name())
}

/// The code that a submission fills in, in LeetCode's form.
fn declaration(signature: &Signature, body: &str) -> String {
    let member = |head: &str, params: &[Param]| {
        let params: Vec<_> = params.iter().map(|Param { name, ty }| format!("{} {name}", type_name(ty))).collect();
        format!("    public {head}({}) {{\n{body}    }}\n", params.join(", "))
    };
    let method = |Method { name, params, returns }: &Method| {
        member(&format!("{} {name}", returns.as_ref().map_or("void".into(), type_name)), params)
    };
    match signature {
        Signature::Function { function, .. } => format!("class Solution {{\n{}}}\n", method(function)),
        Signature::Class { name, constructor, methods } => {
            let members: Vec<_> = [member(name, constructor)].into_iter().chain(methods.iter().map(method)).collect();
            format!("class {name} {{\n{}}}\n", members.join("\n"))
        }
    }
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean".into(),
        Type::String => "String".into(),
        Type::Array(element) => format!("{}[]", type_name(element)),
        node if node.is_called_node() => node.node_name().into(),
        _ => ty.to_string(),
    }
}
