//! Text and formulas as LaTeX in which nothing of the author's becomes a command.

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
pub fn formula(text: &str) -> Option<String> {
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

pub fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", escaped(text).replace("  ", " ~"))
}
