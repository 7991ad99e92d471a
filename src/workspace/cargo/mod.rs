//! Reads Cargo projects where they lie, and cuts out of one just the code that a solution can reach.
//!
//! Nothing here starts cargo, so nothing in a project runs, and a part that is broken harms only those who use it.

mod imports;
mod manifest;
mod mentions;
mod outline;
mod print;
mod search;
mod slice;
mod tree;

pub use manifest::{MANIFEST_FILE, Package, TargetKind};
pub use mentions::crates_named_in;
pub use print::{Crate, Entry};
pub use slice::{Reach, Slice};

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::text::settings::SettingsError;
use outline::{Kind, Sort};
use tree::Module;

/// The packages met so far, by folder. `None` stands for a folder that is not one.
#[derive(Debug, Default)]
pub struct Packages(Mutex<HashMap<PathBuf, Option<Arc<Package>>>>);

/// A source file that is a module of one of a package's targets.
pub struct Member {
    pub package: Arc<Package>,
    pub target: TargetKind,
    module: Arc<Module>,
}

impl Packages {
    /// `None` for a file that no target of the nearest package declares, which is then a lone file.
    pub fn member(&self, file: &Path) -> Result<Option<Member>, SettingsError> {
        let real = file.extension().filter(|extension| *extension == "rs").and_then(|_| file.canonicalize().ok());
        let Some(real) = real else { return Ok(None) };
        for folder in real.ancestors().skip(1) {
            if let Some(package) = self.package_in(folder)? {
                let found = package.find_module(&real);
                return Ok(found.map(|(target, module)| Member { package, target, module }));
            }
        }
        Ok(None)
    }

    fn package_in(&self, folder: &Path) -> Result<Option<Arc<Package>>, SettingsError> {
        let mut known = self.0.lock().unwrap();
        if !known.contains_key(folder) {
            known.insert(folder.to_owned(), Package::read(folder)?.map(Arc::new));
        }
        Ok(known[folder].clone())
    }
}

impl Member {
    /// A test, a benchmark, a build script, or a module under `#[cfg(test)]`.
    pub fn is_scaffolding(&self) -> bool {
        self.target == TargetKind::Scaffolding || self.module.for_tests
    }

    /// Whether its job may be only to hold or to start other modules.
    pub fn is_index(&self) -> bool {
        let body = &self.module.body;
        let is_root = self.module.parent.is_none();
        let is_library = is_root && self.target == TargetKind::Library;
        is_library || body.declarations.iter().any(|module| module.inline.is_none() && !module.for_tests)
    }

    /// Whether it is the `src/main.rs` of a package that has more to it, and so a runner or a tool.
    pub fn is_runner(&self) -> bool {
        let others = self.package.targets.values().filter(|kind| **kind != TargetKind::Scaffolding).count() > 1;
        self.module.file.path == self.package.folder.join("src/main.rs") && (others || self.is_index())
    }

    /// Its functions, its methods with a body, and the types that it implements. Tests do not count.
    pub fn definitions(&self) -> Vec<&str> {
        let (mut bodies, mut names) = (vec![&self.module.body], Vec::new());
        while let Some(body) = bodies.pop() {
            let declarations = body.declarations.iter().filter(|module| !module.for_tests);
            bodies.extend(declarations.filter_map(|module| module.inline.as_ref()));
            for item in &body.items {
                match &item.kind {
                    Kind::Definition { name, sort: Sort::Function, .. } => names.push(name.as_str()),
                    Kind::Impl { header, methods, .. } => {
                        names.extend(header.iter().chain(methods).map(String::as_str))
                    }
                    _ => {}
                }
            }
        }
        names
    }

    /// A file with a syntax error does not show all that it defines.
    pub fn has_syntax_error(&self) -> bool {
        self.module.file.has_error
    }
}
