//! What a name in a constraint stands for: `k`, `nums[i]`, `grid[i].length`, `Node.val`, `u_i`.

use super::Reader;
use crate::import::draft::{Column, Parameter, Span};
use crate::text::names::letters;
use crate::text::pattern;

/// A number that a constraint can bound. It holds the index of its parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Scalar(usize),
    Len(usize, usize),
    Cells(usize),
    Sum(usize),
    /// Each number in the value.
    Leaf(usize),
    Column(usize, usize),
}

/// A parameter with some indices after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub param: usize,
    pub indices: usize,
}

impl Subject {
    pub fn param(self) -> usize {
        let (Self::Scalar(param)
        | Self::Len(param, _)
        | Self::Cells(param)
        | Self::Sum(param)
        | Self::Leaf(param)
        | Self::Column(param, _)) = self;
        param
    }

    pub fn is_element(self) -> bool {
        matches!(self, Self::Leaf(_) | Self::Column(..))
    }
}

impl Reader {
    pub(super) fn params(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.draft.params.iter().enumerate()
    }

    /// A class may have a parameter of one name in several methods.
    pub(super) fn named(&self, name: &str) -> Vec<usize> {
        let matching = |fits: &dyn Fn(&Parameter) -> bool| -> Vec<usize> {
            self.params().filter(|(_, param)| fits(param)).map(|(index, _)| index).collect()
        };
        let exact = matching(&|param| param.name() == name);
        match name {
            _ if !exact.is_empty() => exact,
            "Node" | "node" => matching(&Parameter::has_nodes),
            // One letter is likelier the statement's own name for a size than a solution's for a parameter.
            _ if name.len() == 1 => Vec::new(),
            _ => matching(&|param| param.names.iter().any(|known| letters(known) == letters(name))),
        }
    }

    /// `text` is a name with indices that run freely, such as `grid[i][j]`.
    pub(super) fn places(&self, text: &str) -> Vec<Place> {
        let Some(found) = pattern!(r"^(\w+?)(_[ij])?((?:\[[A-Za-z]\w*\])*)$").captures(text) else { return Vec::new() };
        let mut indices: Vec<&str> = found[3].split_terminator(']').map(|index| &index[1..]).collect();
        let count = indices.len() + usize::from(found.get(2).is_some());
        indices.dedup();
        let is_free =
            indices.len() == found[3].matches('[').count() && indices.iter().all(|index| self.named(index).is_empty());
        let fits = |param: &usize| is_free && count <= self.draft.params[*param].depth();
        self.named(&found[1]).into_iter().filter(fits).map(|param| Place { param, indices: count }).collect()
    }

    pub(super) fn subjects(&self, text: &str) -> Vec<Subject> {
        let params = &self.draft.params;
        if let Some(list) = text.strip_suffix(".length") {
            let places = self.places(&list.replace("[0]", "[i]")).into_iter();
            let level = |Place { param, indices }| {
                let level = if list == "Node" { params[param].ty.dimensions() } else { indices };
                (level < params[param].depth()).then_some(Subject::Len(param, level))
            };
            return places.filter_map(level).collect();
        }
        if let Some(list) = text.strip_suffix(".val") {
            let places = self.places(list).into_iter().filter(|place| params[place.param].has_nodes());
            return places
                .filter(|_| list.eq_ignore_ascii_case("node"))
                .map(|place| Subject::Leaf(place.param))
                .collect();
        }
        if let Some(found) = pattern!(r"^(\w+\[[a-z]\])\[(\d)\]$").captures(text) {
            let tables = self.places(&found[1]).into_iter().filter(|place| params[place.param].is_table());
            return tables.map(|place| Subject::Column(place.param, found[2].parse().unwrap_or(0))).collect();
        }
        if let Some(subjects) = self.aliases.get(&text.replace('_', "")).filter(|_| self.named(text).is_empty()) {
            return subjects.clone();
        }
        let number = |Place { param, indices }| match params[param].depth() {
            _ if params[param].is_text() => None,
            0 => Some(Subject::Scalar(param)),
            depth => (indices == depth).then_some(Subject::Leaf(param)),
        };
        let numbers: Vec<Subject> = self.places(text).into_iter().filter_map(number).collect();
        // Rows may be named with one index, `[x_i, y_i]`, and bounded with another or none.
        let stem = pattern!(r"_[a-z]$").replace(text, "").replace('_', "");
        let columns = ["i", "j", ""].iter().find_map(|index| self.aliases.get(&format!("{stem}{index}")));
        let columns =
            columns.filter(|subjects| numbers.is_empty() && subjects.iter().all(|subject| subject.is_element()));
        columns.cloned().unwrap_or(numbers)
    }

