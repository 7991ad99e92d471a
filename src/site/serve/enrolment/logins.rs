//! The form of a login.

use crate::event::Identity;
use crate::text::names::words;

pub const MAX_NAME: usize = 200;

/// As it is stored. It is quick to type, and no spreadsheet takes it for a formula.
pub fn plain_login(text: &str) -> String {
    let kept = |sign: &char| sign.is_alphanumeric() || "._-+@".contains(*sign);
    text.to_lowercase().chars().filter(kept).skip_while(|sign| !sign.is_alphanumeric()).take(MAX_NAME + 10).collect()
}

pub fn login_for(name: &str, identity: &Identity) -> String {
    let dotted = words(name).join(".");
    let choices = [&identity.login, &identity.email, &identity.student_id, &dotted];
    choices.into_iter().map(|choice| plain_login(choice)).find(|login| !login.is_empty()).unwrap_or("student".into())
}
