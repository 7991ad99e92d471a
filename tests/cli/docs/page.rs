//! What a Markdown page holds that can be checked.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::workspace::REPOSITORY;

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// Code in running text.
    pub spans: Vec<String>,
    /// Those that stay in the repository.
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

pub struct Block {
    pub language: String,
    pub text: String,
    /// The block is a file if the paragraph before it ends with that file's name, as code, and a colon.
    pub file: Option<String>,
}

impl Page {
    /// Those at the top of the repository, and those under `docs`.
    pub fn all() -> Vec<Self> {
        let walk = |folder, depth| walkdir::WalkDir::new(Path::new(REPOSITORY).join(folder)).max_depth(depth);
        let paths = walk("", 1).into_iter().chain(walk("docs", 9)).map(|entry| entry.unwrap().path().to_owned());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(Self::read).collect()
    }

    pub fn read(path: impl AsRef<Path>) -> Self {
        let mut page = Self { path: Path::new(REPOSITORY).join(path).canonicalize().unwrap(), ..Self::default() };
        let markdown = std::fs::read_to_string(&page.path).unwrap();
        let events: Vec<Event> = Parser::new_ext(&markdown, Options::ENABLE_TABLES).collect();
        for (index, event) in events.iter().enumerate() {
            match event {
                Event::Code(span) => page.spans.push(span.to_string()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if !dest_url.contains(':') => {
                    page.links.push(dest_url.to_string());
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    page.anchors.push(anchor(&text_until(&events[index..], TagEnd::Heading(*level))));
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    let file = match &events[..index] {
                        [.., Event::Code(name), Event::Text(colon), Event::End(_)] if &**colon == ":" => Some(name),
                        _ => None,
                    };
                    let (language, text) = (language.to_string(), text_until(&events[index..], TagEnd::CodeBlock));
                    page.blocks.push(Block { language, text, file: file.map(ToString::to_string) });
                }
                _ => {}
            }
        }
        page
    }

    /// The file or folder that one of its links leads to, if there is one.
    pub fn target(&self, link: &str) -> Option<PathBuf> {
        match link.split('#').next()? {
            "" => Some(self.path.clone()),
            relative => self.path.parent()?.join(relative).canonicalize().ok(),
        }
    }
}

impl Block {
    /// In a `console` block, the other lines are output.
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| line.strip_prefix(if self.language == "console" { "$ " } else { "" }))
    }
}

fn text_until(events: &[Event], end: TagEnd) -> String {
    let inside = events.iter().take_while(|event| **event != Event::End(end));
    inside.map(|event| if let Event::Text(text) | Event::Code(text) = event { &**text } else { "" }).collect()
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), "")
}
