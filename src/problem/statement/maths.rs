//! TeX to MathML, which browsers draw with no script. A formula that is not understood is shown as it was typed.

use std::panic::{AssertUnwindSafe, catch_unwind};

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::Event;

use super::addresses::escaped;

/// The converter recurses as deep as a formula nests, so a formula's length bounds the stack that it needs.
const MAX_LENGTH: usize = 4000;
const STACK_PER_BYTE: usize = 64 << 10;

struct Formula<'a> {
    tex: &'a str,
    display: MathDisplay,
}

/// Puts HTML in the place of each formula.
pub fn render(events: &mut [Event<'_>]) {
    let formulas = events.iter().enumerate().filter_map(|(place, event)| match event {
        Event::InlineMath(tex) => Some((place, Formula { tex, display: MathDisplay::Inline })),
        Event::DisplayMath(tex) => Some((place, Formula { tex, display: MathDisplay::Block })),
        _ => None,
    });
    let (places, formulas): (Vec<_>, Vec<_>) = formulas.unzip();
    for (place, html) in places.into_iter().zip(to_html(&formulas)) {
        events[place] = Event::InlineHtml(html.into());
    }
}

/// They share one thread, whose stack is enough for the longest.
fn to_html(formulas: &[Formula<'_>]) -> Vec<String> {
    let longest = formulas.iter().map(|formula| formula.tex.len()).filter(|length| *length <= MAX_LENGTH).max();
    let on_thread = longest.and_then(|longest| {
        let thread = std::thread::Builder::new().stack_size((longest + 16) * STACK_PER_BYTE);
        std::thread::scope(|scope| thread.spawn_scoped(scope, || convert(formulas)).ok()?.join().ok()?)
    });
    on_thread.unwrap_or_else(|| formulas.iter().map(as_typed).collect())
}

fn convert(formulas: &[Formula<'_>]) -> Option<Vec<String>> {
    let converter = LatexToMathML::new(MathCoreConfig::default()).ok()?;
    let mathml = |Formula { tex, display }: &Formula<'_>| {
        // A formula on which the converter panics must not take the others with it.
        let convert = AssertUnwindSafe(|| converter.convert_with_local_state(tex, *display).ok());
        Some((tex.len() <= MAX_LENGTH).then(|| catch_unwind(convert))?.ok()??.mathml)
    };
    Some(formulas.iter().map(|formula| mathml(formula).unwrap_or_else(|| as_typed(formula))).collect())
}

fn as_typed(formula: &Formula<'_>) -> String {
    format!("<code>{}</code>", escaped(formula.tex))
}
