//! Reads `problem.xml`, and shows a mistake in it at its line.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::problem::ProblemError;
use crate::problem::enclosure::Enclosure;
use crate::text::settings::{Mistake, SettingsFile};

/// An element of `problem.xml`.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    file: &'a SettingsFile,
    package: &'a Enclosure,
}

/// Lends the root element.
pub fn read<T>(
    package: &Enclosure,
    path: &Path,
    with: impl FnOnce(Element<'_>) -> Result<T, ProblemError>,
) -> Result<T, ProblemError> {
    let file = SettingsFile::read(path)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    // XML allows nothing before its declaration, but people leave blank lines there.
    let file = SettingsFile::from_bytes(path, file.text().trim_start().as_bytes());
    let document = Document::parse_with_options(file.text(), options).map_err(|cause| {
        ProblemError::in_file(
            path,
            format!("this is not valid XML: {cause}; correct it, or download the package again"),
        )
    })?;
    with(Element { node: document.root_element(), file: &file, package })
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// The elements at a path such as `assets/solutions/solution`, in order.
    pub fn all(self, path: &str) -> Vec<Self> {
        let below = |elements: Vec<Self>, name: &str| {
            let nodes = elements.into_iter().flat_map(|element| element.node.children());
            nodes.filter(|node| node.has_tag_name(name)).map(|node| Self { node, ..self }).collect()
        };
        path.split('/').fold(vec![self], below)
    }

    pub fn first(self, path: &str) -> Option<Self> {
        self.all(path).into_iter().next()
    }

    pub fn child(self, path: &str) -> Result<Self, ProblemError> {
        self.first(path).ok_or_else(|| self.mistake(format!("<{}> has no <{path}>; add one", self.name())))
    }

    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default().trim()
    }

    /// An empty attribute counts as absent.
    pub fn get(self, attribute: &str) -> Option<&'a str> {
        self.node.attribute(attribute).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn need(self, attribute: &str) -> Result<&'a str, ProblemError> {
        self.get(attribute).ok_or_else(|| self.mistake(format!("<{}> has no `{attribute}`; add one", self.name())))
    }

    pub fn is(self, attribute: &str, value: &str) -> bool {
        self.get(attribute).is_some_and(|own| own.eq_ignore_ascii_case(value))
    }

    /// Reads `text`, which is the element's own or one of its attributes.
    pub fn number<N>(self, text: &str, what: &str, least: N, most: N) -> Result<N, ProblemError>
    where
        N: FromStr + PartialOrd + std::fmt::Display,
    {
        let number = text.parse().ok().filter(|number| least <= *number && *number <= most);
        number.ok_or_else(|| self.mistake(format!("give {what} as a number from {least} to {most}")))
    }

    /// A path within the package, which need not exist.
    pub fn locate(self, path: &str) -> Result<PathBuf, ProblemError> {
        self.package.locate(path.replace('\\', "/")).map_err(|cause| self.mistake(cause))
    }

    /// The file that its `path` names.
    pub fn file(self) -> Result<PathBuf, ProblemError> {
        self.existing(self.need("path")?)
    }

    pub fn existing(self, name: &str) -> Result<PathBuf, ProblemError> {
        let absent = || self.mistake(format!("the package has no file {name}; add it, or download the package again"));
        Some(self.locate(name)?).filter(|path| path.is_file()).ok_or_else(absent)
    }

    pub fn mistake(self, message: impl ToString) -> ProblemError {
        let start = self.node.range().start;
        let opening = self.file.text()[start..].find('>').map_or(0, |end| end + 1);
        self.file.show(Mistake { span: start..start + opening, message: message.to_string() }).into()
    }

    pub fn unsupported(self, feature: impl std::fmt::Display) -> ProblemError {
        self.mistake(format!("{feature} is not supported, so this problem cannot be judged here; use Polygon for it"))
    }
}
