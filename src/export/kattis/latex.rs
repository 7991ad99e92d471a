//! From Markdown to the part of LaTeX that Kattis's format promises.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::escaping::{code, escaped, formula};

/// LaTeX nests no more lists than this.
const DEEPEST_LIST: usize = 4;

/// About how many characters fit across the page.
const PAGE_WIDTH: usize = 80;

/// Wide columns share the page, and wrap.
fn columns(alignments: &[Alignment], table: &[Event<'_>]) -> String {
    let (mut widths, mut column, mut width) = (vec![1; alignments.len()], 0, 0);
    for event in table.iter().take_while(|event| **event != Event::End(TagEnd::Table)) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => width += text.chars().count(),
            Event::End(TagEnd::TableCell) => {
                widths[column] = widths[column].max(std::mem::take(&mut width) + 2);
                column = (column + 1) % widths.len();
            }
            _ => {}
        }
    }
    let share = |width: usize| width.min(PAGE_WIDTH / 2) as f64;
    let total: f64 = widths.iter().map(|width| share(*width)).sum();
    let column = |(alignment, width): (&Alignment, &usize)| match alignment {
        _ if widths.iter().sum::<usize>() > PAGE_WIDTH => {
            format!("p{{{:.2}\\textwidth}}|", 0.85 * share(*width) / total)
        }
        Alignment::Right => "r|".into(),
        Alignment::Center => "c|".into(),
        _ => "l|".into(),
    };
    alignments.iter().zip(&widths).map(column).collect()
}

/// Gives the LaTeX, without a title that opens the text, and what could not be carried over.
///
/// `pictures` has each one's name in the Markdown and in the package.
pub fn convert(markdown: &str, pictures: &[(String, String)]) -> (String, Vec<String>) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH;
    let events: Vec<Event<'_>> = pulldown_cmark::TextMergeStream::new(Parser::new_ext(markdown, options)).collect();
    let mut writer = Writer { pictures, ..Writer::default() };
    for (place, event) in events.iter().enumerate() {
        match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if place == 0 => writer.open_hidden(),
            Event::Start(tag) => writer.start(tag, &events[place..]),
            Event::End(tag) => writer.end(*tag),
            event => writer.leaf(event),
        }
    }
    writer.losses.dedup();
    (writer.out, writer.losses)
}

#[derive(Default)]
struct Writer<'a> {
    pictures: &'a [(String, String)],
    out: String,
    losses: Vec<String>,
    open: Vec<Ending>,
    /// For each open list, the next item's number if it is ordered.
    lists: Vec<Option<u64>>,
    cells: usize,
    in_code: bool,
    in_comment: bool,
    /// The HTML elements whose command is still open, each with how many Markdown elements were.
    scripts: Vec<usize>,
}

/// What is done when an open element ends.
enum Ending {
    Write(String),
    /// Back to this length, which hides the element's content.
    Cut(usize),
}

