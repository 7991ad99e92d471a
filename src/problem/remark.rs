//! What a loader, or `judge verify`, has to say of a problem that it can still read.

use serde::Serialize;

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Remark {
    pub level: Level,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The problem fails the check.
    Error,
    Warning,
    Note,
}

impl Remark {
    pub fn error(message: impl ToString) -> Self {
        Self { level: Level::Error, message: message.to_string() }
    }

    pub fn warning(message: impl ToString) -> Self {
        Self { level: Level::Warning, message: message.to_string() }
    }

    pub fn note(message: impl ToString) -> Self {
        Self { level: Level::Note, message: message.to_string() }
    }
}
