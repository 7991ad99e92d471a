//! What functions and classes share: a form for each thing that is called, and a sample for each example.

use serde_json::Value;

use crate::description::signature::{Signature, Type};
use crate::import::draft::{Draft, Form, Parameter, Sample};
use crate::import::examples::Example;
use crate::import::typing::settle;
use crate::language::callable::{Callable, Declared, Leaf};

/// The arguments and the result of one call in the examples.
pub type Call<'a> = (Vec<&'a Value>, &'a Value);

pub fn sample(example: &Example) -> Sample {
    let values: Vec<Value> = example.arguments.iter().map(|(_, value)| value.clone()).collect();
    let input = String::from_utf8_lossy(&Signature::canonical_input(&values)).into_owned();
    Sample { input, answer: format!("{}\n", example.result) }
}

pub fn add_form(draft: &mut Draft, name: &str, declarations: &[&Callable], calls: &[Call]) -> Result<(), String> {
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
