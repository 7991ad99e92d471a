//! A scatter plot in text, with both axes logarithmic, so that a power shows as a straight line.

use anstyle::Style;

use super::page::{FAINT, paint};

const ROWS: usize = 11;
const LABEL: usize = 10;

/// Stands where the marks of several series meet.
const SHARED: char = '*';

pub struct Marks {
    pub symbol: char,
    pub style: Style,
    pub points: Vec<(f64, f64)>,
}

struct Axis {
    low: f64,
    high: f64,
    cells: usize,
}

impl Axis {
    /// It spans a factor of 2 at least, so that noise does not fill it.
    fn over(values: impl Iterator<Item = f64> + Clone, cells: usize) -> Option<Self> {
        let values = values.filter(|value| *value > 0.0);
        let low = values.clone().reduce(f64::min)?;
        Some(Self { low, high: values.fold(low * 2.0, f64::max), cells })
    }

    fn cell(&self, value: f64) -> usize {
        ((value.max(self.low) / self.low).log(self.high / self.low) * (self.cells - 1) as f64).round() as usize
    }

    fn value(&self, cell: usize) -> f64 {
        self.low * (self.high / self.low).powf(cell as f64 / (self.cells - 1) as f64)
    }
}

/// Empty if there are no points. `label` spells a value of the vertical axis.
pub fn plot(series: &[Marks], width: usize, label: fn(f64) -> String) -> String {
    let points = series.iter().flat_map(|marks| &marks.points);
    let across = Axis::over(points.clone().map(|point| point.0), width.clamp(40, 80) - LABEL - 3);
    let Some((across, up)) = across.zip(Axis::over(points.map(|point| point.1), ROWS)) else { return String::new() };
    let mut grid = vec![vec![(' ', Style::new()); across.cells]; ROWS];
    for Marks { symbol, style, points } in series {
        for (x, y) in points {
            let cell = &mut grid[up.cell(*y)][across.cell(*x)];
            *cell = if [' ', *symbol].contains(&cell.0) { (*symbol, *style) } else { (SHARED, Style::new()) };
        }
    }
    let mut text = String::new();
    for (row, cells) in grid.iter().enumerate().rev() {
        let value = if row % 5 == 0 { label(up.value(row)) } else { String::new() };
        let marks: String = cells.iter().map(|(symbol, style)| paint(*style, symbol)).collect();
        text += &format!("{}{}\n", paint(FAINT, format_args!("{value:>LABEL$} |")), marks.trim_end());
    }
    let (least, most) = (format!("n = {:.0}", across.low), format!("{:.0}", across.high));
    let (line, room) = ("-".repeat(across.cells), across.cells.saturating_sub(least.len()));
    text + &paint(FAINT, format_args!("{:LABEL$} +{line}\n{:LABEL$}  {least}{most:>room$}", "", "")) + "\n"
}
