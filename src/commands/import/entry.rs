//! Tells the function or class that the examples call from its helpers, and gives it its types and samples.

use std::collections::HashSet;

use serde_json::Value;

use super::code::Callable;
use super::draft::{Draft, Form, Parameter, Sample};
use super::examples::Example;
use super::shapes;
use super::statement::Statement;
use super::typing::{Declared, Leaf, settle};
use crate::description::signature::{Signature, Type};
use crate::text::names::letters;

/// The languages, from the one whose types and names say most.
const TRUST: [&str; 6] = ["java", "cpp", "python", "rust", "javascript", "c"];

/// The arguments and the result of one call in the examples.
type Call<'a> = (Vec<&'a Value>, &'a Value);

pub fn draft(callables: &[Callable], examples: Vec<Example>, statement: &Statement) -> Result<Draft, String> {
    let mut callables: Vec<&Callable> = callables.iter().collect();
    callables.sort_by_key(|callable| (TRUST.iter().position(|id| *id == callable.language), callable.is_private));
    match class_called(&examples[0], &callables) {
        Some(class) => class_draft(class, &callables, &examples, statement),
        None => function_draft(&callables, examples),
    }
}

fn function_draft(callables: &[&Callable], mut examples: Vec<Example>) -> Result<Draft, String> {
    let declarations = entry_point(callables, &examples[0])?;
    let first = declarations[0];
    if let Some(base) = &first.base {
        return Err(format!("the solution calls the hidden API of `{base}`, which the judge does not support"));
    }
    for example in &mut examples {
        let place = |name: &Option<String>| first.params.iter().position(|(own, _)| Some(own) == name.as_ref());
        if example.arguments.iter().all(|(name, _)| place(name).is_some()) {
            example.arguments.sort_by_key(|(name, _)| place(name));
        }
    }
    let in_cases: Vec<Callable> =
        declarations.iter().map(|function| shapes::as_in_cases(function, &examples)).collect();
    let calls: Vec<Call> = examples
        .iter()
        .map(|example| (example.arguments.iter().map(|(_, value)| value).collect(), &example.result))
        .collect();
    let mut draft = Draft::default();
    add_form(&mut draft, &first.name, &in_cases.iter().collect::<Vec<_>>(), &calls)?;
    for (param, (name, _)) in draft.params.iter_mut().zip(&examples[0].arguments) {
        param.names.splice(0..0, name.clone());
    }
    shapes::stage(&mut draft, first, &mut examples)?;
    let may_be_null = draft.forms[0].keys.iter().any(|(key, _)| *key == "answer");
    for example @ Example { arguments, result, .. } in &examples {
        let fits = arguments.len() == draft.params.len()
            && draft.params.iter().zip(arguments).all(|(param, (_, value))| param.ty.holds(value))
            && draft.result.as_ref().is_some_and(|ty| ty.holds(result) || (may_be_null && result.is_null()));
        match fits {
            true => draft.samples.push(sample(example)),
            false => {
                draft.notes.push(format!("example {} does not fit the signature, and was left out", example.number))
            }
        }
    }
    if draft.samples.is_empty() { Err("no example fits the function's signature".into()) } else { Ok(draft) }
}

fn sample(example: &Example) -> Sample {
    let values: Vec<Value> = example.arguments.iter().map(|(_, value)| value.clone()).collect();
    let input = String::from_utf8_lossy(&Signature::canonical_input(&values)).into_owned();
    Sample { input, answer: format!("{}\n", example.result) }
}

