//! Where the values of `[input]` stand in a file, and the check that such a file can be read in only one way.

use toml::Spanned;

use crate::description::field::Field;
use crate::description::language::{InputSpec, ValueSpec, unknown_value};
use crate::description::signature::Type;
use crate::description::value::Value;
use crate::text::settings::Mistake;

#[derive(Clone, Debug, Default, serde::Serialize)]
pub(in crate::description) struct Layout {
    pub(super) lines: Vec<Vec<Item>>,
}

/// One value in a line of the layout.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct Item {
    pub field: usize,
    /// What stands between the elements of a row.
    pub separator: &'static str,
    pub counted: bool,
    /// Whether each element has a line of its own.
    pub is_block: bool,
    /// Whether a space is one of its characters.
    pub has_spaces: bool,
}

impl Layout {
    pub fn new(spec: &InputSpec, fields: &[Field]) -> Result<Self, Mistake> {
        let specs = spec.values.get_ref();
        let items = specs.iter().enumerate().map(|(index, spec)| item(index, &fields[index], spec));
        let items = items.collect::<Result<Vec<Item>, _>>()?;
        let lines = match &spec.layout {
            Some(layout) => arrange(layout, fields, &items)?,
            None => items.iter().map(|item| vec![*item]).collect(),
        };
        let mut earlier = Vec::new();
        for line in &lines {
            for (position, item) in line.iter().enumerate() {
                let (field, ends_line) = (&fields[item.field], position + 1 == line.len());
                let ends_file = spec.cases.is_none() && earlier.len() + 1 == fields.len();
                let needs_len = if item.is_block { !ends_file } else { !ends_line && field.ty.dimensions() > 0 };
                let stated = field.lens.first().and_then(|range| range.exact());
                let has_len = stated.is_some_and(|len| len.uses().iter().all(|used| earlier.contains(used)))
                    || (item.counted && field.ty.dimensions() == 1);
                let is_whole_line = match field.ty.innermost() {
                    Type::String if field.ty.dimensions() > 0 => item.separator == "\n",
                    Type::String => ends_line,
                    _ => ends_line && item.separator.is_empty(),
                };
                let fault = match () {
                    () if item.is_block && line.len() > 1 => "takes several lines, so it must stand alone in `layout`",
                    () if needs_len && !has_len => "needs an exact `len` from the values before it, such as \"n\"",
                    () if item.has_spaces && !is_whole_line => "may hold spaces, so it must run to the end of its line",
                    () => {
                        earlier.push(item.field);
                        continue;
                    }
                };
                return Err(Mistake::at(&specs[item.field], format!("`{}` {fault}", field.name)));
            }
        }
        Ok(Self { lines })
    }
}

fn item(index: usize, field: &Field, spec: &Spanned<ValueSpec>) -> Result<Item, Mistake> {
    let (atom, dimensions) = (field.ty.innermost(), field.ty.dimensions());
    if dimensions > 2 || matches!(atom, Type::ListNode | Type::TreeNode) {
        return Err(Mistake::at(
            spec,
            "[input] holds numbers, characters and strings, in at most two levels of arrays",
        ));
    }
    let usable: &[&'static str] = match (atom, dimensions) {
        (_, 0) => &[" "],
        (Type::Char, 1) => &["", " ", "\n"],
        (Type::Char, _) => &["", " "],
        (Type::String, 1) => &["\n", " "],
        (_, 1) => &[" ", "\n"],
        _ => &[" "],
    };
    let separator = match &spec.get_ref().separator {
        Some(given) => usable
            .iter()
            .find(|known| *known == given.get_ref())
            .ok_or_else(|| Mistake::at(given, format!("the separator of a `{}` is one of {usable:?}", field.ty)))?,
        None => usable[0],
    };
    let counted = spec.get_ref().counted.as_ref().filter(|counted| *counted.get_ref());
    if let Some(counted) = counted.filter(|_| dimensions == 0) {
        return Err(Mistake::at(counted, "`counted` is for arrays"));
    }
    let space = Value::of_char(' ');
    let is_spaced = |choice: &Value| *choice == space || choice.items().contains(&space);
    Ok(Item {
        field: index,
        separator,
        counted: counted.is_some(),
        is_block: dimensions == 2 || separator == "\n",
        has_spaces: field.is_text() && field.choices.iter().flatten().any(is_spaced),
    })
}

fn arrange(
    layout: &Spanned<Vec<Spanned<String>>>,
    fields: &[Field],
    items: &[Item],
) -> Result<Vec<Vec<Item>>, Mistake> {
    let mut unplaced: Vec<Option<Item>> = items.iter().copied().map(Some).collect();
    let mut lines = Vec::new();
    for line in layout.get_ref() {
        let place = |name: &str| {
            let index = fields.iter().position(|field| field.name == name);
            let index = index.ok_or_else(|| Mistake::at(line, unknown_value(name, fields.iter())))?;
            unplaced[index].take().ok_or_else(|| Mistake::at(line, format!("`{name}` is in the layout twice")))
        };
        lines.push(line.get_ref().split_whitespace().map(place).collect::<Result<_, _>>()?);
    }
    match unplaced.into_iter().flatten().next() {
        Some(item) => Err(Mistake::at(layout, format!("`{}` is missing from the layout", fields[item.field].name))),
        None => Ok(lines),
    }
}
