//! The table of `judge list`.

use serde::Serialize;

use super::page::{BAD, FAINT, GOOD, WARNING, paint};
use super::terminal::{columns, keep_start, padded, visible};
use super::words::counted;
use crate::workspace::solved::{Progress, Stage};

/// A longer id or title does not widen its column.
const WIDEST: usize = 40;

#[derive(Serialize)]
pub struct Row {
    pub id: String,
    pub title: String,
    #[serde(flatten)]
    pub progress: Progress,
}

pub fn human(rows: &[Row]) -> String {
    let width =
        |text: fn(&Row) -> &String| rows.iter().map(|row| columns(&visible(text(row)))).max().unwrap_or(0).min(WIDEST);
    let (id_width, title_width) = (width(|row| &row.id), width(|row| &row.title));
    let mut table = String::new();
    for Row { id, title, progress } in rows {
        let (style, word) = match progress.stage {
            Stage::Untried => (FAINT, "-"),
            Stage::Tried => (BAD, "tried"),
            Stage::Edited => (WARNING, "edited"),
            Stage::Samples => (WARNING, "samples"),
            Stage::Solved => (GOOD, "solved"),
        };
        let line = format!(
            "{}  {}  {}  {}",
            paint(style, format_args!("{word:7}")),
            padded(&visible(id), id_width),
            padded(&keep_start(&visible(title), WIDEST), title_width),
            visible(&progress.languages.iter().cloned().collect::<Vec<_>>().join(", ")),
        );
        table.extend([line.trim_end(), "\n"]);
    }
    let solved = rows.iter().filter(|row| row.progress.stage == Stage::Solved).count();
    format!("{table}\n{solved} of {} solved, as last judged.\n", counted(rows.len(), "problem"))
}
