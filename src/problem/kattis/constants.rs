//! Puts a package's `{{constants}}` into its text.

use std::collections::BTreeMap;
use std::path::Path;

use bytesize::ByteSize;

use crate::language::substitute;
use crate::problem::ProblemError;

/// How far constants may lengthen a file.
const MAX_GROWTH: ByteSize = ByteSize::mib(8);

pub fn with_constants(text: &str, constants: &BTreeMap<String, String>, path: &Path) -> Result<String, ProblemError> {
    let longest = constants.values().map(String::len).max().unwrap_or(0);
    if (text.matches("{{").count() * longest) as u64 > MAX_GROWTH.as_u64() {
        return Err(ProblemError::in_file(path, format!("constants could add over {MAX_GROWTH} to it; shorten them")));
    }
    Ok(String::from_utf8_lossy(&substitute(text.as_bytes(), constants)).into_owned())
}
