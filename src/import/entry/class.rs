//! Finds the class that the examples call, with its constructor and its methods.

use serde_json::Value;

use super::forms::{Call, add_form, sample};
use crate::import::draft::Draft;
use crate::import::examples::Example;
use crate::import::statement::Statement;
use crate::language::callable::Callable;
use crate::text::names::letters;

/// The class's name, if the example is a list of calls and a list of their arguments.
pub fn called<'a>(example: &'a Example, callables: &[&Callable]) -> Option<&'a str> {
    let [(_, Value::Array(calls)), (_, Value::Array(arguments))] = &example.arguments[..] else { return None };
    let class = calls.first()?.as_str()?;
    let is_declared = callables.iter().any(|callable| is_in(callable, class));
    (is_declared && arguments.iter().all(Value::is_array)).then_some(class)
}

fn is_in(callable: &Callable, class: &str) -> bool {
    callable.owner.as_deref().is_some_and(|owner| letters(owner) == letters(class))
}

pub fn draft(
    class: &str,
    callables: &[&Callable],
    examples: &[Example],
    statement: &Statement,
) -> Result<Draft, String> {
    let mut draft = Draft { is_class: true, ..Draft::default() };
    let mut calls: Vec<(&str, Call)> = Vec::new();
    for example in examples {
        match (&example.arguments[..], &example.result) {
            ([(_, Value::Array(names)), (_, Value::Array(arguments))], Value::Array(results))
                if names.len() == arguments.len() && names.len() == results.len() =>
            {
                for ((name, arguments), result) in names.iter().zip(arguments).zip(results) {
                    let arguments = arguments.as_array().into_iter().flatten().filter(|value| !value.is_null());
                    calls.push((name.as_str().unwrap_or_default(), (arguments.collect(), result)));
                }
                draft.samples.push(sample(example));
            }
            _ => draft.notes.push(format!("example {} lacks a result for each call, and was left out", example.number)),
        }
    }
    if draft.samples.is_empty() {
        return Err("no example has arguments and a result for each of its calls".into());
    }
    let prose = statement.prose.join(" ");
    let stated =
        callables.iter().filter(|callable| is_in(callable, class) && prose.contains(&format!(" {}(", callable.name)));
    let mut names: Vec<&str> = Vec::new();
    for name in calls.iter().map(|(name, _)| *name).chain(stated.map(|callable| callable.name.as_str())) {
        if names.iter().all(|known| letters(known) != letters(name)) {
            names.push(name);
        }
    }
    let empty = Callable::default();
    for name in names {
        let own: Vec<Call> = calls.iter().filter(|(called, _)| *called == name).map(|(_, call)| call.clone()).collect();
        let is_method = |callable: &&Callable| {
            let is_placed = is_in(callable, class) || (callable.owner.is_none() && name == class);
            is_placed && letters(&callable.name) == letters(name)
        };
        let mut declarations: Vec<&Callable> = callables.iter().copied().filter(is_method).collect();
        let count =
            own.first().map(|(arguments, _)| arguments.len()).or(declarations.first().map(|first| first.params.len()));
        declarations.retain(|declaration| Some(declaration.params.len()) == count);
        if declarations.is_empty() && name == class && count == Some(0) {
            declarations.push(&empty);
        } else if declarations.is_empty() {
            return Err(format!(
                "the examples call `{name}` with {} value(s), which fits nothing in `{class}`",
                count.unwrap_or(0)
            ));
        }
        add_form(&mut draft, name, &declarations, &own)?;
    }
    Ok(draft)
}
