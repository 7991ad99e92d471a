//! A live progress bar on stderr, drawn only when that is a terminal.

use std::io;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Report, visible};
use crate::event::Event;

/// Passes every event on to another report, and takes the bar away while that one writes.
pub struct Progress<R> {
    report: R,
    bar: Option<ProgressBar>,
}

impl<R: Report> Progress<R> {
    pub fn new(report: R) -> Self {
        Self { report, bar: None }
    }
}

impl<R: Report> Report for Progress<R> {
    fn field(&mut self, name: &str, value: &serde_json::Value) {
        self.report.field(name, value);
    }

    fn event(&mut self, event: &Event) -> io::Result<()> {
        match (event, &self.bar) {
            (Event::Started { cases, .. }, _) => {
                self.report.event(event)?;
                self.bar = start(*cases);
                return Ok(());
            }
            (Event::Building { path }, Some(bar)) => bar.set_message(visible(&path.to_string_lossy())),
            (Event::Advanced { cases }, Some(bar)) => bar.inc(*cases as u64),
            (Event::Finished { .. }, Some(bar)) => bar.finish_and_clear(),
            (_, Some(bar)) => return bar.suspend(|| self.report.event(event)),
            (_, None) => {}
        }
        self.report.event(event)
    }
}

fn start(cases: usize) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template("[{bar:24}] {pos}/{len} cases, {elapsed}  {wide_msg}").ok()?;
    let bar = Some(ProgressBar::new(cases as u64)).filter(|bar| !bar.is_hidden())?;
    bar.set_style(style.progress_chars("=> "));
    // The clock keeps going through a long build.
    bar.enable_steady_tick(Duration::from_millis(200));
    Some(bar.with_finish(ProgressFinish::AndClear))
}
