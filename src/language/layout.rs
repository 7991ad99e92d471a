//! What the languages share in laying out a build.

use super::adapter::{Bundle, Support};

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