/// Each file's declaration of the function that takes the examples' values.
fn entry_point<'a>(callables: &[&'a Callable], example: &Example) -> Result<Vec<&'a Callable>, String> {
    let names: Vec<&Option<String>> = example.arguments.iter().map(|(name, _)| name).collect();
    let fits = |callable: &Callable| {
        shapes::hidden(callable, example).iter().filter(|is_hidden| !**is_hidden).count() == callable.params.len()
    };
    let is_function = |callable: &&Callable| callable.owner.as_ref() != Some(&callable.name) && callable.name != "main";
    let functions: Vec<&Callable> = callables.iter().copied().filter(is_function).collect();
    let is_named = |param: &str| names.iter().copied().flatten().any(|name| letters(name) == letters(param));
    let mut helpers = HashSet::new();
    for function in &functions {
        let callees =
            pattern!(r"(^|[^.\w]|self\.|this\.)(\w+)\(").captures_iter(&function.body).map(|call| letters(&call[2]));
        helpers.extend(
            callees.filter(|callee| *callee != letters(&function.name)).map(|callee| (&function.language, callee)),
        );
    }
    let is_helper = |callable: &Callable| helpers.contains(&(&callable.language, letters(&callable.name)));
    let declarations = |of: &Callable| {
        let same =
            |other: &&Callable| letters(&other.name) == letters(&of.name) && other.params.len() == of.params.len();
        functions.iter().copied().filter(same).collect::<Vec<_>>()
    };
    let merit = |callable: &Callable| {
        let is_own = callable.owner.as_deref().is_none_or(|owner| owner == "Solution");
        let named = callable.params.iter().filter(|(name, _)| is_named(name)).count();

        (is_own, !is_helper(callable), fits(callable), !callable.is_private, named, declarations(callable).len())
    };
    let merits: Vec<_> = functions.iter().take(MAX_FUNCTIONS).map(|callable| (merit(callable), *callable)).collect();
    let (top, best) = merits.iter().rev().max_by_key(|(merit, _)| *merit).ok_or("found no function in the code")?;
    if !fits(best) {
        let hidden: Vec<&str> = names.iter().copied().flatten().map(String::as_str).collect();
        let own: Vec<&str> = best.params.iter().map(|(name, _)| name.as_str()).collect();
        return Err(format!(
            "the examples give {} value(s) ({}), but the code has `{}({})`; hidden inputs are not supported",
            names.len(),
            hidden.join(", "),
            best.name,
            own.join(", ")
        ));
    }
    match merits.iter().find(|(merit, other)| merit == top && letters(&other.name) != letters(&best.name)) {
        Some((_, other)) => Err(format!(
            "`{}` and `{}` both fit the examples; add the starter code, or a file with just one of them",
            best.name, other.name
        )),
        None => {
            // One with no types cannot tell which values are hidden, and so may not fit.
            let is_usable = |other: &&Callable| fits(other) && (other.owner == best.owner || merit(other).0);
            Ok(declarations(best).into_iter().filter(is_usable).collect())
        }
    }
}

/// More than any solution has. Each is compared with all the others.
const MAX_FUNCTIONS: usize = 200;

/// The class's name, if the example is a list of calls and a list of their arguments.
fn class_called<'a>(example: &'a Example, callables: &[&Callable]) -> Option<&'a str> {
    let [(_, Value::Array(calls)), (_, Value::Array(arguments))] = &example.arguments[..] else { return None };
    let class = calls.first()?.as_str()?;
    let is_declared = callables.iter().any(|callable| is_in(callable, class));
    (is_declared && arguments.iter().all(Value::is_array)).then_some(class)
}

fn is_in(callable: &Callable, class: &str) -> bool {
    callable.owner.as_deref().is_some_and(|owner| letters(owner) == letters(class))
}

fn class_draft(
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

fn add_form(draft: &mut Draft, name: &str, declarations: &[&Callable], calls: &[Call]) -> Result<(), String> {
    let form = draft.forms.len();
    let mut settled = |what: String, declared: Vec<&Declared>, values: Vec<&Value>| {
        let settled = settle(&what, &declared, &values)?;
        if let Some(rival) = &settled.rival {
            let note = format!(
                "{what} is taken as `{}`, but may be `{rival}`; code in Java, C++ or Rust would tell",
                settled.ty
            );
            draft.notes.extend(Some(note).filter(|note| !draft.notes.contains(note)));
        }
        Ok::<_, String>(settled)
    };
    let mut params = Vec::new();
    for (index, (param, _)) in declarations[0].params.iter().enumerate() {
        let declared = declarations.iter().map(|declaration| &declaration.params[index].1).collect();
        let values = calls.iter().filter_map(|(arguments, _)| arguments.get(index).copied()).collect();
        let settled = settled(format!("`{param}`"), declared, values)?;
        let names = declarations.iter().map(|declaration| declaration.params[index].0.clone()).collect();
        let may_widen = settled.rival.is_some() && *settled.ty.innermost() == Type::Int;
        params.push(Parameter::new(form, names, settled.ty, may_widen));
    }
    let declared: Vec<&Declared> = declarations.iter().map(|declaration| &declaration.returns).collect();
    let results: Vec<&Value> = calls.iter().map(|(_, result)| *result).collect();
    let is_void = match declared.iter().find(|declared| declared.leaf != Leaf::Unknown) {
        _ if draft.is_class && form == 0 => true,
        Some(declared) => declared.leaf == Leaf::Void,
        None => results.iter().all(|result| result.is_null()),
    };
    let returns = (!is_void).then(|| settled(format!("the result of `{name}`"), declared, results)).transpose()?;
    draft.params.extend(params);
    draft.forms.push(Form { name: name.to_owned(), returns: returns.map(|settled| settled.ty), ..Form::default() });
    Ok(())
}
