//! A package under construction. This folder's other files each add one part to it.

use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

use crate::export::{ExportError, Package};
use crate::judging::Judge;
use crate::language::Language;
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    Legacy,
    V2025,
}

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "legacy" => Ok(Self::Legacy),
            "2025-09" => Ok(Self::V2025),
            _ => Err("write legacy or 2025-09"),
        }
    }
}

/// One problem on its way into a package.
pub struct Export<'a> {
    pub judge: &'a Judge<'a>,
    pub problem: &'a Arc<Problem>,
    /// Those that contestants may use.
    pub languages: &'a [Arc<Language>],
    pub version: Version,
    pub package: Package,
}

impl Export<'_> {
    pub fn is_legacy(&self) -> bool {
        self.version == Version::Legacy
    }

    pub fn refusal(&self, message: impl ToString) -> ExportError {
        ExportError::in_file(self.problem.settings_file(), message)
    }

    pub fn needs_new_version(&self, feature: &str) -> ExportError {
        self.refusal(format!("the legacy format cannot express {feature}; add --kattis-version 2025-09"))
    }

    /// JSON values are YAML too, and a JSON string keeps any text as text.
    pub fn add_yaml(&mut self, name: &str, entries: &[(&str, Value)]) {
        let lines = entries.iter().map(|(key, value)| match value {
            Value::Object(inner) => {
                format!("{key}:\n")
                    + &inner.iter().map(|(key, value)| format!("  {key}: {value}\n")).collect::<String>()
            }
            _ => format!("{key}: {value}\n"),
        });
        self.package.add(name.into(), lines.collect::<String>());
    }
}
