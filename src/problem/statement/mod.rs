//! Turns a statement or an editorial, in Markdown with TeX between dollar signs, into HTML that is safe to show.
//!
//! The HTML has no script and loads nothing from elsewhere. So that it passes a strict Content-Security-Policy, what would
//! be a `style` attribute is `data-style`, for the page to apply.

mod addresses;
mod library_checker;
mod material;
mod maths;
mod parts;
mod raw_html;
#[cfg(test)]
mod tests;
mod tex;

pub use addresses::media_type;
pub use material::{Document, Documents, Labelled, Sample, editorial_file, pdf, samples, shown_input, statement_file};
pub use parts::shown_files;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex_lite::Regex;

use addresses::Addresses;
use raw_html::RawHtml;

const SYNTAX: Options = Options::ENABLE_TABLES.union(Options::ENABLE_MATH).union(Options::ENABLE_STRIKETHROUGH);

static STYLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"(<[a-z][^<>]*[ "])style=""#).expect("a valid pattern"));

#[derive(Debug, Default)]
pub struct Rendered {
    /// Without a title that opens the text.
    pub html: String,
    /// The pictures that it shows, as paths from the problem's folder, none of which holds `..`.
    pub pictures: BTreeSet<String>,
}

/// A picture's address becomes `picture_prefix` followed by its path, as in `api/problems/sum/pictures/` and `tree.png`.
pub fn render(markdown: &str, picture_prefix: &str) -> Rendered {
    let markdown = markdown.trim_start_matches('\u{feff}');
    let mut addresses = Addresses::new(picture_prefix);
    let raw = RawHtml::within(markdown);
    let mut events = Parser::new_ext(markdown, SYNTAX).into_offset_iter().enumerate();
    let mut safe = Vec::new();
    let mut in_link = false;
    while let Some((place, (event, span))) = events.next() {
        let mut text_until = |end| text_within(events.by_ref().map(|(_, (event, _))| event), end);
        let html = match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if place == 0 => {
                text_until(TagEnd::Heading(HeadingLevel::H1));
                continue;
            }
            Event::Start(Tag::HtmlBlock) => raw.cleaned(&text_until(TagEnd::HtmlBlock), &mut addresses),
            // HTML that is indented after a blank line is still meant as HTML.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) if raw.opens(markdown[span].trim_start()) => {
                raw.cleaned(&text_until(TagEnd::CodeBlock), &mut addresses)
            }
            Event::Html(html) | Event::InlineHtml(html) => raw.cleaned(&html, &mut addresses),
            Event::Start(Tag::Image { dest_url, .. }) => addresses.picture(&dest_url, &text_until(TagEnd::Image)),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let scheme = if link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                let link = addresses::link(&format!("{scheme}{dest_url}"));
                in_link = link.is_some();
                link.unwrap_or_default()
            }
            Event::End(TagEnd::Link) => if in_link { "</a>" } else { "" }.to_owned(),
            other => {
                safe.push(other);
                continue;
            }
        };
        safe.push(Event::InlineHtml(html.into()));
    }
    maths::render(&mut safe);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, safe.into_iter());
    Rendered { html: STYLE.replace_all(&html, "${1}data-style=\"").into_owned(), pictures: addresses.into_pictures() }
}

fn text_within<'a>(events: impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let mut text = String::new();
    let mut depth = 0;
    for event in events {
        match event {
            Event::Start(tag) if tag.to_end() == end => depth += 1,
            Event::End(tag) if tag == end && depth == 0 => break,
            Event::End(tag) if tag == end => depth -= 1,
            Event::Text(part) | Event::Code(part) | Event::Html(part) | Event::InlineMath(part) => text.push_str(&part),
            _ => {}
        }
    }
    text
}
