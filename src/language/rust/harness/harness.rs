//! Runs the cases on stdin, and writes a line of JSON for each to descriptor 3.
//!
//! This is a crate of its own, built once, so a submission's build pays only for the types that it uses.

mod codecs;
mod nodes;
mod shapes;

use std::io::{Read as _, Write as _};

pub use codecs::{Array, Bool, Char, Decode, Double, Encode, Integer, Text};
pub use nodes::{Link, List, ListNode, Tree, TreeNode};
pub use shapes::{close_cycle, find, join, remember, Graph, Linked, Nary, Random, SharedList};

/// The input that is left, and the result so far. The judge has checked the input, so nothing here does.
pub struct Wire {
    input: &'static [u8],
    /// In a class's case, the names of the calls that are still to come.
    calls: std::str::Split<'static, &'static str>,
    result: Vec<u8>,
}

pub fn serve(case: fn(&mut Wire)) {
    serve_to(std::fs::File::options().append(true).open("/proc/self/fd/3").expect("descriptor 3 is open"), case);
}

/// Runs `case` until the input ends.
fn serve_to(mut results: std::fs::File, case: fn(&mut Wire)) {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).expect("stdin holds the cases");
    let mut wire = Wire { input: input.leak(), calls: "".split(""), result: Vec::new() };
    while wire.peek().is_some() {
        case(&mut wire);
        wire.put("\n");
        // A submission's own prints are no reason to fail it.
        let _ = std::io::stdout().flush();
        results.write_all(&wire.result).expect("the judge reads the results");
        wire.result.clear();
    }
}

impl Wire {
    /// Starts a class's case. The constructor's arguments are read next.
    pub fn begin_calls(&mut self) {
        self.peek();
        let line = self.take_while(|byte| byte != b'\n');
        self.calls = line["[\"".len()..line.len() - "\"]".len()].split("\",\"");
        self.calls.next();
        self.skip("\n[[".len());
        self.put("[null");
    }

    /// Moves to the next call's arguments and gives its name, or ends the case's result.
    pub fn next_call(&mut self) -> Option<&'static str> {
        let name = self.calls.next();
        if name.is_some() {
            self.enter();
        }
        self.put(if name.is_some() { "," } else { "]" });
        name
    }

    pub fn read<Codec: Decode<T>, T>(&mut self) -> T {
        Codec::decode(self)
    }

    pub fn write<Codec: Encode<T>, T>(&mut self, value: T) {
        Codec::encode(self, value);
    }

    pub fn put(&mut self, json: &str) {
        self.result.extend_from_slice(json.as_bytes());
    }

    #[inline]
    fn skip(&mut self, bytes: usize) {
        self.input = &self.input[bytes..];
    }

    /// Moves to the start of the next value, and gives its first byte.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        while let [b',' | b']' | b'\n', rest @ ..] = self.input {
            self.input = rest;
        }
        self.input.first().copied()
    }

    fn enter(&mut self) {
        self.peek();
        self.skip(1);
    }

    /// Whether the array that was entered has another item. If not, leaves it.
    #[inline]
    fn has_item(&mut self) -> bool {
        let ended = self.input[0] == b']';
        self.skip(usize::from(ended));
        !ended
    }

    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'static str {
        let (taken, rest) = self.input.split_at(self.input.iter().take_while(|&&byte| keep(byte)).count());
        self.input = rest;
        std::str::from_utf8(taken).expect("the input is UTF-8")
    }

    /// A number, `true`, `false` or `null`.
    fn word(&mut self) -> &'static str {
        self.peek();
        self.take_while(|byte| !matches!(byte, b',' | b']' | b'\n'))
    }

    fn integer(&mut self) -> i64 {
        let negative = self.peek() == Some(b'-');
        let mut input = &self.input[usize::from(negative)..];
        let mut magnitude = 0_i64;
        while let [digit @ b'0'..=b'9', rest @ ..] = input {
            magnitude = magnitude.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            input = rest;
        }
        self.input = input;
        if negative {
            magnitude.wrapping_neg()
        } else {
            magnitude
        }
    }

    fn text(&mut self) -> String {
        self.enter();
        let mut text = String::new();
        loop {
            text += self.take_while(|byte| byte != b'"' && byte != b'\\');
            let (character, length) = match self.input {
                [b'\\', b'b', ..] => (8, 2),
                [b'\\', b'f', ..] => (12, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b'r', ..] => (b'\r', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                // Only control characters come as \u escapes.
                [b'\\', b'u', _, _, high, low, ..] => (hex_digit(*high) * 16 + hex_digit(*low), 6),
                [b'\\', itself, ..] => (*itself, 2),
                _ => break,
            };
            text.push(char::from(character));
            self.skip(length);
        }
        self.skip(1);
        text
    }

    fn put_integer(&mut self, value: i128) {
        // Formatting 128 bits is slow, and few values need it.
        let _ = match i64::try_from(value) {
            Ok(narrow) => write!(self.result, "{narrow}"),
            Err(_) => write!(self.result, "{value}"),
        };
    }

    fn put_optional(&mut self, value: Option<i64>) {
        match value {
            Some(value) => self.put_integer(value.into()),
            None => self.put("null"),
        }
    }

    fn put_real(&mut self, value: f64) {
        self.put(&format!("{value:?}").replace("inf", "Infinity"));
    }

    fn put_text(&mut self, text: &str) {
        self.put("\"");
        for byte in text.bytes() {
            match byte {
                b'"' | b'\\' => self.result.extend([b'\\', byte]),
                0..=0x1f => self.put(&format!("\\u{byte:04x}")),
                _ => self.result.push(byte),
            }
        }
        self.put("\"");
    }

    fn put_array<T>(&mut self, items: impl IntoIterator<Item = T>, put_item: impl Fn(&mut Self, T)) {
        let mut separator = "";
        self.put("[");
        for item in items {
            self.put(separator);
            put_item(self, item);
            separator = ",";
        }
        self.put("]");
    }
}

fn hex_digit(digit: u8) -> u8 {
    char::from(digit).to_digit(16).expect("an escape has hexadecimal digits") as u8
}
