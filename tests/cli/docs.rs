//! Every page's links, settings and commands. The pages that show a whole transcript are run as well.

mod page;
mod transcripts;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use page::Page;

use crate::workspace::{REPOSITORY, Workspace};

#[test]
fn links_lead_somewhere_and_reach_every_page() {
    let pages = Page::all();
    let mut broken = Vec::new();
    for page in &pages {
        for link in &page.links {
            let anchor = link.split_once('#').map(|(_, anchor)| anchor.to_owned());
            let has_anchor = |target: PathBuf| {
                anchor.is_none_or(|anchor| pages.iter().any(|one| one.path == target && one.anchors.contains(&anchor)))
            };
            if !page.target(link).is_some_and(has_anchor) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));

    let mut unreached: Vec<&Page> = pages.iter().collect();
    let mut targets = vec![Path::new(REPOSITORY).join("README.md").canonicalize().unwrap()];
    while let Some(target) = targets.pop() {
        for page in unreached.extract_if(.., |page| page.path == target) {
            targets.extend(page.links.iter().filter_map(|link| page.target(link)));
        }
    }
    assert!(unreached.is_empty(), "no link leads to {:?}", unreached.iter().map(|page| &page.path).collect::<Vec<_>>());
}

#[test]
fn settings_parse() {
    for page in Page::all() {
        for block in page.blocks.iter().filter(|block| block.language == "toml") {
            block.text.parse::<toml::Table>().unwrap_or_else(|cause| panic!("{}: {cause}", page.path.display()));
        }
    }
}

/// A closing `--help` has the parser read all that stands before it, and run nothing.
#[test]
fn the_parser_accepts_every_command() {
    let mut commands = BTreeSet::new();
    for page in Page::all() {
        let blocks = page.blocks.iter().filter(|block| ["sh", "console"].contains(&block.language.as_str()));
        let lines = blocks.flat_map(|block| block.commands()).flat_map(|line| line.split(" && "));
        commands.extend(lines.map(|line| (line.to_owned(), true)));
        commands.extend(page.spans.into_iter().map(|span| (span, false)));
    }
    commands.retain(|(line, _)| line.starts_with("judge "));
    assert!(commands.len() > 50, "the pages' commands were not found");

    let (workspace, mut refused) = (Workspace::new(), Vec::new());
    for (line, is_literal) in commands {
        // In running text, brackets mark what is optional and a bar sets choices apart.
        let line = if is_literal { line } else { line.replace(['[', ']'], "") };
        let words = shlex::split(&line).unwrap_or_else(|| panic!("a quote is not closed in `{line}`"));
        let words = words[1..].iter().map(String::as_str).take_while(|word| !["|", ">", "<"].contains(word));
        let words: Vec<&str> = words.map(|word| word.split('|').next().unwrap()).chain(["--help"]).collect();
        // The parser wants the paths that are read to exist.
        for word in words.iter().filter(|word| !word.starts_with(['-', '/', '.'])) {
            let _ = std::fs::create_dir_all(workspace.path(word));
        }
        let finished = workspace.judge(&words);
        // Running text may also put capitals for a value, or name a flag alone.
        let culprit = finished.stderr.split('\'').nth(1).unwrap_or_default();
        let is_placeholder =
            !is_literal && (!culprit.contains(char::is_lowercase) || finished.stderr.contains("a value is required"));
        if finished.code != 0 && !is_placeholder {
            refused.push(format!("{line}\n{}", finished.stderr));
        }
    }
    assert!(refused.is_empty(), "{}", refused.join("\n"));
}
