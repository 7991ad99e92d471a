//! A table as a course system or a spreadsheet saves it: any usual separator, and perhaps a title above the header.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use unicode_normalization::UnicodeNormalization;

use crate::text::names::letters;

const MAX_SIZE: ByteSize = ByteSize::mib(64);

/// The header is looked for among this many rows.
const TITLE_ROWS: usize = 30;

/// A tab comes first, so that a lone column of `Last, First` stays whole.
const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];

#[derive(Debug, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct SheetError {
    path: PathBuf,
    line: Option<u64>,
    message: String,
}

/// Each column that is wanted, with the headings that it goes by, as [`letters`] gives them.
pub type Headings<C> = [(C, &'static [&'static str])];

pub struct Row<'a, C> {
    path: &'a Path,
    line: u64,
    cells: Vec<(C, String)>,
}

impl<C: PartialEq> Row<'_, C> {
    /// Empty if the sheet has no such column.
    pub fn get(&self, column: C) -> &str {
        self.cells.iter().find(|(own, cell)| *own == column && !cell.is_empty()).map_or("", |(_, cell)| cell)
    }

    pub fn has(&self, column: C) -> bool {
        self.cells.iter().any(|(own, _)| *own == column)
    }

    pub fn error(&self, message: impl ToString) -> SheetError {
        SheetError { path: self.path.to_owned(), line: Some(self.line), message: message.to_string() }
    }
}

/// The rows below the header that are not empty. `example` is a header that would do.
pub fn read<'a, C: Copy + PartialEq>(
    path: &'a Path,
    headings: &Headings<C>,
    example: &str,
) -> Result<Vec<Row<'a, C>>, SheetError> {
    let error = |message: String| SheetError { path: path.to_owned(), line: None, message };
    let text = text_of(path).map_err(error)?;
    let columns_of = |record: &csv::StringRecord| -> Vec<Option<C>> {
        let column = |heading: String| headings.iter().find(|(_, names)| names.contains(&heading.as_str()));
        record.iter().map(|cell| column(letters(cell)).map(|(column, _)| *column)).collect()
    };
    let (mut most, mut found) = (0, None);
    for separator in SEPARATORS {
        for (index, record) in records(&text, separator).take(TITLE_ROWS).enumerate() {
            let columns = columns_of(&record);
            let known = columns.iter().flatten().count();
            if known > most {
                (most, found) = (known, Some((separator, index, columns)));
            }
        }
    }
    let (separator, header, columns) =
        found.ok_or_else(|| error(format!("no row names the columns; start it with a header such as `{example}`")))?;
    let mut rows = Vec::new();
    for record in records(&text, separator).skip(header + 1) {
        let cells = columns.iter().zip(record.iter().chain(std::iter::repeat("")));
        let cells = cells.filter_map(|(column, cell)| Some(((*column)?, tidy(cell)))).collect();
        let row = Row { path, line: record.position().map_or(0, csv::Position::line), cells };
        if record.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty()) {
            let separator = char::from(separator);
            return Err(row.error(format!(
                "this row has more cells than the header; put quotes around a cell that holds `{separator}`"
            )));
        }
        if row.cells.iter().any(|(_, cell)| !letters(cell).is_empty()) && columns_of(&record) != columns {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Pasted text brings no-break spaces, and accents apart from their letters.
fn tidy(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

fn text_of(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SIZE.as_u64() + 1).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read it: {cause}"))?;
    if bytes.len() as u64 > MAX_SIZE.as_u64() {
        return Err(format!(
            "it is larger than {MAX_SIZE}, the limit for a sheet; remove the columns that are not needed"
        ));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err("it is not text in UTF-8; save it from the spreadsheet as \"CSV UTF-8\"".into()),
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Reading valid text from memory, with rows of any length, cannot fail.
    reader.into_records().flatten()
}
