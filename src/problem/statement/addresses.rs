//! Where a statement may link to, and which pictures it may show.

use std::collections::BTreeSet;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub struct Addresses<'a> {
    prefix: &'a str,
    pictures: BTreeSet<String>,
}

impl<'a> Addresses<'a> {
    pub fn new(prefix: &'a str) -> Self {
        Self { prefix, pictures: BTreeSet::new() }
    }

    /// A picture on another site becomes a link, since loading it would tell that site who is reading.
    pub fn picture(&mut self, address: &str, description: &str) -> String {
        let label = escaped(if description.trim().is_empty() { "Picture" } else { description });
        if let Some(link) = link(address) {
            return format!("{link}{label}</a>");
        }
        let Some(path) = own_file(address) else { return label };
        let source = escaped(&format!("{}{}", self.prefix, utf8_percent_encode(&path, ENCODED)));
        self.pictures.insert(path);
        format!(r#"<img src="{source}" alt="{label}">"#)
    }

    pub fn into_pictures(self) -> BTreeSet<String> {
        self.pictures
    }
}

/// The opening tag, if the address is one that may be followed.
pub fn link(address: &str) -> Option<String> {
    let has = |scheme: &&str| address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    SCHEMES.iter().any(has).then(|| format!(r#"<a href="{}" target="_blank" rel="noreferrer">"#, escaped(address)))
}

fn own_file(address: &str) -> Option<String> {
    let path = percent_decode_str(address.split(['?', '#']).next()?).decode_utf8().ok()?;
    let parts: Vec<&str> = path.split('/').filter(|part| *part != ".").collect();
    let is_name = |part: &&str| !["", ".."].contains(part) && !part.contains([':', '\\', '\0']);
    (!parts.is_empty() && parts.iter().all(is_name)).then(|| parts.join("/"))
}

/// Fit for an element's text and for an attribute's value.
pub fn escaped(text: &str) -> String {
    minijinja::HtmlEscape(text).to_string()
}

const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("svg", "image/svg+xml"),
];

pub fn media_type(picture: &Path) -> Option<&'static str> {
    let extension = picture.extension()?;
    PICTURES.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, media_type)| media_type)
}
