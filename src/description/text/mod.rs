//! Between an [`Input`] and the text of its `.in` file.

mod json;
mod layout;
mod lines;
mod tree;

pub(super) use layout::Layout;

use super::{Description, Format, Input, InvalidInput};

impl Description {
    /// Reads a case and validates it.
    pub fn read(&self, text: &[u8]) -> Result<Input, InvalidInput> {
        let input = self.parse(text)?;
        self.validate(&input).map(|()| input)
    }

    /// Reads a case, whether or not it keeps the bounds.
    pub fn parse(&self, text: &[u8]) -> Result<Input, InvalidInput> {
        let (text, ..) = encoding_rs::UTF_8.decode(text);
        match &self.format {
            Format::Json(signature) => json::parse(self, signature, &text),
            Format::Lines(layout) => lines::parse(self, layout, &text),
        }
        .map_err(InvalidInput)
    }

    /// The text of the case. For a function problem it is also what a harness takes.
    pub fn render(&self, input: &Input) -> String {
        match &self.format {
            Format::Json(_) => json::render(self, input),
            Format::Lines(layout) => lines::render(self, layout, input),
        }
    }
}
