//! Draws a statement on a terminal, from the HTML that [`crate::problem::statement`] makes of it.

use anstyle::{AnsiColor, Style};
use scraper::{ElementRef, Html, Node};
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::nesting::flatten_below;
use super::page::{FAINT, STRONG, paint};
use super::terminal::visible;
use crate::problem::statement::{Labelled, Sample, pdf, samples};
use crate::problem::{Limits, Problem};

const CODE: Style = AnsiColor::Cyan.on_default();

/// Longer lines are hard to read.
const WIDEST: usize = 100;
const NARROWEST: usize = 12;

/// Elements that lie deeper give only their text.
const MAX_DEPTH: usize = 40;

const BLOCKS: &str = "blockquote center details div h1 h2 h3 h4 h5 h6 hr li ol p pre summary table ul";

/// The lines of a paragraph, a list or the like.
type Block = Vec<String>;

/// With its limits and samples.
pub fn statement(problem: &Problem, html: &str, width: usize) -> String {
    let Limits { time: limit, memory, .. } = problem.limits;
    let limit = if problem.timing().is_some_and(|timing| timing.open) {
        "a time limit from its solutions".into()
    } else {
        format!("{} s", limit.as_secs_f64())
    };
    let limits = paint(FAINT, format_args!("{limit} and {:.0} for each case", memory.display().iec()));
    let rules: String =
        problem.stated_rules().iter().flat_map(|rule| wrapped(rule, width)).map(|line| line + "\n").collect();
    let mut text = format!("{}\n{limits}\n{rules}\n{}", paint(STRONG, visible(&problem.title)), draw(html, width));
    if html.trim().is_empty() {
        text += &match pdf(problem) {
            Some(path) => format!("The statement is in {}.\n\n", visible(&path.to_string_lossy())),
            None => "This problem has no statement.\n\n".into(),
        };
    }
    for Sample { name, input, answer, interaction, title, given, expected } in samples(problem) {
        text += &format!("{}\n", paint(STRONG, visible(format!("{name}  {title}").trim_end())));
        let input = (interaction.is_none() && (given.is_empty() || !input.is_empty())).then_some(input);
        let answer = answer.filter(|answer| expected.is_empty() || !answer.is_empty());
        let streams = [("input", input), ("answer", answer), ("interaction (< judge, > you)", interaction)];
        let labelled = |part: Labelled| (visible(&part.label), Some(part.text));
        let streams = streams.map(|(label, content)| (label.to_owned(), content));
        for (label, content) in given.into_iter().map(labelled).chain(streams).chain(expected.into_iter().map(labelled))
        {
            text.extend(
                content.map(|content| format!("  {}\n{}\n", paint(FAINT, label), verbatim(&content).join("\n"))),
            );
        }
        text.push('\n');
    }
    format!("{}\n", text.trim_end())
}

pub fn editorial(problem: &Problem, html: &str, width: usize) -> String {
    format!("{}\n\n{}\n", paint(STRONG, visible(&problem.title)), draw(html, width).trim_end())
}

fn draw(html: &str, width: usize) -> String {
    let document = Html::parse_fragment(&flatten_below(html, MAX_DEPTH));
    let blocks = blocks(document.root_element(), width.min(WIDEST));
    blocks.iter().map(|lines| format!("{}\n\n", lines.join("\n"))).collect()
}

/// Text that keeps its own lines.
fn verbatim(text: &str) -> Block {
    text.trim_end().lines().map(|line| format!("    {}", visible(&line.replace('\t', "    ")))).collect()
}

fn blocks(parent: ElementRef<'_>, width: usize) -> Vec<Block> {
    let (mut found, mut paragraph) = (Vec::new(), String::new());
    for child in parent.children() {
        let is_block = |element: &ElementRef<'_>| {
            BLOCKS.split(' ').any(|name| name == element.value().name()) && !is_too_deep(*element)
        };
        match ElementRef::wrap(child).filter(is_block) {
            Some(element) => {
                found.push(wrapped(&std::mem::take(&mut paragraph), width));
                found.extend(block(element, width));
            }
            None => paragraph += &phrase(child.value(), ElementRef::wrap(child)),
        }
    }
    found.push(wrapped(&paragraph, width));
    found.retain(|lines| !lines.is_empty());
    found
}

fn block(element: ElementRef<'_>, width: usize) -> Vec<Block> {
    let indented = |element, first: &str, rest: &str| -> Block {
        let lines = blocks(element, width.saturating_sub(display_width(first))).concat().into_iter().enumerate();
        lines.map(|(index, line)| format!("{}{line}", if index == 0 { first } else { rest })).collect()
    };
    let items = element.child_elements().zip(1..);
    vec![match element.value().name() {
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => wrapped(&paint(STRONG, inline(element).trim()), width),
        "hr" => vec![paint(FAINT, "─".repeat(width))],
        "pre" => verbatim(&element.text().collect::<String>()),
        "blockquote" => indented(element, "│ ", "│ "),
        "ul" => items.flat_map(|(item, _): (_, usize)| indented(item, "  • ", "    ")).collect(),
        "ol" => items.flat_map(|(item, number)| indented(item, &format!("{number:2}. "), "    ")).collect(),
        "table" => table(element, width),
        _ => return blocks(element, width),
    }]
}

