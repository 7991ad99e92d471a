//! Rewrites the LaTeX of a Kattis or Polygon statement as Markdown. A command that it does not know is left to be read.

use std::path::Path;

/// Deeper braces are left as they are.
const MAX_NESTING: usize = 50;

/// A command, how many arguments it takes, and what it becomes, in which `#1` is the first of them.
const COMMANDS: [(&[&str], usize, &str); 17] = [
    (&["section", "subsection", "paragraph"], 1, "\n\n## #1\n\n"),
    (&["emph", "textit", "textsl"], 1, "<em>#1</em>"),
    (&["textbf"], 1, "<strong>#1</strong>"),
    (&["texttt", "t"], 1, "<code>#1</code>"),
    (&["textrm", "textsc", "text", "mbox", "underline", "url"], 1, "#1"),
    (&["caption"], 1, "\n\n#1\n\n"),
    (&["footnote"], 1, " (#1)"),
    (&["href"], 2, "[#2](#1)"),
    (&["item"], 0, "\n- "),
    (&["dots", "ldots"], 0, "…"),
    (&["InputFile"], 0, "\n\n## Input\n\n"),
    (&["OutputFile"], 0, "\n\n## Output\n\n"),
    (&["Interaction"], 0, "\n\n## Interaction\n\n"),
    (&["Note", "Notes", "Scoring"], 0, "\n\n## Notes\n\n"),
    (&["noindent", "centering", "hline", "newpage", "medskip", "bigskip", "smallskip", "Example", "Examples"], 0, ""),
    (&["problemname", "label", "vspace", "hspace"], 1, ""),
    (&["exmp", "exmpfile", "newcommand", "renewcommand"], 2, ""),
];

const MATHS: [(&str, &str, &str); 4] = [("$$", "$$", "$$"), ("$", "$", "$"), ("\\[", "\\]", "$$"), ("\\(", "\\)", "$")];

/// ASCII's own separators, which no statement holds.
const NEXT_CELL: char = '\x1f';
const NEXT_ROW: char = '\x1e';

struct Reader<'a> {
    rest: &'a str,
    /// Where the pictures are, which LaTeX may name without their extensions.
    folder: &'a Path,
    depth: usize,
    in_table: bool,
}

pub fn to_markdown(tex: &str, folder: &Path) -> String {
    Reader { rest: &tex.replace('\r', ""), folder, depth: 0, in_table: false }.group()
}

impl<'a> Reader<'a> {
    /// Up to the brace that closes it, or the end.
    fn group(&mut self) -> String {
        let mut text = String::new();
        self.depth += 1;
        while let Some(sign) = self.rest.chars().next() {
            if let Some((_, close, fence)) = MATHS.into_iter().find(|(open, ..)| self.take(open)) {
                text += &format!("{fence}{}{fence}", one_line(self.until(close)));
                continue;
            }
            let signs = [("``", "“"), ("''", "”"), ("---", "—"), ("--", "–"), ("~", "\u{a0}"), ("`", "‘")];
            if let Some((_, shown)) = signs.into_iter().find(|(written, _)| self.take(written)) {
                text += shown;
                continue;
            }
            self.rest = &self.rest[sign.len_utf8()..];
            match sign {
                // A comment may be the setter's own note.
                '%' => _ = self.until("\n"),
                '{' if self.depth < MAX_NESTING => text += &self.group(),
                '}' if self.depth > 1 => break,
                '\\' => text += &self.command(),
                '&' if self.in_table => text.push(NEXT_CELL),
                // Markdown would take an indented line for code.
                ' ' | '\t' if text.ends_with('\n') => {}
                '*' | '_' | '<' | '>' | '#' | '[' | '&' | '|' => text += &format!("&#{};", u32::from(sign)),
                _ => text.push(sign),
            }
        }
        self.depth -= 1;
        text
    }

    fn command(&mut self) -> String {
        let name = &self.rest[..self.rest.find(|sign: char| !sign.is_ascii_alphabetic()).unwrap_or(self.rest.len())];
        self.rest = &self.rest[name.len()..];
        match name {
            "" => match self.sign() {
                '\\' => {
                    if self.in_table {
                        NEXT_ROW.into()
                    } else {
                        "<br>".into()
                    }
                }
                ',' | ';' | ' ' | '\n' => " ".into(),
                '-' => String::new(),
                sign => format!("&#{};", u32::from(sign)),
            },
            "verb" => {
                let fence = self.sign().to_string();
                format!("`` {} ``", self.until(&fence))
            }
            "begin" | "end" => self.environment(name == "begin"),
            "includegraphics" => self.picture(),
            "illustration" => {
                self.literal();
                format!("{}{}\n\n", self.picture(), self.argument())
            }
            _ => match COMMANDS.iter().find(|(names, ..)| names.contains(&name)) {
                Some(&(_, count, template)) => {
                    self.take("*");
                    let arguments: Vec<String> = (0..count).map(|_| self.argument()).collect();
                    let mut pieces =
                        template.split("#1").map(|piece| piece.replace("#2", arguments.get(1).map_or("", |own| own)));
                    let start = pieces.next().unwrap_or_default();
                    pieces.fold(start, |text, piece| text + &arguments[0] + &piece)
                }
                None if self.rest.starts_with('{') => format!("\\{name}{{{}}}", self.argument()),
                None => format!("\\{name}"),
            },
        }
    }

