//! Reads one student's entries into memory, through any zips among them, within fixed limits.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;

use super::entries::{Container, Kind};
use super::layout::attempt_number;
use super::{HandInFile, Naming, Receipt, is_zip};
use crate::course::decorations::undecorated;
use crate::language::{MAX_DATA, MAX_SOURCE_SIZE, Source};
use crate::text::editors::ADDED_ENDING;
use crate::text::files::has_extension;

/// What the zips of one hand-in may unpack to.
const MAX_UNPACKED: ByteSize = ByteSize::mib(100);
const MAX_TEXT: ByteSize = ByteSize::mib(16);
const MAX_FILES: usize = 5_000;
const MAX_NESTING: usize = 3;

/// Reports and recordings, which are large and which no program reads.
const NO_DATA: [&str; 7] = ["pdf", "doc", "docx", "odt", "pptx", "mp4", "mov"];

/// One entry, as its student sees it.
pub struct Piece<'a> {
    pub name: String,
    pub path: PathBuf,
    pub kind: &'a Kind,
    pub receipt: Receipt,
}

pub struct Unpacker<'a> {
    naming: Naming<'a>,
    pub files: Vec<HandInFile>,
    /// Bytes of source text in `files`.
    pub text: u64,
    unpacked: u64,
    count: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(naming: Naming<'a>) -> Self {
        Self { naming, files: Vec::new(), text: 0, unpacked: 0, count: 0 }
    }

    /// Fails with the reason to refuse the whole hand-in.
    pub fn add(&mut self, container: &mut Container, piece: Piece<'_>, nesting: usize) -> Result<(), String> {
        let Piece { name, path, kind, receipt } = piece;
        let (place, size) = match kind {
            Kind::File { place, size } => (*place, *size),
            Kind::Folder | Kind::Repository => return Ok(()),
            Kind::Unfit(cause) => return Err(format!("{} {cause}", path.display())),
        };
        self.count += 1;
        if self.count > MAX_FILES {
            return Err(format!("it holds more than {MAX_FILES} files"));
        }
        self.count_unpacked(size)?;
        let unreadable = |cause| format!("{} cannot be read: {cause}", path.display());
        if is_zip(&name) {
            if nesting == MAX_NESTING {
                return Err(format!("{} is a zip within {MAX_NESTING} others", path.display()));
            }
            let bytes = container.read(place, MAX_UNPACKED.as_u64() + 1).map_err(unreadable)?;
            self.count_unpacked((bytes.len() as u64).saturating_sub(size))?;
            let (mut inner, entries) = Container::of_bytes(bytes, self.naming).map_err(unreadable)?;
            return entries.iter().try_for_each(|entry| {
                let within = entry.parts.join("/");
                let name =
                    format!("{}/{within}", &name[..name.len() - ".zip".len()]).trim_start_matches('/').to_owned();
                let path = below(&path, &within);
                self.add(&mut inner, Piece { name, path, kind: &entry.kind, receipt }, nesting + 1)
            });
        }
        // A decoration may stand after the extension, as in `sum.py (1).txt`.
        let languages = &self.naming.catalogue.workspace.languages;
        let language_of = |name: &str| languages.iter().find(|language| language.is_code(name.as_ref()));
        let (folder, own) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let mut forms = undecorated(own.strip_suffix(ADDED_ENDING).unwrap_or(own));
        let as_code = forms.find(|form| form.contains('.') && language_of(form).is_some());
        let receipt =
            Receipt { number: receipt.number.or_else(|| folder.split('/').find_map(attempt_number)), ..receipt };
        let name = format!("{folder}{}", as_code.unwrap_or(own));
        let (mut text, mut data) = (None, None::<Arc<[u8]>>);
        if let Some(language) = language_of(&name) {
            // Enough to show that a source is too large, even in UTF-16.
            let bytes = container.read(place, 4 * MAX_SOURCE_SIZE.as_u64() + 8).map_err(unreadable)?;
            self.text += bytes.len() as u64;
            if self.text > MAX_TEXT.as_u64() {
                return Err(format!("it holds more than {MAX_TEXT} of source code"));
            }
            text = Some(Source::new(&path, language, &bytes).text.into());
        } else if size <= MAX_DATA.as_u64() && !has_extension(&name, &NO_DATA) {
            // A document that cannot be read is no reason to refuse the code beside it.
            data = container.read(place, MAX_DATA.as_u64()).ok().map(Into::into);
            self.count_unpacked(data.as_ref().map_or(0, |bytes| bytes.len() as u64).saturating_sub(size))?;
        }
        self.files.push(HandInFile { name, path, text, data, receipt });
        Ok(())
    }

    /// Forgets the contents of the files that no build can need, and gives the size of the rest.
    pub fn drop_unused_data(&mut self) -> u64 {
        let languages = &self.naming.catalogue.workspace.languages;
        let own_name = |file: &HandInFile| file.name.rsplit('/').next().unwrap_or_default().to_owned();
        let is_build_file = |file: &HandInFile| {
            undecorated(&own_name(file))
                .any(|name| languages.iter().any(|language| language.build_files().contains(&name)))
        };
        if !self.files.iter().any(is_build_file) {
            let texts: Vec<Arc<str>> = self.files.iter().filter_map(|file| file.text.clone()).collect();
            let quoted: HashSet<&str> = texts.iter().flat_map(|text| text.split(['"', '\'', '/', '<', '>'])).collect();
            for file in &mut self.files {
                let name = own_name(file);
                let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
                let is_named = undecorated(stem).any(|stem| quoted.contains(&*format!("{stem}{extension}")));
                let is_folder_named = file.name.rsplit('/').nth(1).is_some_and(|folder| quoted.contains(folder));
                file.data.take_if(|_| !is_named && !is_folder_named);
            }
        }
        self.files.iter().flat_map(|file| &file.data).map(|data| data.len() as u64).sum()
    }

    fn count_unpacked(&mut self, size: u64) -> Result<(), String> {
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > MAX_UNPACKED.as_u64() {
            Err(format!("it unpacks to more than {MAX_UNPACKED}"))
        } else {
            Ok(())
        }
    }
}

/// Unlike `join`, it keeps `holder` in front of an absolute path.
pub fn below(holder: &Path, within: &str) -> PathBuf {
    holder.join(within.trim_start_matches('/'))
}
