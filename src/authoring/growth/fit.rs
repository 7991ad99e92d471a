//! Names the growth that fits a series of costs, or says why the series cannot tell. Nothing here measures.
//!
//! Each candidate is fitted as `start-up + factor * f(n)`, by least squares on relative errors.

use std::fmt;

/// A fit needs this many costs that stand clear of the start-up.
const FEWEST_POINTS: usize = 3;

/// No growth fits if the best one is off by more than this, as a root mean square.
const WORST_ERROR: f64 = 0.25;

/// A rival is ruled out only if its error passes the best one's by this factor and this margin.
const RIVAL_FACTOR: f64 = 1.6;
const RIVAL_MARGIN: f64 = 0.02;

/// A level series shows a constant only if its sizes span this factor; over less, growth may be too small to see.
const CONSTANT_SPAN: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Constant,
    Logarithmic,
    SquareRoot,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    Quartic,
    Doubling,
    /// With a base other than 2.
    Exponential,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Estimate {
    /// One growth, or two that fit about as well, the slower-growing first.
    Fits(Vec<Growth>),
    /// Too few costs stand clear of the start-up.
    Hidden,
    Irregular,
    Ambiguous,
}

/// A size and its cost.
pub type Point = (f64, f64);

impl Growth {
    const CANDIDATES: [Self; 9] = {
        use Growth::*;
        [Logarithmic, SquareRoot, Linear, Linearithmic, Quadratic, Cubic, Quartic, Doubling, Exponential]
    };

    fn error(self, points: &[Point], telling: &[Point]) -> f64 {
        let greatest = points.iter().map(|(size, _)| *size).fold(1.0, f64::max);
        // Counting down from the greatest size keeps a power within what a float holds.
        let power = |base: f64| misfit(points, telling, |n| base.powf(n - greatest));
        match self {
            Self::Constant => misfit(points, telling, |_| 1.0),
            Self::Logarithmic => misfit(points, telling, f64::log2),
            Self::SquareRoot => misfit(points, telling, f64::sqrt),
            Self::Linear => misfit(points, telling, |n| n),
            Self::Linearithmic => misfit(points, telling, |n| n * n.log2()),
            Self::Quadratic => misfit(points, telling, |n| n.powi(2)),
            Self::Cubic => misfit(points, telling, |n| n.powi(3)),
            Self::Quartic => misfit(points, telling, |n| n.powi(4)),
            Self::Doubling => power(2.0),
            Self::Exponential => (0..120).map(|step| power(1.2 * 1.02_f64.powi(step))).fold(f64::INFINITY, f64::min),
        }
    }
}

/// The relative error on the `telling` points of the best `start + factor * shape(n)` through all of them.
fn misfit(points: &[Point], telling: &[Point], shape: impl Fn(f64) -> f64) -> f64 {
    let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|(n, y)| term(shape(*n), *y) / (y * y)).sum::<f64>();
    let (weight, f, ff) = (sum(&|_, _| 1.0), sum(&|f, _| f), sum(&|f, _| f * f));
    let (y, fy) = (sum(&|_, y| y), sum(&|f, y| f * y));
    let start = ((y * ff - f * fy) / (weight * ff - f * f)).max(0.0);
    let factor = (fy - start * f) / ff;
    let squares: f64 = telling.iter().map(|(n, y)| ((start + factor * shape(*n)) / y).ln().powi(2)).sum();
    Some((squares / telling.len() as f64).sqrt()).filter(|error| error.is_finite()).unwrap_or(f64::INFINITY)
}

/// The cost of doing nothing: the median of those at the three smallest sizes, or the first if they rise already.
pub fn start_up(points: &[Point]) -> f64 {
    let mut first: Vec<f64> = points.iter().take(3).map(|(_, cost)| *cost).collect();
    let rises = first.is_sorted();
    first.sort_by(f64::total_cmp);
    first.get(if rises { 0 } else { first.len() / 2 }).copied().unwrap_or(0.0)
}

/// The points, from some size on, that stand clear of the start-up. `noise` is the least difference that means anything.
pub fn telling(points: &[Point], noise: f64) -> &[Point] {
    let start = start_up(points);
    &points[points.iter().rposition(|(_, cost)| *cost < start + noise.max(start / 2.0)).map_or(0, |last| last + 1)..]
}

