//! Cases that a package leaves to its programs. The judge makes them in its cache, never in the package.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::language::Listing;

#[derive(Clone, Debug, Default)]
pub struct Derivations {
    /// By the name of the case, whose `input` then only says where the package's own tools would put it.
    pub inputs: HashMap<String, Invocation>,
    pub generators: Vec<Listing>,
    /// Whether stray spaces and blank lines are taken out of what they write.
    pub tidy: bool,
    /// Gives the answer of each case that has none.
    pub solver: Option<Listing>,
    pub hashes: Option<Hashes>,
}

/// A run of a generator, and where in what it writes the input is.
#[derive(Clone, Debug)]
pub struct Invocation {
    /// Its place among the `generators`.
    pub generator: usize,
    pub arguments: Vec<String>,
    /// A file that it leaves in its working folder. By default, the input is what it prints.
    pub file: Option<String>,
}

/// What a package says that its cases must come out as.
#[derive(Clone, Debug)]
pub struct Hashes {
    pub file: PathBuf,
    /// By the name of the case, the SHA-256 in hex of its input and of its answer.
    pub cases: HashMap<String, [String; 2]>,
}

impl Derivations {
    pub fn is_empty(&self) -> bool {
        self.generators.is_empty() && self.solver.is_none()
    }

    /// Notes that a generator makes this case's input. Each generator is listed once.
    pub fn generate(&mut self, case: &str, generator: &Listing, arguments: Vec<String>, file: Option<String>) {
        let known = self.generators.iter().position(|known| known.path == generator.path);
        let generator = known.unwrap_or_else(|| {
            self.generators.push(generator.clone());
            self.generators.len() - 1
        });
        self.inputs.insert(case.to_owned(), Invocation { generator, arguments, file });
    }
}
