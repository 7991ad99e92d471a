//! Whether a problem can make new inputs: by drawing them from its description, or with its generator.

use crate::description::{Description, Random};
use crate::problem::Problem;

/// A small input has at most about this many numbers and characters.
pub const SMALL_ELEMENTS: u64 = 1_200;

/// The description, if inputs may be drawn from it.
pub fn drawable<'a>(problem: &Problem, description: Option<&'a Description>) -> Option<&'a Description> {
    description.filter(|description| problem.may_draw() && description.check_complete().is_ok())
}

/// Why no input can be made, if none can.
pub fn input_obstacle(problem: &Problem) -> Option<String> {
    let undrawn = || match problem.description.as_ref().map(Description::check_complete) {
        None => Some(UNDESCRIBED.into()),
        Some(Err(cause)) => Some(cause.to_string()),
        Some(Ok(())) => (!problem.may_draw()).then(|| UNDRAWN.into()),
    };
    problem.doubt().or_else(|| undrawn().filter(|_| problem.generator.is_none()))
}

pub(super) const UNDESCRIBED: &str =
    "inputs cannot be generated until problem.toml has [input], or the problem has a generator";
pub(super) const UNDRAWN: &str = "`draw` is false, and there is no generator; add one, such as generator.py";

/// A generator's first argument. It fits an `int` in every language.
pub fn generator_seed(random: &mut Random) -> String {
    (random.seed() >> 33).to_string()
}
