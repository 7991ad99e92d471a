//! Gives each problem the overlay of the assignment that sets it. Nothing else of an assignment file is read here.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use super::repository::is_passed_over;
use super::{Catalogue, WORKSPACE_FILE, WorkspaceError, assignment_files};
use crate::language::{Overlay, OverlayFiles, decode, escaped};
use crate::problem::{Problem, is_problem};
use crate::text::editors::with_slashes;
use crate::text::files::read_up_to;
use crate::text::settings::SettingsFile;

/// An overlay goes into every build, which has limits of its own.
const MAX_FILES: usize = 500;
const MAX_SIZE: ByteSize = ByteSize::mib(8);

const KEYS: [&str; 2] = ["problems", "overlay"];

/// What a catalogue has read so far.
#[derive(Default)]
pub(super) struct Overlays {
    assignments: OnceCell<Vec<Assigned>>,
    folders: RefCell<HashMap<PathBuf, Arc<OverlayFiles>>>,
}

/// What one assignment file says of overlays.
struct Assigned {
    file: PathBuf,
    /// None means all.
    problems: Vec<String>,
    /// The folder, or why that cannot be told.
    overlay: Result<Option<PathBuf>, String>,
}

impl Assigned {
    /// Each of the two keys is read by itself, so that a mistake in another, such as an impossible date, does no harm.
    fn read(file: &Path) -> Self {
        let text = match SettingsFile::read(file) {
            Ok(settings) => settings.text().to_owned(),
            Err(cause) => return Self { file: file.into(), problems: Vec::new(), overlay: Err(cause.to_string()) },
        };
        let whole = text.parse::<toml::Table>().ok();
        let [problems, overlay] = KEYS
            .map(|key| whole.as_ref().map_or_else(|| value_of(key, &text), |table| table.get(key).cloned().map(Some)));
        let problems = problems.map(|value| value?.try_into::<Vec<String>>().ok());
        let unfit = |key: &str, form: &str| Err(format!("{}: cannot read `{key}`; write it as {form}", file.display()));
        let overlay = match (overlay.map(|value| value?.try_into::<PathBuf>().ok()), &problems) {
            (None, _) => Ok(None),
            (Some(None), _) => unfit("overlay", "a folder's path in quotes"),
            (_, Some(None)) => unfit("problems", "a list of ids in quotes"),
            (Some(Some(path)), _) => Ok(Some(file.parent().unwrap_or(Path::new("")).join(with_slashes(&path)))),
        };
        Self { file: file.into(), problems: problems.flatten().unwrap_or_default(), overlay }
    }

    fn sets(&self, problem: &Problem, catalogue: &Catalogue<'_>) -> bool {
        let is_it = |name: &String| {
            let folder = catalogue.folder_meant_by(name).unwrap_or(name.as_ref());
            folder.ends_with(&problem.id)
                || folder
                    .canonicalize()
                    .is_ok_and(|named| problem.folder.canonicalize().is_ok_and(|own| own.starts_with(named)))
        };
        // One that names neither problems nor an overlay is not filled in yet, and contradicts nothing.
        if self.problems.is_empty() { self.overlay != Ok(None) } else { self.problems.iter().any(is_it) }
    }
}

/// In a text that is no valid TOML as a whole: `None` if the key is absent, and `Some(None)` if its value is unfit.
fn value_of(key: &str, text: &str) -> Option<Option<toml::Value>> {
    let mut lines = text
        .lines()
        .take_while(|line| !line.starts_with('['))
        .skip_while(|line| line.split_once('=').is_none_or(|(name, _)| name.trim().trim_matches(['"', '\'']) != key));
    let mut statement = lines.next()?.to_owned();
    loop {
        if let Ok(mut table) = statement.parse::<toml::Table>() {
            return Some(table.remove(key));
        }
        let Some(line) = lines.next() else { return Some(None) };
        statement += &format!("\n{line}");
    }
}

