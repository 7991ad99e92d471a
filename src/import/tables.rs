//! Reads samples that stand side by side, in a table with a column of inputs and a column of outputs.

use scraper::ElementRef;

use super::document::{Line, lines_in};
use super::labels::{Heads, Label};

/// Each cell as a block under its column's label. `None` for any other table.
pub fn samples(table: ElementRef) -> Option<Vec<Line>> {
    let is = |element: &ElementRef, tags: &[&str]| tags.contains(&element.value().name());
    let rows = table.child_elements().flat_map(|section| section.child_elements()).filter(|row| is(row, &["tr"]));
    let (mut columns, mut lines) = (None, Vec::new());
    for row in rows {
        let cells: Vec<_> = row.child_elements().filter(|cell| is(cell, &["td", "th"])).collect();
        let heading = |cell: &ElementRef| Some(Label::of(&cell.text().collect::<String>())?.heads);
        let headings: Vec<Option<Heads>> = cells.iter().map(heading).collect();
        if headings.contains(&Some(Heads::Input)) && headings.contains(&Some(Heads::Output)) {
            columns = Some(headings);
        } else if columns.as_ref()?.len() == cells.len() {
            for (column, cell) in columns.as_ref()?.iter().zip(cells) {
                let label = match column {
                    Some(Heads::Input) => "Sample input",
                    Some(Heads::Output) => "Sample output",
                    _ => continue,
                };
                lines.push(Line { text: label.into(), ..Line::default() });
                lines.push(Line { block: Some(text_of(cell)), ..Line::default() });
            }
        }
    }
    Some(lines).filter(|lines| !lines.is_empty())
}

fn text_of(cell: ElementRef) -> String {
    let lines = lines_in(cell);
    let filled = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    lines.iter().find_map(|line| line.block.clone()).unwrap_or_else(|| filled.flat_map(|text| [text, "\n"]).collect())
}
