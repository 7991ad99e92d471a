//! The ways in which an input can be drawn: how long its lists are, which values they hold, and in what order.

use serde::{Deserialize, Serialize};

use crate::description::{Description, Random};

/// The default leaves every choice to the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategy {
    pub extent: Extent,
    pub palette: Option<Palette>,
    pub pattern: Option<Pattern>,
}

/// How lengths are chosen, up to the size asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extent {
    #[default]
    Any,
    Least,
    /// All as long as they may be, and about equal where they share a bound.
    Full,
    /// The first length is full and later ones are short: one column, or many tiny cases.
    Tall,
    /// The first length is short and later ones are full: one row, or one huge case.
    Wide,
}

/// Which values appear. A palette is a few classes of values, which a pattern then arranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Palette {
    Uniform,
    /// The lower or the upper part of the range, over half of it, so that sums drift one way.
    Leaning,
    Lowest,
    Highest,
    Extremes,
    /// Close to the ends of the range.
    NearEnds,
    /// Two to six values from anywhere.
    Few,
    /// Close to zero, or to the end of the range nearest it.
    Small,
    /// A narrow window anywhere in the range.
    Window,
    /// A class for each remainder of a small divisor.
    Residues,
    /// A class for each number of binary digits.
    Magnitudes,
    /// Negative, zero and positive, or only some of those.
    Signs,
    /// The two numbers nearest zero, but for zero itself if it lies between them: many ties, in few bytes.
    Pair,
    /// Zero, or the end of the range nearest it. Many programs take it to mean "not yet known".
    Zero,
}

/// How values are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    Random,
    Equal,
    Runs,
    /// Runs of one or two, each unlike the last.
    ShortRuns,
    /// Short runs put inside one another, like brackets.
    Nested,
    Ascending,
    Descending,
    NearlySorted,
    /// Up and then down, or down and then up.
    Peak,
    Periodic,
    Palindrome,
    /// One class is far more common than the rest: a sparse or a dense grid.
    Skewed,
    /// Some classes have nearly equal counts, and the rest are nearly absent.
    Balanced,
    /// One class, but for one to three places.
    Outlier,
    /// Rectangles, or stretches of a list, of one class.
    Blocks,
    /// In a grid, a path of one class.
    Path,
    /// In a grid, rows or columns that are alike.
    Stripes,
    /// A piece of the previous list, slightly changed.
    Echo,
}

impl Strategy {
    /// A palette and a pattern that suit the input, chosen as the default would but the same for all its values.
    pub fn pick(description: &Description, random: &mut Random) -> Self {
        let mut fields = description.forms.iter().flat_map(|form| &form.fields);
        let has_grid = fields.any(|field| field.depth() > 1 && field.columns.is_empty());
        let pattern = random.pick(if has_grid { Pattern::GRID_MIX } else { Pattern::LIST_MIX });
        Self { extent: Extent::Any, palette: Some(random.pick(Palette::MIX)), pattern: Some(pattern) }
    }
}

impl Palette {
    /// What a seed chooses from; the more telling ones are here more than once.
    pub(super) const MIX: &[Self] = {
        use Palette::*;
        &[
            Uniform, Uniform, Leaning, Leaning, Extremes, NearEnds, Few, Few, Few, Small, Small, Small, Window,
            Residues, Residues, Magnitudes, Signs,
        ]
    };
}

impl Pattern {
    pub(super) const LIST_MIX: &[Self] = {
        use Pattern::*;
        &[
            Random,
            Random,
            Random,
            Random,
            Random,
            Equal,
            Runs,
            Runs,
            ShortRuns,
            ShortRuns,
            Nested,
            Nested,
            Ascending,
            Descending,
            NearlySorted,
            Peak,
            Periodic,
            Palindrome,
            Skewed,
            Skewed,
            Balanced,
            Balanced,
            Balanced,
            Outlier,
            Blocks,
            Echo,
            Echo,
        ]
    };

    pub(super) const GRID_MIX: &[Self] = {
        use Pattern::*;
        &[
            Random, Random, Random, Random, Random, Random, Skewed, Skewed, Skewed, Skewed, Blocks, Blocks, Blocks,
            Path, Path, Stripes, Stripes, Outlier, Equal, Runs, Ascending, Descending, Periodic,
        ]
    };
}
