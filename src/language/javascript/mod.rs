//! JavaScript on Node.js, as a CommonJS script or as a module.

use super::adapter::{Adapter, Bundle, Unfit};
use super::syntax::Syntax;
use crate::signature::Signature;

pub struct JavaScript;

impl Adapter for JavaScript {
    fn bundle(&self, source: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        if signature.is_some() {
            return Err(Unfit("function problems are not supported in JavaScript yet".into()));
        }
        let syntax = Syntax::parse(tree_sitter_javascript::LANGUAGE, source);
        let is_module = syntax.nodes().any(|node| matches!(node.kind(), "import_statement" | "export_statement"));
        let user_file = if is_module { "submission.mjs" } else { "submission.cjs" };
        let files = [(user_file, source), ("streams.cjs", include_str!("streams.cjs"))];
        Ok(Bundle {
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
            user_file: user_file.into(),
            sources: vec![user_file.into()],
            entry: user_file.into(),
            ..Bundle::default()
        })
    }
}