    fn environment(&mut self, begins: bool) -> String {
        let name = self.literal();
        let end = format!("\\end{{{name}}}");
        match (name.trim_end_matches('*'), begins) {
            ("comment", true) => _ = self.until(&end),
            ("verbatim" | "lstlisting", true) => {
                return format!("\n\n````\n{}\n````\n\n", self.until(&end).trim_matches('\n'));
            }
            ("equation" | "displaymath", true) => return format!("$${}$$", one_line(self.until(&end))),
            ("align", true) => return format!("$$\\begin{{aligned}}{}\\end{{aligned}}$$", one_line(self.until(&end))),
            ("Input" | "Output" | "Interaction", true) => return format!("\n\n## {name}\n\n"),
            ("tabular", true) if !self.in_table => {
                self.argument();
                return table(&Reader { rest: self.until(&end), in_table: true, ..*self }.group());
            }
            // Polygon's heading has the title, the files and the limits.
            ("problem" | "tutorial", true) => _ = self.until("\n"),
            _ => self.skip_option(),
        }
        "\n\n".into()
    }

    fn picture(&mut self) -> String {
        let name = self.literal();
        let mut files = ["", ".png", ".jpg", ".jpeg", ".svg"].into_iter().map(|extension| format!("{name}{extension}"));
        match files
            .find(|file| super::addresses::media_type(file.as_ref()).is_some() && self.folder.join(file).is_file())
        {
            Some(file) => format!("\n\n![](<{file}>)\n\n"),
            None => "\n\n(A figure is left out, since it is no picture that a browser shows.)\n\n".into(),
        }
    }

    fn argument(&mut self) -> String {
        self.skip_option();
        if self.depth < MAX_NESTING && self.take("{") { self.group().trim().to_owned() } else { String::new() }
    }

    /// An argument that is a name.
    fn literal(&mut self) -> &'a str {
        self.skip_option();
        if self.take("{") { self.until("}") } else { "" }
    }

    fn skip_option(&mut self) {
        if self.take("[") {
            self.until("]");
        }
    }

    fn sign(&mut self) -> char {
        let mut signs = self.rest.chars();
        let sign = signs.next().unwrap_or(' ');
        self.rest = signs.as_str();
        sign
    }

    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }
}

fn table(cells: &str) -> String {
    // Only in maths is a bar still bare.
    let cell = |cell: &str| cell.trim().replace('\n', " ").replace("\\|", "\\Vert{}").replace('|', "\\vert{}");
    let rows = cells.split(NEXT_ROW).filter(|row| !row.trim().is_empty());
    let mut rows: Vec<Vec<String>> = rows.map(|row| row.split(NEXT_CELL).map(cell).collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or_default();
    if let Some(header) = rows.first_mut() {
        header.resize(width, String::new());
        rows.insert(1, vec!["-".into(); width]);
    }
    rows.iter().fold("\n\n".to_owned(), |text, row| text + &format!("|{}|\n", row.join("|"))) + "\n"
}

/// Maths without its comments.
fn one_line(tex: &str) -> String {
    let code = |line: &'_ str| {
        let comment = line.match_indices('%').find(|(at, _)| !line[..*at].ends_with('\\'));
        line[..comment.map_or(line.len(), |(at, _)| at)].trim().to_owned()
    };
    tex.lines().map(code).collect::<Vec<_>>().join(" ").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_usual_commands_become_markdown() {
        for (tex, markdown) in [
            ("\\problemname{Sum}Add $a_1 < b$, 5\\% % the trick is greedy\nof it", "Add $a_1 < b$, 5&#37; of it"),
            (
                "\\section*{Input}\n  A \\emph{big \\texttt{<n>}}",
                "## Input\n\n\nA <em>big <code>&#60;n&#62;</code></em>",
            ),
            ("\\begin{itemize}\\item \\verb|a%b|\\end{itemize}", "-  `` a%b ``"),
            ("\\begin{tabular}{|l|l|}1&2\\\\\n3&$|s|$\\end{tabular}", "|1|2|\n|-|-|\n|3|$\\vert{}s\\vert{}$|"),
            (
                "\\[ x % y\n \\] \\href{https://example.org}{here} \\own{z}",
                "$$x$$ [here](https://example.org) \\own{z}",
            ),
        ] {
            assert_eq!(to_markdown(tex, Path::new("")).trim(), markdown);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(9), ..Default::default() })]

        #[test]
        fn any_text_is_read_to_its_end(tex in r"(\\(emph|href|verb|begin|illustration|é|\[)?|[{}$%&\[é\n ]|\{tabular\}){0,60}") {
            let converted = to_markdown(&tex.repeat(5), Path::new(""));
            prop_assert!(converted.len() <= 100 * tex.len());
        }
    }
}
