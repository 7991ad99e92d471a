//! Takes the text of a page's preformatted blocks exactly as a browser shows it.

use scraper::ElementRef;

use crate::text::pattern;

/// Elements that hold none of the statement.
pub const UNSEEN: [&str; 6] = ["script", "style", "head", "nav", "button", "annotation"];
/// Elements that start and end a line.
pub const BLOCKS: [&str; 11] = ["p", "div", "li", "ul", "ol", "pre", "tr", "section", "blockquote", "dt", "dd"];

/// Whether this is what a button for copying says.
pub fn is_copy_label(text: &str) -> bool {
    pattern!(r"(?i)^((content_|file_)?copy( code| input| output| to clipboard)?|copied)!?$").is_match(text.trim())
}

/// Many sites make their buttons of a `span` or a `div`.
pub fn is_unseen(element: ElementRef) -> bool {
    let names_button = |attribute| {
        element.attr(attribute).is_some_and(|value| pattern!(r"(?i)cop[yi]|btn|button|clipboard").is_match(value))
    };
    let is_button = || {
        element.value().name() != "pre"
            && ["class", "role", "title"].into_iter().any(names_button)
            && is_copy_label(&element.text().collect::<String>())
    };
    UNSEEN.contains(&element.value().name()) || is_button()
}

/// The text of a `pre`, with a line feed after its last line.
pub fn verbatim(pre: ElementRef) -> String {
    let mut text = String::new();
    append(pre, &mut text);
    end_line(&mut text);
    // Pages write this to keep a run of spaces.
    text.replace('\u{a0}', " ")
}

fn append(element: ElementRef, text: &mut String) {
    for child in element.children() {
        text.extend(child.value().as_text().map(|own| &**own));
        let Some(inner) = ElementRef::wrap(child).filter(|inner| !is_unseen(*inner)) else { continue };
        match inner.value().name() {
            "br" => text.push('\n'),
            tag if BLOCKS.contains(&tag) => {
                end_line(text);
                append(inner, text);
                // Where each line is an element, one with nothing in it is a blank line.
                if inner.has_children() { end_line(text) } else { text.push('\n') }
            }
            _ => append(inner, text),
        }
    }
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
