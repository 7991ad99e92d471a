//! The cases of stdin/stdout problems: words on lines, as the layout places them.

use super::json::put;
use super::layout::{Item, Layout};
use crate::description::expression::Scope;
use crate::description::field::Field;
use crate::description::signature::Type;
use crate::description::value::{Record, Value};
use crate::description::{Description, Input};
use crate::text::excerpt::shorten;

pub(super) fn render(description: &Description, layout: &Layout, input: &Input) -> String {
    let mut out = String::new();
    if description.repeats.is_some() {
        put(&mut out, format_args!("{}\n", input.records.len()));
    }
    for record in &input.records {
        for line in &layout.lines {
            let start = out.len();
            for item in line {
                out.extend((out.len() > start).then_some(' '));
                write(&mut out, item, &description.forms[0].fields[item.field].ty, &record.values[item.field]);
            }
            out.extend(line.iter().all(|item| !item.is_block).then_some('\n'));
        }
    }
    out
}

fn write(out: &mut String, item: &Item, ty: &Type, value: &Value) {
    match (ty, value) {
        (Type::Array(element), _) if element.dimensions() > 0 || item.separator == "\n" => {
            if item.counted && element.dimensions() == 0 {
                put(out, format_args!("{}\n", value.items().len()));
            }
            for line in value.items() {
                write(out, item, element, line);
                out.push('\n');
            }
        }
        (Type::Array(element), _) => {
            if item.counted {
                put(out, value.items().len());
            }
            for (index, atom) in value.items().iter().enumerate() {
                out.push_str(if index > 0 { item.separator } else { ["", " "][usize::from(item.counted)] });
                write(out, item, element, atom);
            }
        }
        (Type::String, _) => out.push_str(&value.text()),
        (Type::Char, _) => out.push(value.character()),
        (_, Value::Real(real)) => put(out, real),
        _ => put(out, value.whole()),
    }
}

pub(super) fn parse(description: &Description, layout: &Layout, text: &str) -> Result<Input, String> {
    let mut reader = Reader { lines: text.lines().collect(), number: 0, rest: "" };
    reader.input(description, layout).map_err(|cause| format!("line {}: {cause}", reader.number))
}

