//! Draws the value of one field.

use super::patterns::Painter;
use super::pool::Pool;
use super::{Drawing, Extent, MAX_VALUES, Palette, Pattern, shapes};
use crate::description::Random;
use crate::description::expression::Scope;
use crate::description::field::{Domain, Field, Form};
use crate::description::range::Range;
use crate::description::signature::Type;
use crate::description::value::{Value, ranking};

impl Drawing<'_> {
    /// `None` if the value would be too large.
    pub(super) fn value(&mut self, form: &Form, index: usize, scope: &Scope) -> Option<Value> {
        let field = &form.fields[index];
        if let nodes @ [_, ..] = field.candidates(scope.own) {
            return Some(Value::Whole(nodes[self.random.between(0, nodes.len() as i64 - 1) as usize].whole()));
        }
        if field.is_size && field.choices.is_none() {
            return Some(Value::Whole(self.choose_len(self.len_limits(form, index, &[], scope)) as i64));
        }
        if field.depth() == 0 {
            return Some(self.scalar(&field.domain(&field.range, scope)));
        }
        let mut limits = vec![self.len_limits(form, index, &[], scope)];
        if let Some(graph) = &field.graph {
            let nodes = Some(graph.node_count(scope)).filter(|nodes| *nodes <= MAX_VALUES)?;
            let (least, most) = shapes::edge_counts(graph, nodes);
            limits[0] = (limits[0].0.clamp(least, most), limits[0].1.clamp(least, most));
        }
        let mut lens: Vec<usize> = Vec::new();
        for level in 0..field.depth() {
            if level > 0 {
                limits.push(self.len_limits(form, index, &lens, scope));
            }
            lens.push(if field.is_ragged(level) { limits[level].1 as usize } else { self.choose_len(limits[level]) });
            if !field.is_ragged(level) {
                limits[level] = (lens[level] as i64, lens[level] as i64);
            }
        }
        lens.iter()
            .try_fold(1_usize, |cells, len| cells.checked_mul((*len).max(1)).filter(|cells| *cells <= MAX_VALUES))?;
        let mut value = self.lists(&limits);
        let own_len = |_, level| value.len_at(level) as i64;
        let ranges = field.leaf_ranges(&Scope { guess: Some(&own_len), ..*scope }, lens[0]);
        match field.columns.is_empty() {
            true => self.fill(field, &ranges[0], &mut value),
            false => self.fill_rows(field, &ranges, &mut value, scope),
        }
        Some(value)
    }

    /// Nested lists with unset leaves.
    fn lists(&mut self, limits: &[(i64, i64)]) -> Value {
        let [outer, inner @ ..] = limits else { return Value::Unset };
        Value::List((0..self.choose_len(*outer)).map(|_| self.lists(inner)).collect())
    }

    fn pool(&mut self, domain: &Domain) -> Pool {
        // Values that share a seed and a range share their numbers, as a key and the array that it is sought in should.
        let mut random = Random::new(self.shared_seed.unwrap_or_else(|| self.random.seed()));
        let palette = self.strategy.palette.unwrap_or_else(|| random.pick(Palette::MIX));
        Pool::new(palette, (domain.low, domain.high), self.size, &mut random)
    }

    fn scalar(&mut self, domain: &Domain) -> Value {
        if self.strategy.palette.is_none() && !self.previous.is_empty() && self.random.one_in(3) {
            let terms = self.random.pick(&[1, 1, 2, 3]);
            let sum = (0..terms).fold(0_i64, |sum, _| sum.saturating_add(self.random.pick(&self.previous)));
            if (domain.low..=domain.high).contains(&sum) {
                return domain.leaf(sum);
            }
        }
        domain.leaf(self.pool(domain).any(&mut self.random))
    }

    fn numbers(&mut self, domain: &Domain, len: usize, width: usize) -> Vec<i64> {
        let pool = self.pool(domain);
        let mix = if width < len { Pattern::GRID_MIX } else { Pattern::LIST_MIX };
        let pattern = self.strategy.pattern.unwrap_or_else(|| self.random.pick(mix));
        Painter { pool: &pool, random: &mut self.random, previous: &self.previous }.paint(pattern, len, width.max(1))
    }

    /// One of the ways to pick from a range that differs from element to element.
    fn leaning(&mut self) -> fn(&Domain, &mut Random) -> i64 {
        let leanings: [fn(&Domain, &mut Random) -> i64; 7] = [
            |domain, _| domain.low,
            |domain, _| domain.high,
            |domain, random| domain.low.saturating_add(random.between(0, 2)),
            |domain, random| domain.high.saturating_sub(random.between(0, 2)),
            |domain, random| domain.low.saturating_add(random.magnitude(domain.count() - 1)),
            |domain, random| random.between(domain.low, domain.high),
            |domain, random| random.between(domain.low, domain.high),
        ];
        match self.strategy.palette {
            Some(Palette::Lowest) => leanings[0],
            Some(Palette::Highest) => leanings[1],
            _ => self.random.pick(&leanings),
        }
    }

    fn fill(&mut self, field: &Field, range: &Range, value: &mut Value) {
        let domain = field.domain(range, &Scope::default());
        let mut rows = value.lists_mut(field.depth() - 1);
        if range.is_constant() {
            let len = rows.iter().map(|row| row.len()).sum();
            let is_grid = !field.is_ragged(field.depth() - 1) || rows.iter().all(|row| row.len() == rows[0].len());
            let numbers = self.numbers(&domain, len, rows.first().filter(|_| is_grid).map_or(len, |row| row.len()));
            rows.iter_mut()
                .flat_map(|row| row.iter_mut())
                .zip(&numbers)
                .for_each(|(leaf, number)| *leaf = domain.leaf(*number));
            self.previous = numbers;
        } else {
            let leaning = self.leaning();
            for (index, leaf) in rows.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
                let domain = field.domain(range, &Scope { index, ..Scope::default() });
                *leaf = domain.leaf(leaning(&domain, &mut self.random));
            }
        }
        if field.depth() > 1 && field.orders[0].distinct {
            self.vary_repeats(value, field.depth(), |_, random| domain.leaf(random.between(domain.low, domain.high)));
        } else if field.orders[0].distinct && self.strategy.pattern.is_none() && self.random.one_in(2) {
            // Equal numbers are pushed apart in order, which would otherwise leave every list half sorted.
            value
                .at_mut(1)
                .into_iter()
                .for_each(|leaf| *leaf = domain.leaf(self.random.between(domain.low, domain.high)));
        }
        if *field.ty.innermost() == Type::TreeNode {
            for tree in value.lists_mut(field.depth() - 1) {
                let ranks = shapes::ranks(tree.len(), &mut self.random);
                tree.iter_mut().zip(ranks).for_each(|(node, rank)| *node = Value::Node { value: node.whole(), rank });
            }
        }
    }

    fn fill_rows(&mut self, field: &Field, ranges: &[Range], value: &mut Value, scope: &Scope) {
        let len = value.items().len();
        for (column, range) in ranges.iter().enumerate() {
            let numbers = range.is_constant().then(|| self.numbers(&field.domain(range, scope), len, len));
            let leaning = self.leaning();
            for (index, row) in value.lists_mut(1).into_iter().enumerate() {
                let domain = field.domain(range, &Scope { index, row, ..Scope::default() });
                let number =
                    numbers.as_ref().map_or_else(|| leaning(&domain, &mut self.random), |numbers| numbers[index]);
                row[column] = domain.leaf(number);
            }
        }
        if let Some(graph) = &field.graph {
            let edges = shapes::edges(graph, graph.node_count(scope), len, &mut self.random);
            value.at_mut(1).into_iter().zip(edges).for_each(|(edge, ends)| graph.set_ends(edge, ends));
        } else if field.orders[0].distinct {
            self.vary_repeats(value, 2, |column, random| {
                let domain = field.domain(&ranges[column], &Scope::default());
                domain.leaf(random.between(domain.low, domain.high))
            });
        }
    }

    /// Draws again the rows that repeat an earlier one. Those that still do are dropped when the input is repaired.
    fn vary_repeats(&mut self, value: &mut Value, depth: usize, leaf: impl Fn(usize, &mut Random) -> Value) {
        let Value::List(rows) = value else { return };
        for _ in 0..if self.strategy.extent == Extent::Any { 2 } else { 8 } {
            let ranking = ranking(rows);
            let repeats: Vec<usize> =
                ranking.windows(2).filter(|pair| rows[pair[0]] == rows[pair[1]]).map(|pair| pair[1]).collect();
            if repeats.is_empty() {
                return;
            }
            for row in repeats {
                for (place, slot) in rows[row].at_mut(depth - 1).into_iter().enumerate() {
                    *slot = leaf(place, &mut self.random);
                }
            }
        }
    }
}
