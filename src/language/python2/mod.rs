//! Python 2, for the stdin/stdout programs of old packages. A file runs as it is written.

use super::adapter::{Adapter, Bundle, Unfit};
use super::callable::Declarations;
use super::imports::{self, Imports};
use super::kattis::{self, Kattis};
use crate::description::signature::Signature;

pub struct Python2;

impl Adapter for Python2 {
    fn bundle(&self, text: &str, _signature: Option<&Signature>, _preloads: bool) -> Result<Bundle, Unfit> {
        Ok(Bundle::as_written("py2", text))
    }

    fn starter(&self, _signature: Option<&Signature>) -> String {
        "print raw_input().split()\n".into()
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        None
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        None
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::python::Modules
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &kattis::Unchanged
    }

    fn sees_neighbours(&self) -> bool {
        false
    }
}
