//! Arranges the numbers of a pool in a list or a grid.

use super::Pattern;
use super::pool::Pool;
use crate::description::Random;

pub(super) struct Painter<'a> {
    pub pool: &'a Pool,
    pub random: &'a mut Random,
    /// The list drawn before this one.
    pub previous: &'a [i64],
}

impl Painter<'_> {
    /// `len` numbers, in rows of `width`. A list is one row.
    pub fn paint(&mut self, pattern: Pattern, len: usize, width: usize) -> Vec<i64> {
        if len == 0 {
            return Vec::new();
        }
        match pattern {
            Pattern::Equal => vec![self.any(); len],
            Pattern::Runs => {
                let longest = 2 + self.random.magnitude(len as i64 / 2) as usize;
                self.runs(len, |random| 1 + random.below(longest))
            }
            Pattern::ShortRuns => {
                let pairs_in_four = self.random.below(5);
                self.runs(len, |random| 1 + usize::from(random.below(4) < pairs_in_four))
            }
            Pattern::Nested => self.nested(len),
            Pattern::Ascending | Pattern::Descending | Pattern::NearlySorted | Pattern::Peak => {
                self.sorted(pattern, len)
            }
            Pattern::Periodic => {
                let period = self.random.pick(&[2, 2, 2, 3, 3, 4, 5, 7]);
                let unit: Vec<i64> = (0..period).map(|class| self.pool.of_class(class, self.random)).collect();
                let shift = usize::from(width.is_multiple_of(period) && self.random.one_in(2));
                (0..len).map(|place| unit[(place + place / width * shift) % period]).collect()
            }
            Pattern::Palindrome => {
                let inner = self.random.pick(&[Pattern::Random, Pattern::ShortRuns, Pattern::Runs]);
                let half = self.paint(inner, len.div_ceil(2), len);
                (0..len).map(|place| half[place.min(len - 1 - place)]).collect()
            }
            Pattern::Skewed => {
                let rarity = 3 + self.random.magnitude((len as i64 / 3).min(400)) as usize;
                (0..len).map(|_| if self.random.one_in(rarity) { self.unusual() } else { self.usual() }).collect()
            }
            Pattern::Balanced => self.balanced(len),
            Pattern::Outlier => {
                let mut numbers: Vec<i64> = (0..len).map(|_| self.usual()).collect();
                for _ in 0..self.random.pick(&[1, 1, 1, 2, 3]) {
                    let (row, column) = (self.telling(len.div_ceil(width)), self.telling(width));
                    numbers[(row * width + column).min(len - 1)] = self.unusual();
                }
                numbers
            }
            Pattern::Blocks | Pattern::Path | Pattern::Stripes if len.is_multiple_of(width) => {
                self.grid(pattern, len / width, width)
            }
            Pattern::Echo if !self.previous.is_empty() => {
                let start = self.random.below(self.previous.len().saturating_sub(len) + 1);
                let mut numbers: Vec<i64> = self.previous.iter().copied().cycle().skip(start).take(len).collect();
                match self.random.below(4) {
                    0 => self.random.shuffle(&mut numbers),
                    1 => numbers[self.random.below(len)] = self.any(),
                    2 => numbers.fill_with(|| self.random.pick(self.previous)),
                    _ => {}
                }
                numbers
            }
            _ => (0..len).map(|_| self.any()).collect(),
        }
    }

    fn any(&mut self) -> i64 {
        self.pool.any(self.random)
    }

    fn usual(&mut self) -> i64 {
        self.pool.of_class(0, self.random)
    }

    fn unusual(&mut self) -> i64 {
        self.pool.of_class(self.pool.other_class(0, self.random), self.random)
    }

    /// An index that is often the first or the last, where loops go wrong.
    fn telling(&mut self, count: usize) -> usize {
        let anywhere = self.random.below(count);
        self.random.pick(&[0, count - 1, anywhere, anywhere])
    }

    fn runs(&mut self, len: usize, mut run: impl FnMut(&mut Random) -> usize) -> Vec<i64> {
        let (mut numbers, mut class) = (Vec::with_capacity(len), 0);
        while numbers.len() < len {
            class = self.pool.other_class(class, self.random);
            let number = self.pool.of_class(class, self.random);
            numbers.resize(len.min(numbers.len() + run(self.random)), number);
        }
        numbers
    }

    fn nested(&mut self, len: usize) -> Vec<i64> {
        let (mut numbers, mut open, mut class) = (Vec::with_capacity(len + 1), Vec::new(), 0);
        while numbers.len() < len {
            let closes = 3 * open.len() >= 2 * (len - numbers.len()) || self.random.one_in(3);
            let number;
            (class, number) = match open.pop_if(|(top, _)| closes && *top != class) {
                Some(opened) => opened,
                None => {
                    let next = self.pool.other_class(class, self.random);
                    *open.push_mut((next, self.pool.of_class(next, self.random)))
                }
            };
            numbers.resize(numbers.len() + 1 + self.random.below(2), number);
            // A run that is closed at once is just a run.
            open.pop_if(|(top, _)| *top == class && self.random.one_in(3));
        }
        numbers.truncate(len);
        numbers
    }

    fn sorted(&mut self, pattern: Pattern, len: usize) -> Vec<i64> {
        let mut numbers = self.paint(Pattern::Random, len, len);
        numbers.sort_unstable();
        if pattern == Pattern::Descending || (pattern != Pattern::Ascending && self.random.one_in(2)) {
            numbers.reverse();
        }
        match pattern {
            Pattern::NearlySorted if self.random.one_in(2) => numbers.rotate_left(self.random.below(len)),
            Pattern::NearlySorted => numbers.swap(self.telling(len), self.random.below(len)),
            Pattern::Peak => {
                let (rising, falling): (Vec<i64>, Vec<i64>) = numbers.iter().partition(|_| self.random.one_in(2));
                numbers = rising.into_iter().chain(falling.into_iter().rev()).collect();
            }
            _ => {}
        }
        numbers
    }

    fn balanced(&mut self, len: usize) -> Vec<i64> {
        let common = 1 + self.random.below(self.pool.classes()).max(self.random.below(2));
        let mut classes = Vec::with_capacity(len);
        for class in 0..self.pool.classes() {
            classes.extend(std::iter::repeat_n(class, self.random.below(4)));
        }
        self.random.shuffle(&mut classes);
        classes.truncate(len);
        classes.extend((classes.len()..len).map(|place| place % common));
        self.random.shuffle(&mut classes);
        classes.into_iter().map(|class| self.pool.of_class(class, self.random)).collect()
    }

    fn grid(&mut self, pattern: Pattern, height: usize, width: usize) -> Vec<i64> {
        let len = height * width;
        let plain = self.random.one_in(2);
        let mut cells: Vec<i64> = (0..len).map(|_| if plain { self.unusual() } else { self.any() }).collect();
        match pattern {
            Pattern::Blocks => {
                for _ in 0..self.random.between(1, 4) {
                    let rows = 1 + self.random.below(height);
                    let square = height > 1 && self.random.one_in(2);
                    let columns = if square { rows.min(width) } else { 1 + self.random.below(width) };
                    let (top, left) = (self.telling(height - rows + 1), self.telling(width - columns + 1));
                    for row in top..top + rows {
                        cells[row * width + left..][..columns].fill_with(|| self.usual());
                    }
                    if self.random.one_in(3) {
                        cells[(top + self.telling(rows)) * width + left + self.telling(columns)] = self.unusual();
                    }
                }
            }
            Pattern::Path => {
                // Corner to corner, or from the top to the bottom.
                let falls = self.random.one_in(2);
                let (mut row, mut column) = (0, if falls { self.telling(width) } else { 0 });
                let drift = self.random.pick(&[&[-1, 0, 1][..], &[-1, 1], &[1], &[-1], &[0], &[-2, 2, 0]]);
                while row < height && column < width {
                    cells[row * width + column] = self.usual();
                    if falls {
                        (row, column) = (row + 1, column.saturating_add_signed(self.random.pick(drift)).min(width - 1));
                    } else if self.random.below(height - row + width - column - 2) < height - row - 1 {
                        row += 1;
                    } else {
                        column += 1;
                    }
                }
            }
            _ => {
                let (by_row, exact) = (self.random.one_in(3), self.random.one_in(3));
                let classes: Vec<usize> =
                    (0..height.max(width)).map(|_| self.random.below(self.pool.classes())).collect();
                for (place, cell) in cells.iter_mut().enumerate() {
                    if exact || !self.random.one_in(8) {
                        *cell = self
                            .pool
                            .of_class(classes[if by_row { place / width } else { place % width }], self.random);
                    }
                }
            }
        }
        cells
    }
}
