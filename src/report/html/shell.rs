//! What every page shares: the frame in `shell.html`, the stylesheet, and the rules by which users' text stays text.

use std::io::{self, Write};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{AutoEscape, Environment, escape_formatter};
use serde::Serialize;

use crate::report::terminal::visible_text;

const SHARED: [(&str, &str); 2] =
    [("shell.html", include_str!("shell.html")), ("shell.css", include_str!("shell.css"))];

/// A page's template extends `shell.html`, and fills the blocks `title`, `main` and, if it likes, `summary`, `style` and
/// `script`. Give `sandboxed` as false to have it warn of that.
pub struct Shell(Environment<'static>);

impl Shell {
    /// Takes the names and texts of the page's templates, and of the stylesheets and scripts that they include.
    pub fn new(templates: &[(&'static str, &'static str)]) -> io::Result<Self> {
        let mut environment = Environment::new();
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
        environment.set_syntax(syntax.map_err(io::Error::other)?);
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_formatter(|out, state, value| match value.as_str().filter(|_| !value.is_safe()) {
            Some(text) => escape_formatter(out, state, &Value::from(visible_text(text))),
            None => escape_formatter(out, state, value),
        });
        // Only a script that bears this word may run, and no submission can know it.
        let random = || getrandom::u64().map_err(io::Error::other);
        environment.add_global("nonce", format!("{:016x}{:016x}", random()?, random()?));
        for (name, text) in SHARED.iter().chain(templates) {
            environment.add_template(name, text).map_err(io::Error::other)?;
        }
        Ok(Self(environment))
    }

    pub fn render(&self, template: &str, content: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
        let template = self.0.get_template(template).map_err(io::Error::other)?;
        template.render_captured_to(Serde(content), out).map(drop).map_err(|error| {
            let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<io::Error>());
            cause
                .map(|cause| io::Error::new(cause.kind(), cause.to_string()))
                .unwrap_or_else(|| io::Error::other(error))
        })
    }
}
