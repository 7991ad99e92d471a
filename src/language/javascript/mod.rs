//! JavaScript on Node.js, as a CommonJS script or as a module.

mod source;

use super::adapter::{Adapter, Bundle, Unfit};
use crate::signature::{Method, Param, Signature};
use source::Source;

const STREAMS: (&str, &str) = ("streams.cjs", include_str!("streams.cjs"));
const HARNESS: [(&str, &str); 3] = [
    ("harness.cjs", include_str!("harness.cjs")),
    ("values.cjs", include_str!("values.cjs")),
    ("queues.cjs", include_str!("queues.cjs")),
];

pub struct JavaScript;

impl Adapter for JavaScript {
    fn bundle(&self, text: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        let source = Source::parse(text);
        let user_file = if source.is_module() { "submission.mjs" } else { "submission.cjs" };
        let owned = |(name, text): (&str, &str)| (name.to_owned(), text.to_owned());
        let mut bundle = Bundle {
            files: [(user_file, text), STREAMS].map(owned).into(),
            user_file: user_file.into(),
            sources: vec![user_file.into()],
            entry: user_file.into(),
            ..Bundle::default()
        };
        if let Some(signature) = signature {
            // Top-level names are private to their file, so a copy gets a last line that hands them over. The syntax
            // check reads the original, where that line cannot confuse its message.
            let calls = source.outline().calls(signature, declaration)?;
            let target = calls.class.as_ref().unwrap_or_else(|| &calls.methods[0].name);
            let link = format!("\n;judgeLinked({{ target: {target}, ListNode, TreeNode }});\n");
            bundle.files.extend([(format!("linked.{user_file}"), source.with_default_named() + &link), calls.file()]);
            bundle.files.extend(HARNESS.map(owned));
            bundle.entry = HARNESS[0].0.into();
        }
        Ok(bundle)
    }

    fn tidy(&self, stderr: &str) -> String {
        let mut tidied = String::new();
        let mut lines = stderr.split_inclusive('\n').peekable();
        while let Some(line) = lines.next() {
            let is_ours = |(name, _): &(&str, &str)| line.contains(&format!("{name}:"));
            let is_foreign = line.contains("node:") || HARNESS.iter().chain([&STREAMS]).any(is_ours);
            if line.starts_with("    at ") {
                if !is_foreign && !tidied.ends_with(line) {
                    tidied += line;
                } else if line.ends_with(" {\n") {
                    // The error's properties open on its last frame.
                    tidied += "{\n";
                }
            } else if is_foreign && lines.clone().nth(1).is_some_and(|marks| marks.trim_start().starts_with('^')) {
                // Node opens with the place that threw, its source line, and a caret.
                lines.nth(1);
                lines.next_if_eq(&"\n");
            } else if !line.starts_with("Node.js v") {
                tidied += line;
            }
        }
        tidied.replace("linked.submission.", "submission.").replace("file://", "")
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        let is_error = |line: &&str| line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error"));
        stderr.lines().rfind(is_error).map(Into::into)
    }
}

/// The code that a submission fills in, in LeetCode's form.
fn declaration(signature: &Signature) -> String {
    let function = |name: &str, params: &[Param]| {
        let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        format!("{name} = function({}) {{\n}};\n", names.join(", "))
    };
    match signature {
        Signature::Function { function: Method { name, params, .. }, .. } => function(&format!("var {name}"), params),
        Signature::Class { name: class, constructor, methods } => {
            let method =
                |Method { name, params, .. }: &Method| function(&format!("\n{class}.prototype.{name}"), params);
            function(&format!("var {class}"), constructor) + &methods.iter().map(method).collect::<String>()
        }
    }
}