/// `points` are in order of size.
pub fn estimate(points: &[Point], noise: f64) -> Estimate {
    let points: Vec<Point> = points.iter().map(|(size, cost)| (*size, cost.max(noise / 100.0))).collect();
    let telling = telling(&points, noise);
    if let ([(least, _), _, .., (most, last)], []) = (points.as_slice(), telling)
        && most / least >= CONSTANT_SPAN
        && last - start_up(&points) < noise / 4.0
    {
        return Estimate::Fits(vec![Growth::Constant]);
    } else if telling.len() < FEWEST_POINTS {
        return Estimate::Hidden;
    }
    let errors = Growth::CANDIDATES.map(|growth| (growth, growth.error(&points, telling)));
    let best = errors.iter().map(|(_, error)| *error).fold(f64::INFINITY, f64::min);
    let close = errors.into_iter().filter(|(_, error)| *error <= best * RIVAL_FACTOR + RIVAL_MARGIN);
    let mut fitting: Vec<Growth> = close.map(|(growth, _)| growth).collect();
    if fitting.contains(&Growth::Doubling) {
        fitting.retain(|growth| *growth != Growth::Exponential);
    }
    match fitting.len() {
        _ if best > WORST_ERROR => Estimate::Irregular,
        1 | 2 => Estimate::Fits(fitting),
        _ => Estimate::Ambiguous,
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Constant => "1",
            Self::Logarithmic => "log n",
            Self::SquareRoot => "sqrt n",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::Quadratic => "n^2",
            Self::Cubic => "n^3",
            Self::Quartic => "n^4",
            Self::Doubling => "2^n",
            Self::Exponential => "c^n",
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self {
            Self::Fits(growths) => growths.iter().map(|growth| format!("O({growth})")).collect::<Vec<_>>().join(" or "),
            Self::Hidden => "cannot tell: too little shows above the start-up cost".into(),
            Self::Irregular => "cannot tell: no usual growth fits".into(),
            Self::Ambiguous => "cannot tell: several growths fit".into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Growth::*;
    use super::*;
    use crate::description::Random;

    /// Milliseconds: a start-up of 15, a cost that reaches 1,000, and up to 5% of noise either way.
    fn series(sizes: &[f64], shape: fn(f64) -> f64, seed: u64) -> Vec<Point> {
        let (mut random, top) = (Random::new(seed), shape(sizes[sizes.len() - 1]));
        let noisy = |n: &f64| (15.0 + 1000.0 * shape(*n) / top) * (1.0 + random.between(-50, 50) as f64 / 1000.0);
        sizes.iter().copied().zip(sizes.iter().map(noisy)).collect()
    }

    fn geometric(greatest: f64) -> Vec<f64> {
        (0..=20).map(|step| greatest.powf(f64::from(step) / 20.0)).collect()
    }

    #[test]
    fn names_each_growth_through_noise_and_start_up() {
        let steps: Vec<f64> = (1..=24).map(f64::from).collect();
        type Row = (Growth, Vec<f64>, fn(f64) -> f64);
        let table: [Row; 9] = [
            (Logarithmic, geometric(1e5), f64::log2),
            (SquareRoot, geometric(1e5), f64::sqrt),
            (Linear, geometric(1e5), |n| n),
            (Linearithmic, geometric(1e5), |n| n * n.log2()),
            (Quadratic, geometric(1e4), |n| n * n + 5.0 * n),
            (Cubic, geometric(300.0), |n| n.powi(3)),
            (Quartic, geometric(100.0), |n| n.powi(4)),
            (Doubling, steps.clone(), f64::exp2),
            (Exponential, steps, |n| 3_f64.powf(n)),
        ];
        for (growth, sizes, shape) in table {
            let estimates = (0..20).map(|seed| estimate(&series(&sizes, shape, seed), 1.0));
            let alone = estimates.filter(|estimate| {
                assert!(matches!(estimate, Estimate::Fits(all) if all.contains(&growth)), "{growth}: {estimate}");
                *estimate == Estimate::Fits(vec![growth])
            });
            assert!(alone.count() >= 12, "{growth} is seldom told from its neighbours");
        }
    }

    #[test]
    fn a_level_series_is_constant_only_over_a_wide_span() {
        let level = |greatest| geometric(greatest).into_iter().map(|n| (n, 2.0)).collect::<Vec<_>>();
        assert_eq!(estimate(&level(1e5), 1.0), Estimate::Fits(vec![Constant]));
        assert_eq!(estimate(&level(100.0), 1.0), Estimate::Hidden);
    }

    #[test]
    fn says_when_the_data_cannot_tell() {
        let of = |cost: fn(usize, f64) -> f64| {
            let points: Vec<Point> = geometric(1e5).into_iter().enumerate().map(|(at, n)| (n, cost(at, n))).collect();
            estimate(&points, 1.0)
        };
        assert_eq!(of(|_, n| 100.0 + n / 1e4), Estimate::Hidden);
        assert_eq!(of(|at, _| if at < 10 { 1.0 } else { [10.0, 900.0][at % 2] }), Estimate::Irregular);
        assert_eq!(estimate(&[], 1.0), Estimate::Hidden);
        assert_eq!(estimate(&[(1.0, 0.0), (2.0, 0.0)], 1.0), Estimate::Hidden);
    }
}
