//! A build's folder, and what the languages share in laying one out.

use super::Payload;

/// The contents of a build's folder.
#[derive(Clone, Debug, Default)]
pub struct Bundle {
    /// The folder of the build in which the compiler runs, and which `{build}` stands for. All other paths here are
    /// from it, and lead above it where the program's imports do.
    pub folder: String,
    /// Each file's relative path and text.
    pub files: Vec<(String, String)>,
    /// More files, which are not text or must not be changed.
    pub verbatim: Vec<(String, Payload)>,
    /// The file that holds the user's code at its own line numbers. Messages show the user's path in its place.
    pub user_file: String,
    /// That file's text with workarounds for what the compiler lacks. It is built only if the author's text fails.
    pub rewritten: Option<String>,
    /// That file has its author's own name, and not a stand-in.
    pub keeps_name: bool,
    /// What `{sources}` stands for in the language's commands.
    pub sources: Vec<String>,
    /// Files that each need a run of the compile command to themselves, since it checks just one.
    pub checked_apart: Vec<String>,
    /// What `{entry}` stands for: the file or class that starts the program.
    pub entry: String,
    /// Words added to the end of the compile command.
    pub extra_flags: Vec<String>,
    pub support: Option<Support>,
}

/// Something built once and shared by many builds, such as the compiled harness. It holds no user's code.
///
/// The folder that it leaves is `{support}`, read-only, in the commands of the build and of its runs.
#[derive(Clone, Debug)]
pub struct Support {
    pub files: Vec<(String, String)>,
    /// One of the language's tools, if not its compiler.
    pub compiler: Option<&'static str>,
    /// Arguments for the compiler. They may use `{flags}`.
    pub arguments: Vec<String>,
    /// Whether the built program needs the folder too.
    pub needed_to_run: bool,
}

/// A file of a harness: its name and its text.
type HarnessFile<'a> = (&'a str, &'a str);

pub(super) fn owned((name, text): HarnessFile<'_>) -> (String, String) {
    (name.into(), text.into())
}

impl Bundle {
    /// The user's file, built alone.
    pub(super) fn program(user_file: &str, text: &str) -> Self {
        Self {
            files: vec![(user_file.into(), text.into())],
            user_file: user_file.into(),
            sources: vec![user_file.into()],
            entry: "program".into(),
            ..Self::default()
        }
    }

    /// The same bundle with the user's file [rewritten](Self::rewritten), if there is anything to work around.
    pub fn with_workarounds(&self) -> Option<Self> {
        let (text, mut bundle) = (self.rewritten.clone()?, self.clone());
        bundle.files.iter_mut().find(|(name, _)| *name == self.user_file)?.1 = text;
        Some(bundle)
    }

    /// The user's file, which is itself what is run.
    pub(super) fn as_written(extension: &str, text: &str) -> Self {
        let name = format!("submission.{extension}");
        Self { entry: name.clone(), ..Self::program(&name, text) }
    }

    /// Builds a generated file in place of the user's, which it includes along with `headers`.
    pub(super) fn start_from(&mut self, main_file: &str, text: String, headers: &[HarnessFile<'_>]) {
        self.files.push((main_file.into(), text));
        self.files.extend(headers.iter().copied().map(owned));
        self.sources = vec![main_file.into()];
    }
}

impl Support {
    /// Something that only the compiler and the linker read.
    pub(super) fn for_builds(files: &[HarnessFile<'_>], arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(|&word| word.into()).collect();
        Self { files: files.iter().copied().map(owned).collect(), compiler: None, arguments, needed_to_run: false }
    }
}
