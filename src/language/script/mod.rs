//! The tools of a package that are in none of the judge's languages: shell scripts, and checktestdata's grammars.

use std::path::Path;
use std::sync::Arc;

use super::adapter::Bundle;
use super::detect::has_shebang;
use super::files::{OwnFiles, Payload, relative};
use super::layout::owned;
use super::{Language, Languages, Listing, Source, registry};

/// With a space, so that no table in `judge.toml` has these by chance.
const SCRIPT: &str = "shell script";
const GRAMMAR: &str = "checktestdata grammar";

const OWN_FILES: [(&str, &str); 4] = [
    (".judge/build", include_str!("build.sh")),
    (".judge/run", include_str!("run.sh")),
    (".judge/bin/chmod", include_str!("chmod.sh")),
    (".judge/bin/touch", include_str!("touch.sh")),
];

impl Languages {
    /// The language of a checker, an interactor or a validator that could not be a submission, if it is such a one.
    pub fn of_tool(&self, listing: &Listing, own: &OwnFiles) -> Option<Arc<Language>> {
        let has = |extension: &str| {
            own.iter().any(|(name, _)| Path::new(name).extension().is_some_and(|own| own == extension))
        };
        let script = || registry::unlisted(SCRIPT, include_str!("language.toml"));
        if listing.path.is_dir() && own.iter().any(|(name, _)| name == "build" || name == "run") {
            Some(script())
        } else if self.of_listing(listing, own).is_ok() {
            None
        } else if has("ctd") {
            let settings = include_str!("checktestdata.toml");
            let pyctd = registry::unlisted(GRAMMAR, &settings.replace("\"checktestdata\",", "\"pyctd\","));
            let usual = registry::unlisted(GRAMMAR, settings);
            Some(if !usual.is_on_path() && pyctd.is_on_path() { pyctd } else { usual })
        } else {
            (has("sh") || has("bash") || matches!(&own[..], [(_, only)] if has_shebang(only))).then(script)
        }
    }
}

impl Language {
    /// Its compile command runs a project's Makefile.
    pub fn make() -> Arc<Self> {
        registry::unlisted("make program", include_str!("make.toml"))
    }

    /// Its programs are shell scripts, so they may start processes.
    pub fn is_shell(&self) -> bool {
        self.id == SCRIPT
    }

    /// Its programs exit with 0 for a valid input, whatever the package's protocol.
    pub fn is_grammar(&self) -> bool {
        self.id == GRAMMAR
    }
}

impl Source {
    /// If a Makefile builds it: the language whose compile command runs that, and the files and arguments for it.
    pub fn make_bundle(&self) -> Option<(Arc<Language>, Bundle)> {
        let set = self.files.makefile.is_some().then_some(&self.files)?;
        let mut bundle = Bundle { entry: ".judge/program".into(), ..self.bundle_as_it_is() };
        bundle.files.push(owned((".judge/make", include_str!("make.sh"))));
        let main = relative(&set.home, &set.main);
        let folders = set.libraries.iter().map(|folder| format!("-I./{}", relative(&set.home, folder)));
        bundle.extra_flags = [main].into_iter().chain(folders).chain(self.language.extra_flags.clone()).collect();
        if self.language.is_sanitized {
            bundle.extra_flags.extend_from_slice(&self.language.release_flags);
            super::c::sanitize::add_leak_check(&mut bundle);
        }
        Some((Language::make(), bundle))
    }

    /// The whole folder of a tool that is built or run by a script.
    pub fn script_bundle(&self) -> Bundle {
        let mut bundle = Bundle { files: OWN_FILES.map(owned).into(), ..Bundle::default() };
        let set = &self.files;
        bundle.files.push((set.own.clone(), self.text.clone()));
        for (name, file) in &set.others {
            match &file.payload {
                // The kernel would take the CR of a CRLF for a part of the interpreter's name.
                Payload::Memory(bytes) if self.language.is_code(name.as_ref()) && str::from_utf8(bytes).is_ok() => {
                    bundle.files.push((name.clone(), file.text()));
                }
                payload => bundle.verbatim.push((name.clone(), payload.clone())),
            }
        }
        bundle.user_file = ".judge/".into();
        bundle.entry =
            if set.own == "build" || set.others.contains_key("build") { "run".into() } else { set.main.clone() };
        bundle
    }
}
