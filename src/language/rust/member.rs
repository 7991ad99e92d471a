//! The harness for a solution that is a module of a Cargo project. The project supplies all that the solution names.

use super::rustc::MAIN_FILE;
use super::source::{Home, Source};
use super::{calls, harnessed, nodes};
use crate::description::signature::Signature;
use crate::language::adapter::{Bundle, Unfit};

/// The public function in the solution's module that the crate's `main` calls.
pub const HARNESS_ENTRY: &str = "judge_main";

/// A bundle with just the file that the solution's module is to include, which is its one source.
pub fn module_harness(text: &str, signature: &Signature) -> Result<Bundle, Unfit> {
    let (main, _) = calls::generate(&Source::read(text, Home::Project), signature)?;
    let mut bundle = Bundle::default();
    bundle.start_from(MAIN_FILE, main.replacen("fn main(", &format!("pub fn {HARNESS_ENTRY}("), 1), &[]);
    Ok(harnessed(bundle))
}

/// What lets the harness make and read the project's struct of this name, if that is a node type of the problem.
pub fn node_codec(name: &str, signature: &Signature) -> Option<String> {
    let node = signature.offered_nodes().find(|node| node.node_name() == name && signature.uses(node))?;
    Some(nodes::codec(signature, &node, name))
}
