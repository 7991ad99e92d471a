//! The cases of function and class problems: JSON, a value a line.

use std::fmt::Write;

use serde_json::Value as Json;

use super::tree;
use crate::description::signature::{Signature, Type};
use crate::description::value::{Record, Value};
use crate::description::{Description, Input};

pub(super) fn parse(description: &Description, signature: &Signature, text: &str) -> Result<Input, String> {
    let values = signature.read_input(text.as_bytes()).map_err(|cause| cause.to_string())?;
    let record = |form: usize, values: &[Json]| {
        let fields = description.forms[form].fields.iter();
        Record { form, values: fields.zip(values).map(|(field, value)| decode(&field.ty, value)).collect() }
    };
    if !description.is_class() {
        return Ok(Input { records: vec![record(0, &values)] });
    }
    let calls = items(&values[0]).iter().zip(items(&values[1])).enumerate().map(|(index, (name, arguments))| {
        let method = description.forms.iter().rposition(|form| *name == *form.name).filter(|_| index > 0);
        record(method.unwrap_or(0), items(arguments))
    });
    Ok(Input { records: calls.collect() })
}

fn items(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The signature has checked that the value has the type.
fn decode(ty: &Type, value: &Json) -> Value {
    let text = value.as_str().unwrap_or_default();
    match ty {
        Type::Int | Type::Long => Value::Whole(value.as_i64().unwrap_or_default()),
        Type::Double => Value::Real(value.as_f64().unwrap_or_default()),
        Type::Bool => Value::Whole((*value == true).into()),
        Type::Char => Value::of_char(text.chars().next().unwrap_or_default()),
        Type::String => Value::of_text(text),
        Type::Array(element) => Value::List(items(value).iter().map(|item| decode(element, item)).collect()),
        Type::ListNode => Value::List(items(value).iter().map(|item| decode(&Type::Int, item)).collect()),
        Type::TreeNode => Value::List(tree::from_levels(&items(value).iter().map(Json::as_i64).collect::<Vec<_>>())),
        Type::NaryNode | Type::GraphNode | Type::RandomNode => match value {
            Json::Array(items) => Value::List(items.iter().map(|item| decode(ty, item)).collect()),
            _ => value.as_i64().map_or(Value::Unset, Value::Whole),
        },
    }
}

pub(super) fn render(description: &Description, input: &Input) -> String {
    let mut out = String::new();
    let types = |record: &Record| description.forms[record.form].fields.iter().map(|field| &field.ty);
    if description.is_class() {
        let name = |record: &Record| Json::from(description.forms[record.form].name.as_str());
        array(&mut out, &input.records, |out, record| put(out, name(record)));
        out.push('\n');
        array(&mut out, &input.records, |out, record| {
            array(out, types(record).zip(&record.values), |out, (ty, value)| encode(out, ty, value))
        });
        out.push('\n');
    } else {
        for (ty, value) in types(&input.records[0]).zip(&input.records[0].values) {
            encode(&mut out, ty, value);
            out.push('\n');
        }
    }
    out
}

fn encode(out: &mut String, ty: &Type, value: &Value) {
    match (ty, value) {
        (_, Value::Real(real)) => put(out, Json::from(*real)),
        (Type::Int | Type::Long | Type::Double, _) => put(out, value.whole()),
        (Type::Bool, _) => put(out, value.whole() != 0),
        (Type::Char, _) => put(out, Json::from(value.character().to_string())),
        (Type::String, _) => put(out, Json::from(value.text())),
        (Type::Array(element), _) => array(out, value.items(), |out, item| encode(out, element, item)),
        (Type::ListNode, _) => array(out, value.items(), |out, item| put(out, item.whole())),
        (Type::TreeNode, _) => array(out, tree::to_levels(value.items()), |out, node| put(out, Json::from(node))),
        (_, Value::List(items)) => array(out, items, |out, item| encode(out, ty, item)),
        (_, Value::Unset) => put(out, "null"),
        (Type::NaryNode | Type::GraphNode | Type::RandomNode, _) => put(out, value.whole()),
    }
}

fn array<T>(out: &mut String, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut String, T)) {
    out.push('[');
    for (index, item) in items.into_iter().enumerate() {
        out.extend((index > 0).then_some(','));
        write(out, item);
    }
    out.push(']');
}

pub(super) fn put(out: &mut String, value: impl std::fmt::Display) {
    // Writing to a string cannot fail.
    let _ = write!(out, "{value}");
}
