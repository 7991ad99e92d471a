//! What keeps an input's lengths from all being greatest at once.

use crate::description::expression::{Expression, Operator, Slot};
use crate::description::field::{Form, Shape};
use crate::description::range::Condition;

/// The conditions that stop a form's lengths from all being greatest at once. `room` bounds each value's leaves.
pub fn ceilings(form: &Form, room: i64) -> Vec<Condition> {
    let mut ceilings: Vec<Condition> =
        form.conditions.iter().filter(|condition| condition.is_ceiling()).cloned().collect();
    for (index, field) in form.fields.iter().enumerate() {
        let len = |level: usize| {
            let level = if field.shape == Shape::Square && !field.is_ragged(level) { 0 } else { level };
            field.lens[level].exact().cloned().unwrap_or(Expression::Len(Slot::Own(index), level))
        };
        let cells = (0..field.depth()).map(len).reduce(|a, b| Expression::binary(Operator::Multiply, a, b));
        let stated = field.cells.high.as_ref().filter(|high| high.uses().is_empty());
        let room = Expression::whole(room.into());
        let most = stated.map_or(room.clone(), |high| Expression::binary(Operator::Min, high.clone(), room));
        ceilings.extend(cells.map(|cells| at_most(cells, most)));
    }
    ceilings
}

pub fn at_most(left: Expression, right: Expression) -> Condition {
    Condition { text: String::new(), left, allowed: Condition::AT_MOST, right }
}
