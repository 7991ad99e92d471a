//! The plan for a solution that is a module of a Cargo project. rustc builds it, and cargo only its dependencies.

use std::sync::Arc;

use super::linked::Linked;
use super::plan::{Alternative, Compile, CrateList, Files, Library, Missed, Plan, Role, Step};
use crate::language::Language;
use crate::language::adapter::Bundle;
use crate::language::rust::USER_FILE;
use crate::workspace::CargoBuild;
use crate::workspace::cargo::{self, Crate};

pub(super) fn plan(build: CargoBuild, language: &Arc<Language>, missed: &Missed) -> Plan {
    let CargoBuild { member, harness, alternatives, foreign_node } = build;
    let member = Arc::new(member);
    let alternative = |(place, modules): (usize, cargo::Alternative)| {
        let script = modules.needs_build_script.then(|| Library::BuildScript(member.package.clone()));
        let names = missed.add_crates_to(member.dependencies().among(&modules.crate_names), place);
        Alternative {
            // The later ones leave out shared code that may be broken.
            role: if place == 0 { Role::Plain } else { Role::Workaround },
            libraries: script.into_iter().chain([Library::Crates(CrateList::Of(member.clone()), names)]).collect(),
            foreign_node: foreign_node.clone(),
            ..compiled(modules, &harness, language)
        }
    };
    Plan::Try(alternatives.into_iter().enumerate().map(alternative).collect())
}

/// The package's library, if the program uses it, and then the program.
fn compiled(modules: cargo::Alternative, harness: &Bundle, language: &Arc<Language>) -> Alternative {
    let origins = modules.crates().flat_map(|one| one.origins.clone()).collect();
    let cargo::Alternative { program, library, flags, environment, .. } = modules;
    let bundle = Bundle {
        files: program.files.into_iter().chain(harness.files.clone()).collect(),
        verbatim: program.data.into_iter().collect(),
        user_file: USER_FILE.into(),
        sources: program.arguments,
        entry: "program".into(),
        ..harness.clone()
    };
    let (mut steps, mut main) = (Vec::new(), Compile::program(language, &bundle));
    if let Some((name, Crate { arguments, files, data, .. })) = library {
        let compiler = language.compile.first().cloned().into_iter();
        let kind = ["{flags}".into(), "--crate-type=rlib".into(), format!("--crate-name={name}")];
        steps.push(Step::Compile(Compile {
            command: compiler.chain(kind).chain(arguments).chain(bundle.extra_flags.clone()).collect(),
            sources: Vec::new(),
            files: Files::Own(files.into_iter().collect(), data.into_iter().collect()),
            leaves: Some("{part}"),
        }));
        main.command.push(format!("--extern={name}={{part}}/lib{name}.rlib"));
    }
    steps.push(Step::Compile(main));
    let given = Linked { flags, environment, origins, ..Linked::default() };
    Alternative { given, ..Alternative::new(language, bundle, steps) }
}
