//! What `judge doctor` found, for a person.

use super::page::{BAD, GOOD, STRONG, WARNING, paint};
use super::visible;
use crate::setup::doctor::{Finding, Health};

pub fn findings(sections: &[(&str, &[Finding])]) -> String {
    let mut text = String::new();
    for (title, findings) in sections {
        text += &format!("{}\n", paint(STRONG, title));
        for Finding { name, health, detail } in *findings {
            let (style, word) = match health {
                Health::Ok => (GOOD, "ok     "),
                Health::Missing => (WARNING, "missing"),
                Health::Broken => (BAD, "broken "),
            };
            let detail = detail.lines().map(visible).collect::<Vec<_>>().join(&format!("\n{:23}", ""));
            text += &format!("  {}  {:10}  {detail}\n", paint(style, word), visible(name));
        }
    }
    text
}