impl Catalogue<'_> {
    /// The problem under the overlay that the workspace's assignments give it. If the `chosen` one sets it, that decides.
    pub fn as_assigned(&self, problem: &Arc<Problem>, chosen: Option<&Path>) -> Result<Arc<Problem>, WorkspaceError> {
        let chosen = chosen.map(Assigned::read).filter(|chosen| chosen.sets(problem, self));
        let assignments = chosen.as_ref().map_or_else(|| self.assignments(), std::slice::from_ref);
        let mut first: Option<(&Path, Arc<Problem>)> = None;
        for Assigned { file, overlay, .. } in assignments.iter().filter(|one| one.sets(problem, self)) {
            let laid = match overlay.clone().map_err(WorkspaceError::Usage)? {
                Some(folder) => self.under_overlay(problem, &folder)?,
                None => problem.clone(),
            };
            let (other, theirs) = first.get_or_insert((file, laid.clone()));
            if theirs.overlay.files != laid.overlay.files {
                let (other, file, id) = (other.display(), file.display(), &problem.id);
                return Err(WorkspaceError::Usage(format!(
                    "{other} sets `{id}`, and {file} does with a different overlay; choose one with --assignment, or \
                     copy the problem"
                )));
            }
        }
        Ok(first.map_or_else(|| problem.clone(), |(_, laid)| laid))
    }

    /// The problem under the overlay in `folder`. A folder there that is named after a problem is for that one alone.
    pub fn under_overlay(&self, problem: &Arc<Problem>, folder: &Path) -> Result<Arc<Problem>, WorkspaceError> {
        let (all, mut files) = (self.read_overlay(folder)?, OverlayFiles::new());
        let listed = |name: &str| {
            let mut names = self.assignments().iter().flat_map(|one| &one.problems);
            names.any(|listed| Path::new(listed).ends_with(name))
        };
        let owner = |name: &str| match self.folder_meant_by(name).and_then(Path::file_name) {
            Some(id) if name != problem.id => Some(id.to_string_lossy().into_owned()),
            _ => (name == problem.id || listed(name)).then(|| name.to_owned()),
        };
        for (name, text) in all.iter() {
            match name.split_once('/').and_then(|(first, rest)| Some((owner(first)?, rest))) {
                Some((id, rest)) if id == problem.id => _ = files.insert(rest.to_owned(), text.clone()),
                Some(_) => {}
                None => _ = files.entry(name.clone()).or_insert_with(|| text.clone()),
            }
        }
        let overlay = Arc::new(Overlay::new(files, Some(folder.to_owned()), &self.workspace.languages));
        Ok(Arc::new(Problem { overlay, ..Problem::clone(problem) }))
    }

    /// The real paths of the folders that the workspace's assignments name as overlays.
    pub fn overlay_folders(&self) -> Vec<PathBuf> {
        let chosen = self.workspace.assignment.as_deref().map(Assigned::read);
        let folders = self.assignments().iter().chain(&chosen).filter_map(|one| one.overlay.as_ref().ok()?.as_ref());
        // One that holds the workspace is a mistake, which is reported when a problem needs it.
        folders
            .filter_map(|folder| folder.canonicalize().ok())
            .filter(|real| !self.workspace.root.starts_with(real))
            .collect()
    }

    fn assignments(&self) -> &[Assigned] {
        self.overlays.assignments.get_or_init(|| {
            let files = self.workspace.marked.then(|| assignment_files::find(&self.workspace.root, &[], &mut |_| {}));
            files.into_iter().flatten().flatten().map(|file| Assigned::read(&file)).collect()
        })
    }

    fn read_overlay(&self, folder: &Path) -> Result<Arc<OverlayFiles>, WorkspaceError> {
        if let Some(known) = self.overlays.folders.borrow().get(folder) {
            return Ok(known.clone());
        }
        let unfit = |path: &Path, why: String| {
            WorkspaceError::Usage(format!("cannot use {} as an overlay: {why}", path.display()))
        };
        if !folder.is_dir() {
            return Err(unfit(folder, "there is no such folder; check the path".into()));
        }
        let (mut files, mut left) = (OverlayFiles::new(), MAX_SIZE);
        for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| !is_passed_over(entry)) {
            let entry = entry.map_err(|cause| unfit(folder, cause.to_string()))?;
            let path = entry.path();
            if self.is_private(path) {
                let why = format!("students would get {}; give the overlay a folder of its own", path.display());
                return Err(unfit(folder, why));
            } else if !path.is_file() || entry.file_name().as_encoded_bytes().ends_with(b"~") {
                continue;
            }
            let bytes = read_up_to(path, left).map_err(|cause| unfit(path, cause.to_string()))?;
            let too_large = || format!("it holds more than {MAX_FILES} files or {MAX_SIZE}; make a library of it");
            let bytes = bytes.filter(|_| files.len() < MAX_FILES).ok_or_else(|| unfit(folder, too_large()))?;
            left -= ByteSize(bytes.len() as u64);
            let is_code = self.workspace.languages.iter().any(|language| language.is_code(path));
            let name = entry.relative_path().to_string_lossy().into_owned();
            files.insert(name, if is_code { decode(&bytes) } else { escaped(&bytes) });
        }
        Ok(self.overlays.folders.borrow_mut().entry(folder.to_owned()).or_insert(Arc::new(files)).clone())
    }

    /// Whether a path is a problem, the workspace's own submissions, or its settings or an assignment's.
    fn is_private(&self, path: &Path) -> bool {
        let is_at = |other: &Path| {
            other.file_name() == path.file_name() && other.canonicalize().ok() == path.canonicalize().ok()
        };
        path.ends_with(WORKSPACE_FILE)
            || is_problem(path)
            || is_at(&self.workspace.submissions)
            || self.assignments().iter().map(|one| &one.file).chain(&self.workspace.assignment).any(|file| is_at(file))
    }
}
