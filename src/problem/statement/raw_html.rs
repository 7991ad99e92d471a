//! HTML inside Markdown. Statements that were copied from a site are full of it, so tags that only shape text are written
//! anew without their attributes. Every other tag stays text, as does the `<b>` of "each line is `<a> <b>`".

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use scraper::Html;

use super::addresses::{self, Addresses};

const PAIRED: &str = "a b blockquote center code del details div em font h2 h3 h4 i kbd li ol p pre s small span strong \
                      sub summary sup table tbody td th thead tr tt u ul var";
const LONE: [&str; 3] = ["br", "hr", "img"];

/// A comment, a tag, or a sign that must be escaped.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)<!--.*?(?:-->|\z)|<(?<slash>/?)(?<name>[A-Za-z][A-Za-z0-9]*)(?<rest>[\s/][^<>]*)?>|[<>]")
        .expect("a valid pattern")
});

pub struct RawHtml {
    kept: Vec<&'static str>,
}

impl RawHtml {
    pub fn within(markdown: &str) -> Self {
        let markdown = markdown.to_ascii_lowercase();
        let closed = PAIRED.split_whitespace().filter(|name| markdown.contains(&format!("</{name}>")));
        Self { kept: closed.chain(LONE).collect() }
    }

    /// Whether the text starts with a tag that is kept.
    pub fn opens(&self, text: &str) -> bool {
        text.starts_with('<') && MARKUP.captures(text).is_some_and(|found| self.name_in(&found).is_some())
    }

    /// Character references such as `&nbsp;` pass through: they can only ever be text.
    pub fn cleaned(&self, html: &str, addresses: &mut Addresses<'_>) -> String {
        let clean = |found: &Captures<'_>| match &found[0] {
            comment if comment.starts_with("<!--") => String::new(),
            text => self.tag(found, addresses).unwrap_or_else(|| text.replace('<', "&lt;").replace('>', "&gt;")),
        };
        MARKUP.replace_all(html, clean).into_owned()
    }

    fn name_in(&self, found: &Captures<'_>) -> Option<&'static str> {
        let name = found.name("name")?.as_str();
        self.kept.iter().copied().find(|kept| kept.eq_ignore_ascii_case(name))
    }

    fn tag(&self, found: &Captures<'_>, addresses: &mut Addresses<'_>) -> Option<String> {
        let name = self.name_in(found)?;
        let rest = found.name("rest").map_or("", |rest| rest.as_str());
        if !found["slash"].is_empty() || (rest.is_empty() && name != "img") {
            return Some(format!("<{}{name}>", &found["slash"]));
        }
        // A span is parsed wherever it stands, which a table's cell is not.
        let parsed = Html::parse_fragment(&format!("<span{rest}>"));
        let element = parsed.root_element().child_elements().next()?.value();
        if element.attrs().any(|(attribute, _)| attribute.starts_with("on")) {
            return None;
        }
        let extent = |attribute| Some(format!(r#" {attribute}="{}""#, element.attr(attribute)?.parse::<u8>().ok()?));
        Some(match name {
            "img" => addresses.picture(element.attr("src")?, element.attr("alt").unwrap_or_default()),
            "a" => element.attr("href").and_then(addresses::link).unwrap_or_else(|| "<a>".to_owned()),
            "td" | "th" => {
                format!("<{name}{}>", ["colspan", "rowspan"].into_iter().filter_map(extent).collect::<String>())
            }
            _ => format!("<{name}>"),
        })
    }
}
