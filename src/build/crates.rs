//! Plans the jobs in which cargo, offline and in the sandbox, builds dependencies and runs build scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;

use super::builder::Builder;
use super::error::BuildError;
use super::linked::{Linked, executable, listed};
use crate::executor::job::{Caching, Job, Limits, Output};
use crate::language::toolchain::Toolchain;
use crate::language::{Language, Symptoms};
use crate::store::{Data, Folder, digest_of};
use crate::verdict::rule;
use crate::workspace::cargo::Package;
use crate::workspace::libraries::{Crates, Graph, Unavailable, cargo_beside};

/// Far above the limits of one submission's build, since one job compiles a whole tree of crates.
const LIMITS: Limits = Limits {
    cpu: Duration::from_mins(20),
    memory: ByteSize::gib(4),
    stack: ByteSize::mib(64),
    output: ByteSize::mib(16),
    scratch: ByteSize::gib(4),
};

const COMMAND: &str = "cargo build --release --offline --quiet --jobs=4 --message-format=json-render-diagnostics";
const LIBRARIES_FOLDER: &str = "target/release/deps/";
const SCRIPTS_FOLDER: &str = "target/release/build/";

/// A line of cargo's output: about a crate that it built, or a build script that it ran.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    manifest_path: String,
    filenames: Vec<String>,
    profile: Profile,
    out_dir: String,
    cfgs: Vec<String>,
    env: Vec<(String, String)>,
}

#[derive(Default, Deserialize)]
struct Profile {
    opt_level: String,
}