struct Reader<'a> {
    lines: Vec<&'a str>,
    /// The line being read, from 1.
    number: usize,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn input(&mut self, description: &Description, layout: &Layout) -> Result<Input, String> {
        let count = match description.repeats {
            Some(_) => self.line(true, Self::count).map_err(|cause| format!("the number of cases: {cause}"))?,
            None => 1,
        };
        let fields = &description.forms[0].fields;
        let mut records = Vec::new();
        for _ in 0..count {
            let mut values = vec![Value::Unset; fields.len()];
            layout.lines.iter().try_for_each(|line| self.items(line, fields, &mut values))?;
            records.push(Record { form: 0, values });
        }
        while self.number < self.lines.len() {
            self.line(false, |_| Ok(()))?;
        }
        Ok(Input { records })
    }

    fn items(&mut self, line: &[Item], fields: &[Field], values: &mut [Value]) -> Result<(), String> {
        let stated_len = |field: &Field, values: &[Value]| {
            let len = field.lens.first()?.exact()?;
            let known = len.uses().iter().all(|used| values[*used] != Value::Unset);
            known.then(|| len.evaluate(&Scope { own: values, ..Scope::default() }).floor().max(0) as usize)
        };
        let named = |item: &Item, cause: String| format!("`{}`: {cause}", fields[item.field].name);
        if let [item @ Item { is_block: true, .. }] = line {
            let field = &fields[item.field];
            values[item.field] = self.block(item, &field.ty, stated_len(field, values)).map_err(|e| named(item, e))?;
            return Ok(());
        }
        let is_number = |item: &Item| fields[item.field].depth() == 0 && !fields[item.field].is_text();
        self.line(line.iter().any(is_number), |reader| {
            for (position, item) in line.iter().enumerate() {
                let (field, ends_line) = (&fields[item.field], position + 1 == line.len());
                let len = stated_len(field, values).filter(|_| !ends_line);
                values[item.field] = reader.inline(item, &field.ty, len, ends_line).map_err(|e| named(item, e))?;
            }
            Ok(())
        })
    }

    /// Reads the next line, all of it. A line that must be `filled` may follow blank ones.
    fn line<T>(&mut self, filled: bool, read: impl FnOnce(&mut Self) -> Result<T, String>) -> Result<T, String> {
        while filled && self.lines.get(self.number).is_some_and(|line| line.trim().is_empty()) {
            self.number += 1;
        }
        self.rest = self.lines.get(self.number).copied().unwrap_or_default();
        self.number += 1;
        // An editor may have dropped an empty last line, but no more than that.
        if self.number > self.lines.len() + 1 {
            return Err("the file ends too soon".into());
        }
        let value = read(self)?;
        match self.rest.trim() {
            "" => Ok(value),
            extra => Err(format!("`{}` is more than the layout has room for", shorten(extra, 40).escape_debug())),
        }
    }

    fn block(&mut self, item: &Item, ty: &Type, mut len: Option<usize>) -> Result<Value, String> {
        let Type::Array(element) = ty else { return Err("only an array takes several lines".into()) };
        if item.counted && element.dimensions() == 0 {
            len = Some(self.line(true, Self::count)?);
        }
        let end = || self.lines.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1);
        let len = len.unwrap_or_else(|| end().saturating_sub(self.number));
        let rows = (0..len).map(|_| self.line(false, |reader| reader.inline(item, element, None, true)));
        rows.collect::<Result<_, _>>().map(Value::List)
    }

    fn inline(&mut self, item: &Item, ty: &Type, mut len: Option<usize>, ends_line: bool) -> Result<Value, String> {
        let Type::Array(element) = ty else {
            return if *ty == Type::String { Ok(self.text(item, ends_line)) } else { self.atom(ty) };
        };
        if item.counted {
            len = Some(self.count()?);
            self.rest = self.rest.strip_prefix(' ').unwrap_or(self.rest);
        }
        if item.separator.is_empty() {
            let row = if len == Some(0) { Value::List(Vec::new()) } else { self.text(item, ends_line) };
            return match len.filter(|len| item.counted && *len != row.items().len()) {
                Some(len) => Err(format!("the count is {len}, but {} characters follow", row.items().len())),
                None => Ok(row),
            };
        }
        let mut atoms = Vec::new();
        while len.map_or(!self.rest.trim_start().is_empty(), |len| atoms.len() < len) {
            atoms.push(self.atom(element)?);
        }
        Ok(Value::List(atoms))
    }

    fn text(&mut self, item: &Item, ends_line: bool) -> Value {
        let text = if ends_line { std::mem::take(&mut self.rest) } else { self.word() };
        Value::of_text(if item.has_spaces { text } else { text.trim() })
    }

    fn word(&mut self) -> &'a str {
        let word;
        let text = self.rest.trim_start();
        (word, self.rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        word
    }

    fn count(&mut self) -> Result<usize, String> {
        usize::try_from(self.atom(&Type::Int)?.whole()).map_err(|_| "a count cannot be negative".into())
    }

    fn atom(&mut self, ty: &Type) -> Result<Value, String> {
        let word = self.word();
        if word.is_empty() {
            return Err(format!("a value of type `{ty}` is missing"));
        }
        let value = match ty {
            Type::String => Some(Value::of_text(word)),
            Type::Char => word.parse().ok().map(Value::of_char),
            Type::Double => word.parse().ok().filter(|real: &f64| real.is_finite()).map(Value::Real),
            Type::Long => word.parse().ok().map(Value::Whole),
            _ => word.parse::<i32>().ok().map(|whole| Value::Whole(whole.into())),
        };
        value.ok_or_else(|| format!("`{}` is not a valid `{ty}`", shorten(word, 40).escape_debug()))
    }
}
