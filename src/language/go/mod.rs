//! Go, for stdin/stdout problems. The standard library is compiled once, and each program is linked against that.

use super::adapter::{Adapter, Bundle, Support, Unfit};
use super::callable::Declarations;
use super::imports::{self, Imports};
use super::kattis::{Kattis, Unchanged};
use super::layout::owned;
use crate::description::signature::Signature;

const BUILD: (&str, &str) = ("build.sh", include_str!("build.sh"));
const LIBRARY: (&str, &str) = ("library.sh", include_str!("library.sh"));

/// Programs that import only these share one library.
const USUAL_PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt index/suffixarray \
    io io/ioutil iter log maps math math/big math/bits math/cmplx math/rand os reflect regexp runtime runtime/debug \
    slices sort strconv strings sync time unicode unicode/utf8 unsafe";

pub struct Go;

impl Adapter for Go {
    fn bundle(&self, text: &str, _signature: Option<&Signature>, _preloads: bool) -> Result<Bundle, Unfit> {
        let mut bundle = Bundle::program("submission.go", text);
        bundle.files.push(owned(BUILD));
        let arguments: Vec<&str> = [LIBRARY.0].into_iter().chain(USUAL_PACKAGES.split(' ')).collect();
        bundle.support = Some(Support::for_builds(&[LIBRARY], &arguments));
        self.prepare_for(text, &mut bundle);
        Ok(bundle)
    }

    fn grammar(&self) -> Option<tree_sitter::Language> {
        None
    }

    fn declarations(&self) -> Option<&'static dyn Declarations> {
        None
    }

    fn imports(&self) -> &'static dyn Imports {
        &imports::go::Packages
    }

    fn kattis(&self) -> &'static dyn Kattis {
        &Unchanged
    }

    fn sees_neighbours(&self) -> bool {
        true
    }

    fn starter(&self, _signature: Option<&Signature>) -> String {
        "package main\n\nfunc main() {\n}\n".into()
    }

    fn prepare_for(&self, text: &str, bundle: &mut Bundle) {
        let Some(Support { arguments, .. }) = &mut bundle.support else { return };
        let may_be_standard = |path: &&str| {
            path.starts_with(|first: char| first.is_ascii_lowercase())
                && path.chars().all(|sign| sign.is_ascii_lowercase() || sign.is_ascii_digit() || sign == '/')
        };
        for path in imports::go::imported_by(text).filter(may_be_standard) {
            // To `go list`, these stand for hundreds of packages.
            if !arguments.iter().any(|known| known == path) && !["all", "std", "cmd"].contains(&path) {
                arguments.push(path.into());
            }
        }
    }

    fn exception(&self, stderr: &str) -> Option<String> {
        stderr.lines().find(|line| line.starts_with("panic: ") || line.starts_with("fatal error: ")).map(Into::into)
    }

    fn has_crashed(&self, stderr: &str) -> bool {
        self.exception(stderr).is_some() && stderr.contains("\ngoroutine ")
    }
}
