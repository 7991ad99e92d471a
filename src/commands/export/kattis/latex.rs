//! From Markdown to the part of LaTeX that Kattis's format promises. No text becomes a command.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// Characters that the statement's font may lack, with their commands in a formula.
const SYMBOLS: [(char, &str); 18] = [
    ('≤', "le"),
    ('≥', "ge"),
    ('≠', "ne"),
    ('≈', "approx"),
    ('×', "times"),
    ('·', "cdot"),
    ('⋅', "cdot"),
    ('→', "rightarrow"),
    ('←', "leftarrow"),
    ('∞', "infty"),
    ('∈', "in"),
    ('∑', "sum"),
    ('⊕', "oplus"),
    ('⌊', "lfloor"),
    ('⌋', "rfloor"),
    ('⌈', "lceil"),
    ('⌉', "rceil"),
    ('π', "pi"),
];

/// With those of [`SYMBOLS`], the commands that a formula may use. None reads, writes or defines anything.
const MATHEMATICS: &str = "Delta Gamma Lambda Leftarrow Leftrightarrow Omega Phi Pi Rightarrow Sigma Theta alpha angle \
    bar beta big bigcap bigcup bigoplus binom bmod cap cdots chi circ cos cup deg delta dfrac div dots ell emptyset \
    epsilon equiv eta exists exp forall frac gamma gcd geq geqslant gets hat iff implies int kappa lambda land langle \
    ldots left leftrightarrow leq leqslant lim limits ln lnot log lor lvert mapsto mathbb mathbf mathcal mathit mathrm \
    mathsf mathtt max mid min mod mu neg neq not notin nu omega operatorname otimes overline phi pm pmod prime prod psi \
    qquad quad rangle rho right rvert setminus sigma sim sin sqrt subset subseteq tan tau text textbf textit textrm \
    texttt tfrac theta tilde to underline varepsilon varphi vdots vec vee wedge xi zeta";

/// LaTeX nests no more lists than this.
const DEEPEST_LIST: usize = 4;

/// About how many characters fit across the page.
const PAGE_WIDTH: usize = 80;

pub fn escaped(text: &str) -> String {
    let mut out = String::new();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => out.extend(['\\', letter]),
            '\\' => out += "\\textbackslash{}",
            '^' => out += "\\textasciicircum{}",
            '~' => out += "\\textasciitilde{}",
            '<' => out += "\\textless{}",
            '>' => out += "\\textgreater{}",
            '|' => out += "\\textbar{}",
            '`' => out += "\\textasciigrave{}",
            // After `\\` or `\item`, these would be taken for an option.
            '[' | '*' => out.extend(['{', letter, '}']),
            '-' | '\'' | ',' if letters.peek() == Some(&letter) => out.extend([letter, '{', '}']),
            _ if letter.is_control() => out.push(' '),
            _ => match SYMBOLS.iter().find(|(symbol, _)| *symbol == letter) {
                Some((_, command)) => out += &format!("$\\{command}${{}}"),
                None => out.push(letter),
            },
        }
    }
    out
}

/// The formula, unless it has a command that we do not know to be harmless, or could end early.
fn formula(text: &str) -> Option<String> {
    let (mut out, mut depth, mut rest) = (String::new(), 0_usize, text);
    while let Some(letter) = rest.chars().next() {
        let mut length = letter.len_utf8();
        match letter {
            '\\' => {
                let name = rest[1..].split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
                let mut known = MATHEMATICS.split(' ').chain(SYMBOLS.map(|(_, command)| command));
                let is_sign =
                    name.is_empty() && rest[1..].starts_with(['{', '}', ',', ';', '!', ' ', '|', '%', '#', '&', '_']);
                length += (is_sign || known.any(|known| known == name)).then_some(name.len().max(1))?;
            }
            '{' => depth += 1,
            '}' => depth = depth.checked_sub(1)?,
            '$' | '%' | '#' | '&' => return None,
            // TeX reads `^^5c` as a backslash.
            '^' if rest.starts_with("^^") => return None,
            _ => {}
        }
        match SYMBOLS.iter().find(|(symbol, _)| *symbol == letter) {
            Some((_, command)) => out += &format!("\\{command} "),
            None => out += &rest[..length].replace(char::is_control, " "),
        }
        rest = &rest[length..];
    }
    (depth == 0).then_some(out)
}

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

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text).replace("  ", " ~"))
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
    /// What ends each open element, or the length to cut the text back to.
    open: Vec<Result<String, usize>>,
    /// For each open list, the next item's number if it is ordered.
    lists: Vec<Option<u64>>,
    cells: usize,
    in_code: bool,
    in_comment: bool,
    /// The HTML elements whose command is still open, each with how many Markdown elements were.
    scripts: Vec<usize>,
}

impl Writer<'_> {
    fn open_hidden(&mut self) {
        self.open.push(Err(self.out.len()));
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
                let depth = self.open.iter().flatten().filter(|end| end.starts_with("\\end{itemize")).count();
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
                    return self.open.push(Ok(String::new()));
                };
                self.out += &format!("\\includegraphics[width=0.5\\textwidth]{{{name}}}");
                return self.open_hidden();
            }
            _ => fixed("", ""),
        };
        self.out += &opening;
        self.open.push(Ok(closing));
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
            Some(Ok(closing)) => self.out += &closing,
            Some(Err(length)) => self.out.truncate(length),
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
