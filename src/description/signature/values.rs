//! Reads the JSON values of a function case, and checks them against the signature.
//!
//! Harnesses get only what [`Signature::canonical_input`] writes, so their decoders need no error handling.

use serde_json::Value;

use super::nodes::fit;
use super::types::{MAX_NESTING, Param};
use super::{Answer, Signature, Type};
use crate::text::editors::stray_character;

/// A case file whose values do not fit the signature.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);

impl Signature {
    /// Reads an `.in` file: a value for each parameter or, for a class, the calls and their arguments.
    pub fn read_input(&self, text: &[u8]) -> Result<Vec<Value>, ValueError> {
        let mut values = read_values(text)?;
        match self {
            Self::Function { function, staging } => {
                fit_arguments(&function.name, &staging.values, &mut values)?;
                staging.check(&values).map_err(ValueError)?;
            }
            Self::Class { .. } => self.fit_calls(&mut values)?,
        }
        Ok(values)
    }

    /// The input as a harness gets it: compact JSON, a value a line.
    pub fn canonical_input(values: &[Value]) -> Vec<u8> {
        let mut text = Vec::new();
        for value in values {
            serde_json::to_writer(&mut text, value).expect("a value is JSON, and memory takes any write");
            text.push(b'\n');
        }
        text
    }

    /// Reads an `.ans` file: one value of the result's type.
    pub fn read_answer(&self, text: &[u8]) -> Result<Value, ValueError> {
        let answer = self.staging().map_or(Answer::Returned, |staging| staging.answer);
        let is_node = matches!(answer, Answer::NodeValue | Answer::NodeIndex { .. } | Answer::Junction { .. });
        let unphrased = (answer != Answer::Returned).then(|| answer.unphrased(str::from_utf8(text).ok()?)).flatten();
        let text = unphrased.as_ref().map_or(text, String::as_bytes);
        let [mut value] = <[Value; 1]>::try_from(read_values(text)?)
            .map_err(|values| ValueError(format!("an answer is one JSON value, but there are {}", values.len())))?;
        match self.result_type() {
            Some(_) if is_node && value.is_null() => {}
            Some(ty) => {
                fit(ty, &mut value).map_err(|cause| ValueError(format!("the result is `{ty}`, but {cause}")))?
            }
            None if value.is_array() => {}
            None => return Err(ValueError("the answer is an array with a result for each call".into())),
        }
        // The order of a node's neighbors means nothing, and harnesses write them in this one.
        if let (Some(Type::GraphNode), Value::Array(rows)) = (self.result_type(), &mut value) {
            rows.iter_mut().filter_map(Value::as_array_mut).for_each(|row| row.sort_by_key(Value::as_u64));
        }
        Ok(value)
    }

    fn fit_calls(&self, values: &mut [Value]) -> Result<(), ValueError> {
        let Self::Class { name: class, constructor, methods } = self else { return Ok(()) };
        let shape = || {
            ValueError(format!(
                "a case is two arrays of one length: the calls, starting with \"{class}\", then each call's arguments"
            ))
        };
        let [Value::Array(calls), Value::Array(arguments)] = values else { return Err(shape()) };
        if calls.len() != arguments.len() || calls.first().and_then(Value::as_str) != Some(class) {
            return Err(shape());
        }
        for (index, (call, arguments)) in calls.iter().zip(arguments).enumerate() {
            let (Some(name), Value::Array(arguments)) = (call.as_str(), arguments) else { return Err(shape()) };
            let params = match methods.iter().find(|method| method.name == name) {
                _ if index == 0 => constructor,
                Some(method) => &method.params,
                None => return Err(ValueError(format!("call {}: `{class}` has no method {call}", index + 1))),
            };
            // LeetCode writes `[null]` for some calls that take nothing.
            if params.is_empty() && arguments.as_slice() == [Value::Null] {
                arguments.clear();
            }
            fit_arguments(name, params, arguments)
                .map_err(|cause| ValueError(format!("call {}: {cause}", index + 1)))?;
        }
        Ok(())
    }
}

impl Type {
    pub fn holds(&self, value: &Value) -> bool {
        fit(self, &mut value.clone()).is_ok()
    }
}

fn read_values(text: &[u8]) -> Result<Vec<Value>, ValueError> {
    let values: Result<_, _> = serde_json::Deserializer::from_slice(text).into_iter().collect();
    values.map_err(|cause| {
        if cause.to_string().starts_with("recursion limit") {
            return ValueError(format!("arrays may be nested at most {MAX_NESTING} deep; check the brackets"));
        }
        let line = text.split(|byte| *byte == b'\n').nth(cause.line().saturating_sub(1)).unwrap_or_default();
        let advice = stray_character(&String::from_utf8_lossy(line));
        let advice = advice.unwrap_or("write one value a line, such as [1,2], \"text\" or true");
        ValueError(format!("this is not JSON: {cause}; {advice}"))
    })
}

fn fit_arguments(callee: &str, params: &[Param], values: &mut [Value]) -> Result<(), ValueError> {
    if values.len() != params.len() {
        let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
        let (wanted, names, found) = (params.len(), names.join(", "), values.len());
        return Err(ValueError(format!("`{callee}({names})` takes {wanted} value(s), but the case has {found}")));
    }
    params.iter().zip(values).try_for_each(|(Param { name, ty }, value)| {
        fit(ty, value).map_err(|cause| ValueError(format!("`{name}` is `{ty}`, but {cause}")))
    })
}