fn table(element: ElementRef<'_>, width: usize) -> Block {
    let rows = element.child_elements().flat_map(|section| section.child_elements());
    let rows: Vec<Vec<String>> = rows.map(|row| row.child_elements().map(inline).collect()).collect();
    let natural = |column| rows.iter().filter_map(move |row| row.get(column)).map(|cell: &String| display_width(cell));
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..count).map(|column| natural(column).max().unwrap_or(0).min(width)).collect();
    for _ in width..widths.iter().map(|width| width + 2).sum() {
        let Some(widest) = widths.iter_mut().filter(|width| **width > NARROWEST).max() else { break };
        *widest -= 1;
    }
    let mut lines = Vec::new();
    for row in &rows {
        let cells: Vec<Block> = row.iter().zip(&widths).map(|(cell, width)| wrapped(cell, *width)).collect();
        for level in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = |(cell, width): (&Block, &usize)| {
                let text = cell.get(level).map_or("", String::as_str);
                format!("  {text}{}", " ".repeat(width.saturating_sub(display_width(text))))
            };
            lines.push(cells.iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned());
        }
    }
    lines
}

fn wrapped(text: &str, width: usize) -> Block {
    let options = Options::new(width.max(NARROWEST))
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    let single_spaced = |line: &str| line.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let lines = text.trim().lines().map(single_spaced);
    lines.flat_map(|line| textwrap::wrap(&line, &options).into_iter().map(String::from).collect::<Block>()).collect()
}

fn inline(element: ElementRef<'_>) -> String {
    if is_too_deep(element) {
        return element.text().map(flowed).collect();
    }
    element.children().map(|child| phrase(child.value(), ElementRef::wrap(child))).collect()
}

/// What stands within a line, MathML included.
fn phrase(node: &Node, element: Option<ElementRef<'_>>) -> String {
    let Some(element) = element else { return node.as_text().map(|text| flowed(text)).unwrap_or_default() };
    let attribute = |name| visible(element.attr(name).unwrap_or_default());
    let parts = || element.child_elements().map(|part| phrase(&Node::Fragment, Some(part)));
    let joined = |signs: &[&str]| {
        let mut parts = parts();
        let base = parts.next().unwrap_or_default();
        signs.iter().zip(parts).fold(base, |whole, (sign, part)| format!("{whole}{sign}{}", grouped(&part)))
    };
    match element.value().name() {
        _ if is_too_deep(element) => inline(element),
        "br" => "\n".into(),
        "b" | "strong" | "th" => paint(STRONG, inline(element)),
        "em" | "i" | "var" => paint(Style::new().italic(), inline(element)),
        "code" | "kbd" | "tt" => paint(CODE, inline(element)),
        "a" if element.attr("href").is_some() => format!("{} <{}>", inline(element), attribute("href")),
        "img" => paint(FAINT, format_args!("[{}: {}]", attribute("alt"), attribute("src"))),
        "sup" => format!("^{}", grouped(&inline(element))),
        "sub" => format!("_{}", grouped(&inline(element))),
        "msup" | "mover" => joined(&["^"]),
        "msub" | "munder" => joined(&["_"]),
        "msubsup" | "munderover" => joined(&["_", "^"]) + " ",
        "mfrac" if element.attr("linethickness") == Some("0") => parts().collect::<Vec<_>>().join(" choose "),
        "mfrac" => parts().map(|part| grouped(&part)).collect::<Vec<_>>().join("/"),
        "msqrt" => format!("√{}", grouped(&inline(element))),
        "mroot" => format!("root({})", parts().collect::<Vec<_>>().join(", ")),
        "mtr" => format!("\n{}\n", parts().collect::<Vec<_>>().join(" ")),
        "mspace" => " ".into(),
        "mo" => operator(&inline(element)),
        "mi" if inline(element).chars().count() > 1 => format!(" {} ", inline(element)),
        _ => inline(element),
    }
}

fn operator(sign: &str) -> String {
    match sign {
        "," | ";" => format!("{sign} "),
        _ if !sign.is_empty() && "=<>≤≥≠≡≈+×·⋅→∈mod".contains(sign) => format!(" {sign} "),
        _ => sign.into(),
    }
}

/// In brackets, unless it is one number or one letter.
fn grouped(text: &str) -> String {
    let text = text.trim();
    let is_single = text.chars().count() == 1 || text.chars().all(|digit| digit.is_ascii_digit());
    if is_single { text.into() } else { format!("({text})") }
}

/// With a plain space for any other, and without the unseen signs that MathML puts between factors.
fn flowed(text: &str) -> String {
    visible(&text.replace(char::is_whitespace, " ").replace(|sign| matches!(sign, '\u{2061}'..='\u{2064}'), ""))
}

fn is_too_deep(element: ElementRef<'_>) -> bool {
    element.ancestors().nth(MAX_DEPTH).is_some()
}