impl Writer<'_> {
    fn open_hidden(&mut self) {
        self.open.push(Ending::Cut(self.out.len()));
    }

    fn start(&mut self, tag: &Tag<'_>, following: &[Event<'_>]) {
        let fixed = |opening: &str, closing: &str| (opening.to_owned(), closing.to_owned());
        let (opening, closing) = match tag {
            Tag::Paragraph | Tag::HtmlBlock => fixed("", "\n\n"),
            Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => fixed("\\section*{", "}\n\n"),
            Tag::Heading { .. } => fixed("\\subsection*{", "}\n\n"),
            Tag::BlockQuote(_) if self.open.len() < 2 => fixed("\\begin{quote}\n", "\\end{quote}\n\n"),
            Tag::CodeBlock(_) => {
                self.in_code = true;
                fixed("\n", "\n")
            }
            Tag::List(first) => {
                let depth = self.lists.len();
                self.lists.push(*first);
                if depth < DEEPEST_LIST { fixed("\n\\begin{itemize}\n", "\\end{itemize}\n\n") } else { fixed("\n", "") }
            }
            Tag::Item => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                (number.map_or("\\item ".into(), |number| format!("\\item[{number}.] ")), "\n".into())
            }
            Tag::Table(alignments) => (
                format!("\\begin{{center}}\n\\begin{{tabular}}{{|{}}}\n\\hline\n", columns(alignments, following)),
                "\\end{tabular}\n\\end{center}\n\n".into(),
            ),
            Tag::TableHead | Tag::TableRow => {
                self.cells = 0;
                fixed("", " \\\\\n\\hline\n")
            }
            Tag::TableCell => {
                self.cells += 1;
                fixed(if self.cells > 1 { " & " } else { "" }, "")
            }
            Tag::Emphasis => fixed("\\emph{", "}"),
            Tag::Strong => fixed("\\textbf{", "}"),
            Tag::Strikethrough => fixed("\\sout{", "}"),
            Tag::Link { dest_url, .. } if following.get(1) != Some(&Event::Text(dest_url.clone())) => {
                (String::new(), format!(" ({})", code(dest_url)))
            }
            Tag::Image { dest_url, .. } => {
                let Some((_, name)) = self.pictures.iter().find(|(own, _)| own == dest_url.trim_start_matches("./"))
                else {
                    self.losses
                        .push(format!("the picture {dest_url} is left out; use a PNG or JPEG in the problem's folder"));
                    return self.open.push(Ending::Write(String::new()));
                };
                self.out += &format!("\\includegraphics[width=0.5\\textwidth]{{{name}}}");
                return self.open_hidden();
            }
            _ => fixed("", ""),
        };
        self.out += &opening;
        self.open.push(Ending::Write(closing));
    }

    fn end(&mut self, tag: TagEnd) {
        while self.scripts.pop_if(|depth| *depth >= self.open.len()).is_some() {
            self.out += "}}${}";
        }
        self.in_code = false;
        if matches!(tag, TagEnd::List(_)) {
            self.lists.pop();
        }
        match self.open.pop() {
            Some(Ending::Write(closing)) => self.out += &closing,
            Some(Ending::Cut(length)) => self.out.truncate(length),
            None => {}
        }
    }

    fn leaf(&mut self, event: &Event<'_>) {
        let text = match event {
            // Inside `verbatim`, only its own end is a command.
            Event::Text(text)
                if self.in_code
                    && !text.contains("\\end")
                    && !text.contains(|c: char| c.is_control() && !"\n\t".contains(c)) =>
            {
                format!("\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n", text.trim_end().replace('\t', "    "))
            }
            Event::Text(text) if self.in_code => {
                text.lines().map(|line| format!("\\noindent{}\n\n", code(line))).collect()
            }
            Event::Text(text) => escaped(text),
            Event::Code(text) => code(text),
            Event::InlineMath(text) | Event::DisplayMath(text) => {
                let fence = if matches!(event, Event::InlineMath(_)) { "$" } else { "$$" };
                formula(text).map(|safe| format!("{fence}{safe}{fence}{{}}")).unwrap_or_else(|| {
                    self.losses
                        .push(format!("the formula {:?} is shown as text, since it is not plain mathematics", &**text));
                    code(text)
                })
            }
            Event::Html(html) | Event::InlineHtml(html) => self.html(html),
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\mbox{}\\newline\n".into(),
            _ => "\n".into(),
        };
        self.out += &text;
    }

    /// Comments are dropped, as a browser would. A tag that we do not know may well be text, as in `List<int>`.
    fn html(&mut self, html: &str) -> String {
        if self.in_comment || html.trim_start().starts_with("<!--") {
            let rest = html.split_once("-->").map(|(_, rest)| escaped(rest));
            self.in_comment = rest.is_none();
            return rest.unwrap_or_default();
        }
        match html.trim().to_ascii_lowercase().as_str() {
            tag @ ("<sup>" | "<sub>") => {
                self.scripts.push(self.open.len());
                format!("${}{{\\text{{", if tag == "<sup>" { '^' } else { '_' })
            }
            "</sup>" | "</sub>" => {
                self.scripts.pop_if(|depth| *depth == self.open.len()).map_or("", |_| "}}${}").into()
            }
            "<br>" | "<br/>" | "<br />" => "\\mbox{}\\newline\n".into(),
            _ => {
                self.losses.push("HTML is shown as text; write it in Markdown".into());
                escaped(html)
            }
        }
    }
}
