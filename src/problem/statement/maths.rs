//! TeX to MathML, which browsers draw with no script. A formula that is not understood is shown as it was typed.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::escaped;

/// The converter recurses as deep as a formula nests, so a formula's length bounds the stack that it needs.
const MAX_LENGTH: usize = 4000;
const STACK_PER_BYTE: usize = 64 << 10;

pub fn inline(tex: &str) -> String {
    converted(tex, MathDisplay::Inline).unwrap_or_else(|| as_typed(tex))
}

pub fn display(tex: &str) -> String {
    converted(tex, MathDisplay::Block).unwrap_or_else(|| as_typed(tex))
}

fn as_typed(tex: &str) -> String {
    format!("<code>{}</code>", escaped(tex))
}

fn converted(tex: &str, display: MathDisplay) -> Option<String> {
    if tex.len() > MAX_LENGTH {
        return None;
    }
    let convert = || {
        let converter = LatexToMathML::new(MathCoreConfig::default()).ok()?;
        Some(converter.convert_with_local_state(tex, display).ok()?.mathml)
    };
    let thread = std::thread::Builder::new().stack_size((tex.len() + 16) * STACK_PER_BYTE);
    std::thread::scope(|scope| thread.spawn_scoped(scope, convert).ok()?.join().ok()?)
}