    /// Learns the names in `edges[i] = [u_i, v_i]`.
    pub(super) fn name_columns(&mut self, text: &str) {
        let rows = pattern!(r"(\w+)\[[a-z]\] (?:==?|is|is of the form) \[ ?([A-Za-z]\w*(?:, ?[A-Za-z]\w*)+) ?\]");
        for found in rows.captures_iter(text) {
            let tables: Vec<usize> =
                self.named(&found[1]).into_iter().filter(|param| self.draft.params[*param].is_table()).collect();
            for (param, (index, name)) in
                tables.into_iter().flat_map(|param| found[2].split(',').enumerate().map(move |name| (param, name)))
            {
                let (name, subject) = (name.trim(), Subject::Column(param, index));
                let is_free = self.named(name).is_empty() && name != "i";
                let column = self.column(param, index);
                if is_free {
                    column.name = name.to_owned();
                }
                let known = self.aliases.entry(name.replace('_', "")).or_default();
                known.extend(Some(subject).filter(|subject| !known.contains(subject)));
            }
        }
    }

    pub(super) fn column(&mut self, param: usize, index: usize) -> &mut Column {
        let bounds = &mut self.draft.params[param].bounds;
        let width = bounds.lens[1].exact.as_ref().and_then(|width| width.parse().ok()).filter(|width| *width < 10);
        while bounds.columns.len() <= index.max(width.unwrap_or(1_usize).saturating_sub(1)) {
            bounds.columns.push(Column { name: format!("c{}", bounds.columns.len()), span: Span::default() });
        }
        &mut bounds.columns[index]
    }

    /// The subject that bears this one's bounds.
    pub(super) fn bearer(&self, subject: Subject) -> Subject {
        std::iter::successors(Some(subject), |subject| self.equals.get(subject).copied()).last().unwrap_or(subject)
    }

    /// A subject's bounds may name only those of a lower rank, so they never go in a circle.
    pub(super) fn rank(&self, subject: Subject) -> (usize, u8, usize, usize) {
        let param = &self.draft.params[subject.param()];
        let (class, within) = match subject {
            Subject::Scalar(_) if ["n", "m"].contains(&param.name()) => (0, 0),
            Subject::Len(_, level) => (1, level),
            Subject::Cells(_) | Subject::Sum(_) => (1, usize::MAX),
            Subject::Scalar(_) => (2, 0),
            Subject::Leaf(_) => (3, 0),
            Subject::Column(_, column) => (3, column + 1),
        };
        (usize::from(param.form > 0), class, subject.param(), within)
    }

    /// As an expression of the description language, where there is one.
    pub(super) fn spelled(&self, subject: Subject) -> Option<String> {
        let param = &self.draft.params[subject.param()];
        match subject {
            Subject::Scalar(_) => Some(param.name().to_owned()),
            Subject::Len(_, level) if self.is_ragged(subject) && level > 0 => None,
            Subject::Len(_, level) => Some(format!("len({}{})", param.name(), "[0]".repeat(level))),
            Subject::Sum(_) => Some(format!("sum({})", param.name())),
            Subject::Column(_, index) => {
                Some(param.bounds.columns.get(index).map_or_else(|| format!("c{index}"), |column| column.name.clone()))
            }
            Subject::Cells(_) | Subject::Leaf(_) => None,
        }
    }

    /// Whether this is the length of lists that each have their own.
    pub(super) fn is_ragged(&self, subject: Subject) -> bool {
        let param = &self.draft.params[subject.param()];
        match (subject, param.bounds.shape) {
            (Subject::Len(_, 1), Some(shape)) => shape == "ragged",
            (Subject::Len(_, level @ 1..), shape) => level >= param.ty.dimensions() || shape == Some("ragged"),
            _ => false,
        }
    }

    pub(super) fn span(&mut self, subject: Subject) -> Option<&mut Span> {
        if let Subject::Column(param, index) = subject {
            return Some(&mut self.column(param, index).span);
        }
        let bounds = &mut self.draft.params[subject.param()].bounds;
        match subject {
            Subject::Scalar(_) | Subject::Leaf(_) => Some(&mut bounds.range),
            Subject::Len(_, level) => bounds.lens.get_mut(level),
            Subject::Cells(_) => Some(&mut bounds.cells),
            Subject::Sum(_) | Subject::Column(..) => None,
        }
    }
}