impl Builder<'_> {
    /// Links those of the crates that can be had, and says why if one cannot.
    ///
    /// Each is built by itself, and so just once, unless it has a crate in common with another. Those two must agree
    /// on its features and types, and so are built together.
    pub(super) fn link_crates(&self, language: &Language, crates: &Crates, names: &BTreeSet<String>) -> Linked {
        let (mut groups, mut absent) = (Vec::<(BTreeSet<String>, BTreeSet<String>)>::new(), None);
        for name in names {
            let mut group = BTreeSet::from([name.clone()]);
            let graph = self.graph(language, crates, &group).inspect_err(|cause| absent = Some(cause.clone()));
            let Ok(mut inside) = graph.map(|graph| graph.linked.clone()) else { continue };
            let overlapping: Vec<_> = groups.extract_if(.., |(_, theirs)| !theirs.is_disjoint(&inside)).collect();
            for (others, theirs) in overlapping {
                group.extend(others);
                inside.extend(theirs);
            }
            groups.push((group, inside));
        }
        let (mut all, mut files) = (Linked::default(), BTreeMap::new());
        for (group, _) in &groups {
            // Projects whose lock files differ may still have the same graph.
            let build = || {
                let graph = self.graph(language, crates, group)?;
                let built =
                    self.prepared.linked.get(&(&*graph, group), || self.build_crates(language, &graph, group))?;
                let origins = graph.local_folders().map(|(folder, home)| (format!("{folder}/"), crates.shown(home)));
                Ok(Linked { origins: origins.collect(), ..Linked::clone(&built) })
            };
            match self.prepared.linked.get(&crates.key(group), build) {
                Err(cause) => absent = Some(cause),
                Ok(linked) => {
                    files.extend(linked.folders.iter().flat_map(|(_, folder)| folder.0.iter().cloned()));
                    all.flags.extend_from_slice(&linked.flags);
                    all.origins.extend_from_slice(&linked.origins);
                }
            }
        }
        all.folders.extend((!files.is_empty()).then(|| ("{libraries}", Arc::new(Folder(files.into_iter().collect())))));
        Linked { absent, ..all }
    }

    fn graph(&self, language: &Language, crates: &Crates, names: &BTreeSet<String>) -> Result<Arc<Graph>, Unavailable> {
        self.prepared.graphs.get(&crates.key(names), || {
            let toolchain = self.toolchain(language).map_err(Unavailable::because)?;
            Graph::fetch(crates, names, executable(&toolchain, &language.compile)?, toolchain.identity, &self.store)
                .map_err(|cause| Unavailable(format!("cargo cannot fetch {}:\n{cause}", listed(names))))
        })
    }

    fn build_crates(
        &self,
        language: &Language,
        graph: &Graph,
        names: &BTreeSet<String>,
    ) -> Result<Linked, Unavailable> {
        let (messages, files) = self
            .cargo_build(language, graph.lay_out(&self.store)?, LIBRARIES_FOLDER)
            .map_err(|cause| Unavailable(format!("cargo cannot build {}:\n{cause}", listed(names))))?;
        // Two builds may each have a crate of one name for their macros, so each has a folder of its own.
        let own = &digest_of(names).to_hex()[..12];
        let place = |path: &str| {
            let name = path.rsplit_once(LIBRARIES_FOLDER)?.1;
            (name.ends_with(".rlib") || name.ends_with(".so")).then(|| format!("{own}/{name}"))
        };
        let mut linked = Linked { flags: vec![format!("-Ldependency={{libraries}}/{own}")], ..Linked::default() };
        for (name, folder) in &graph.direct {
            let builds = messages.iter().filter(|one| one.manifest_path.ends_with(&format!("{folder}/Cargo.toml")));
            let files = builds
                .flat_map(|one| one.filenames.iter().filter_map(|file| Some((&one.profile.opt_level, place(file)?))));
            // A crate that a macro uses too is built twice, and only the optimised one is for programs.
            linked.flags.extend(files.max().map(|(_, file)| format!("--extern={name}={{libraries}}/{file}")));
        }
        let kept = files.0.iter().filter_map(|(name, blob)| Some((place(name)?, *blob)));
        linked.folders.push(("{libraries}", Arc::new(Folder(kept.collect()))));
        Ok(linked)
    }

    /// What the package's own build script leaves for its code: files, `cfg` names and variables.
    pub(super) fn run_build_script(&self, language: &Language, package: &Package) -> Result<Arc<Linked>, Unavailable> {
        let Some(script) = &package.build_script else { return Ok(Arc::default()) };
        self.prepared.linked.get(&("script", script.as_os_str()), || {
            let graph = self.graph(language, &package.build_dependencies, &package.build_dependencies.all())?;
            let (messages, files) = self
                .cargo_build(language, graph.lay_out_script(&package.folder, script, &self.store)?, SCRIPTS_FOLDER)
                .map_err(|cause| {
                    Unavailable(format!("the build script {} fails:\n{cause}", package.shown(script).display()))
                })?;
            // It needs all the others, so it runs last.
            let ran = messages.into_iter().rfind(|message| !message.out_dir.is_empty()).unwrap_or_default();
            let out = format!("{SCRIPTS_FOLDER}{}/", ran.out_dir.rsplit(SCRIPTS_FOLDER).next().unwrap_or_default());
            let variables = ran.env.into_iter().map(|(name, value)| (name, value.replace(&ran.out_dir, "{generated}")));
            Ok(Linked {
                folders: vec![("{generated}", Arc::new(files.below(&out)))],
                flags: ran.cfgs.iter().map(|name| format!("--cfg={name}")).collect(),
                environment: variables.chain([("OUT_DIR".into(), "{generated}".into())]).collect(),
                ..Linked::default()
            })
        })
    }

    fn cargo_build(
        &self,
        language: &Language,
        files: Vec<(String, Data)>,
        keep: &str,
    ) -> Result<(Vec<Message>, Folder), BuildError> {
        let rust = self.toolchain(language)?;
        let cargo = cargo_beside(executable(&rust, &language.compile)?)?;
        let mut tools = rust.tools.clone();
        let mut tool = tools[&language.compile[0]].clone();
        tool.read.push(cargo.clone());
        tool.executable = cargo;
        tools.insert("cargo".into(), tool);
        let toolchain = Toolchain { identity: digest_of(&(rust.identity, "cargo")), tools, read: rust.read.clone() };
        let job = Job {
            // To cargo they are all local crates, whose lints it would enforce.
            environment: [("RUSTFLAGS".into(), "--cap-lints=allow".into())].into(),
            files,
            output: Output::Keep,
            keep: Some(keep.into()),
            ..Job::build(Arc::new(toolchain), COMMAND.split(' ').map(Into::into).collect(), LIMITS)
        };
        let mut outcome = self.outcome_of(&job)?;
        // A failure may be for want of a system library, which no key knows of, so a stored one is not believed.
        if outcome.cached && !outcome.ran_cleanly(&job) {
            outcome = self.outcome_of(&Job { caching: Caching::Refresh, ..job.clone() })?;
        }
        if !outcome.ran_cleanly(&job) {
            let limit = outcome.measurement.excess.map(|_| rule(&job, &outcome, &Symptoms::default()).message);
            let cause = format!("{}\n{}", limit.unwrap_or_default(), outcome.stderr);
            return Err(Unavailable::because(cause.trim()).into());
        }
        let output = self.store.read(&outcome.output())?;
        let messages = output.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        Ok((messages.collect(), outcome.files.unwrap_or_default()))
    }
}
