//! Puts together all that the build of a Cargo solution needs, as plain values.

use std::cell::OnceCell;
use std::path::Path;

use super::cargo::{Alternative, CargoError, Harness, Member};
use super::{Catalogue, Workspace};
use crate::description::signature::Signature;
use crate::language::Source;
use crate::language::adapter::Bundle;
use crate::language::rust::module_harness;

pub struct CargoBuild {
    pub member: Member,
    /// The harness's own files and flags. It is empty for a stdin/stdout problem.
    pub harness: Bundle,
    /// The first that compiles is the program. If none does, the last one's failure is the one to show.
    pub alternatives: Vec<Alternative>,
    /// The fault to report if the harness cannot call the code, because its node type seems to be a dependency's.
    pub foreign_node: Option<String>,
}

impl Workspace {
    /// `None` for a source that is no part of a Cargo package.
    pub fn cargo_build(
        &self,
        source: &Source,
        signature: Option<&Signature>,
    ) -> Result<Option<CargoBuild>, CargoError> {
        let Some(member) = self.packages.member_of(source, || self.open_store())? else { return Ok(None) };
        let rejected = |cause: String| CargoError::Rejected(format!("{}: {cause}", source.path.display()));
        let harness = signature.map(|signature| module_harness(&source.text, signature)).transpose();
        let harness = harness.map_err(|unfit| rejected(unfit.to_string()))?.unwrap_or_default();
        if signature.is_none()
            && !source.files.is_driven
            && !source.is_program()
            && !member.has_hidden_main()
            && !member.has_syntax_error()
        {
            return Err(rejected("found no `fn main()`, which a stdin/stdout problem needs".into()));
        }
        let catalogue = OnceCell::new();
        let is_placed_as_solution = |file: &Path| {
            let catalogue = catalogue.get_or_init(|| Catalogue::new(self));
            match source.files.others.first_key_value() {
                Some(_) => file.file_stem().and_then(|name| catalogue.folder_meant_by(name.to_str()?)).is_some(),
                None => catalogue.fits_a_pattern(file) || catalogue.folder_of(file).is_some(),
            }
        };
        let caller = signature.map(|signature| Harness { signature, file: &harness.sources[0] });
        let alternatives = member.alternatives(caller, &is_placed_as_solution);
        let foreign_node =
            signature.and_then(|signature| foreign_node(source, signature, &member, alternatives.last()?));
        Ok(Some(CargoBuild { member, harness, alternatives, foreign_node }))
    }
}

/// The harness can be tied only to a struct that is compiled with it.
fn foreign_node(source: &Source, signature: &Signature, member: &Member, built: &Alternative) -> Option<String> {
    let node = signature.offered_nodes().find(|node| signature.uses(node))?.node_name();
    let uses_crates = !member.dependencies().among(&built.crate_names).is_empty();
    (uses_crates && source.text.contains(node) && !built.has_text(&format!("struct {node}")))
        .then(|| format!("the judge cannot make a `{node}` that a dependency defines; define it in this package"))
}
