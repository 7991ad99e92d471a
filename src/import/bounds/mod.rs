//! Turns a statement's constraints into bounds.
//!
//! Each is tried on a copy of the draft. It is kept only if the judge can load the result and the samples keep it.

mod choices;
mod formula;
mod graphs;
mod orders;
mod phrases;
mod prose;
mod sizes;
mod subjects;
mod terms;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::comparison::is_about_answers;
use super::draft::{Draft, HIGH, LOW};
use super::statement::Statement;
use crate::description::constant;
use crate::problem::Limits;
use crate::text::pattern;
use subjects::Subject;

const NOT_UNDERSTOOD: &str = "not understood";
const INEXPRESSIBLE: &str = "the bounds cannot say this";

/// `Err` is the reason why a constraint stays unread.
type Outcome = Result<(), String>;

#[derive(Clone)]
struct Reader {
    draft: Draft,
    limits: Limits,
    /// The statement's own names, such as `n` for a length or `u_i` for a column, without underscores.
    aliases: BTreeMap<String, Vec<Subject>>,
    /// Sizes that equal another, which then bears their bounds.
    equals: BTreeMap<Subject, Subject>,
    /// The sentences that may tell whether edges have a direction.
    prose: Rc<[String]>,
    may_have_lost_powers: bool,
}

pub fn read(draft: &mut Draft, statement: &Statement, limits: Limits) {
    let sentences = [&statement.prose[..], &statement.constraints].concat();
    let text = sentences.join(" ");
    let mut reader = Reader {
        draft: std::mem::take(draft),
        limits,
        aliases: BTreeMap::new(),
        equals: BTreeMap::new(),
        prose: sentences.into(),
        may_have_lost_powers: statement.may_have_lost_powers,
    };
    reader.mark_ragged();
    reader.name_columns(&text);

    let (mut formulas, mut phrases) = (Vec::new(), Vec::new());
    for constraint in &statement.constraints {
        if let Some(reason) = reader.lost_power(constraint) {
            reader.draft.leave_unread(constraint, reason);
        } else if !constraint.ends_with('?') && !is_about_answers(constraint) {
            match reader.as_formula(constraint) {
                Some(formula) => formulas.push((constraint, formula)),
                None => phrases.push(constraint),
            }
        }
    }
    formulas.iter().for_each(|(_, formula)| reader.name_sizes(formula));
    let stated = statement.prose.iter();
    let sizes = stated.flat_map(|sentence| reader.sizes_in(sentence).into_iter().map(move |size| (sentence, size)));
    formulas.extend(sizes.collect::<Vec<_>>());
    reader.restate_sizes(&mut formulas);
    // Equalities name the sizes that the rest speak of, and a graph needs the range of its nodes.
    formulas.sort_by_key(|(_, formula)| (formula.contains("!="), !formula.contains("==")));
    formulas.iter().for_each(|(_, formula)| reader.name_sizes(formula));
    formulas.iter().for_each(|(text, formula)| reader.attempt(text, |reader| reader.formula(formula)));
    phrases.into_iter().for_each(|text| reader.attempt(text, |reader| reader.phrase(text)));
    statement.prose.iter().for_each(|sentence| reader.guarantees_in(sentence));

    _ = reader.tried(Reader::close_ranges);
    *draft = reader.draft;
    let description = draft.check(limits).ok().and_then(|problem| problem.description);
    if let Some(Err(lack)) = description.map(|description| description.check_complete()) {
        draft.notes.push(lack.to_string());
    }
}

impl Reader {
    /// A browser copies 10^5 as `105`, and 2^31 as `231`.
    fn lost_power(&self, constraint: &str) -> Option<String> {
        let found = pattern!(r"\b(?:(10)([2-9]|1[0-8])|(2)(1[0-9]|2[0-9]|3[0-2]|53|6[0-4]))\b")
            .captures(constraint)
            .filter(|_| self.may_have_lost_powers)?;
        let (base, power) = (found.get(1).or(found.get(3))?.as_str(), found.get(2).or(found.get(4))?.as_str());
        Some(format!("{} may be {base}^{power}, whose raised digits are lost in copying", &found[0]))
    }

    fn attempt(&mut self, text: &str, change: impl FnOnce(&mut Self) -> Outcome) {
        if let Err(reason) = self.tried(change) {
            self.draft.leave_unread(text, reason);
        }
    }

    /// Makes the change only if all of it works.
    fn tried(&mut self, change: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let mut changed = self.clone();
        change(&mut changed)?;
        changed.draft.check(self.limits)?;
        *self = changed;
        Ok(())
    }

    /// Rows are drawn with one length, which is always valid, unless a sample shows that they may differ.
    fn mark_ragged(&mut self) {
        let Draft { params, samples, is_class, .. } = &mut self.draft;
        for sample in samples {
            let lines = sample.input.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            let values: Vec<Value> = match is_class {
                true => lines.skip(1).filter_map(|calls| calls.get(0)?.as_array().cloned()).flatten().collect(),
                false => lines.collect(),
            };
            for (param, value) in params.iter_mut().zip(&values).filter(|(param, _)| param.ty.dimensions() > 1) {
                let lens: Vec<_> =
                    value.as_array().into_iter().flatten().map(|row| row.as_array().map(Vec::len)).collect();
                if lens.iter().any(|len| *len != lens[0]) {
                    param.bounds.shape = Some("ragged");
                }
            }
        }
    }

    /// From `a <= b` and `b <= 100`, where `b` is drawn after `a`, it follows that `a <= 100`.
    fn close_ranges(&mut self) -> Outcome {
        let sizes = self
            .params()
            .map(|(index, param)| if param.depth() == 0 { Subject::Scalar(index) } else { Subject::Len(index, 0) });
        let sizes: Vec<_> = sizes.filter_map(|size| Some((size, self.spelled(size)?))).collect();
        for (later, _) in &sizes {
            let ends = self.span(*later).map(|span| span.ends.clone()).unwrap_or_default();
            for (side, other) in [(LOW, HIGH), (HIGH, LOW)] {
                let Some(end) = ends[side].iter().find(|end| constant(end).is_some()) else { continue };
                for (earlier, _) in sizes.iter().filter(|(_, name)| ends[other].contains(name)) {
                    // In a class, one method's bounds say nothing of the constructor's values.
                    let is_alike = self.draft.params[earlier.param()].form == self.draft.params[later.param()].form;
                    self.span(*earlier)
                        .filter(|_| is_alike)
                        .into_iter()
                        .for_each(|span| span.narrow(side, end.clone()));
                }
            }
        }
        Ok(())
    }
}
