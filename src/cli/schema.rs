//! `judge schema`: JSON Schemas, derived from the types that read and write the files.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};

use super::output::print_text;
use super::status::{Failure, Status};
use crate::course::AssignmentTable;
use crate::problem::{CaseTable, ProblemTable};
use crate::report::json::document::Document;
use crate::workspace::WorkspaceTable;

/// Print the JSON Schema of a settings file, or of the JSON report
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What it describes
    #[arg(value_name = "KIND", ignore_case = true)]
    subject: Subject,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Subject {
    /// judge.toml
    Workspace,
    /// problem.toml
    Problem,
    /// A case's own NAME.toml
    Case,
    /// assignment.toml
    Assignment,
    /// What run, verify, grade, stress and gen print with --format json
    Report,
}

impl Args {
    pub fn run(self) -> Result<Status, Failure> {
        // Draft 7 is the one that most editors understand.
        let schema = match self.subject {
            Subject::Workspace => of_toml::<WorkspaceTable>(),
            Subject::Problem => of_toml::<ProblemTable>(),
            Subject::Case => of_toml::<CaseTable>(),
            Subject::Assignment => of_toml::<AssignmentTable>(),
            Subject::Report => SchemaSettings::draft07().for_serialize().into_generator().root_schema_for::<Document>(),
        };
        print_text(&(serde_json::to_string_pretty(&schema).map_err(Failure::undecided)? + "\n"));
        Ok(Status::AsExpected)
    }
}

fn of_toml<T: JsonSchema>() -> Schema {
    let mut settings = SchemaSettings::draft07();
    settings.transforms.insert(0, Box::new(RecursiveTransform(forbid_null)));
    settings.into_generator().root_schema_for::<T>()
}

/// TOML has no null, so an editor must not offer one for an optional key.
fn forbid_null(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|_, value| !value.is_null());
    if let Some(kind) = keywords.get_mut("type").filter(|types| types[1] == "null") {
        *kind = kind[0].take();
    }
    if let Some(mut choices) = keywords.get("anyOf").filter(|choices| choices[1]["type"] == "null").cloned() {
        keywords.remove("anyOf");
        keywords.insert("allOf".into(), [choices[0].take()].into());
    }
}
