//! Applies the keys of one value to its field. Keys only ever tighten, so a group's are applied in the same way.

use toml::Spanned;

use super::parser::Names;
use super::spec::{Direction, GraphSpec, Lens, Sorted, Text, ValueSpec};
use crate::description::expression::{Expression, Number, Operator};
use crate::description::field::{Field, Graph, Order, Shape};
use crate::description::range::{Condition, Range};
use crate::description::signature::{Param, Type};
use crate::description::value::Value;
use crate::text::settings::Mistake;

/// A field with no bounds.
pub(super) fn blank(spec: &Spanned<ValueSpec>) -> Result<Field, Mistake> {
    let Param { name, ty } = ValueSpec::in_case(spec)?;
    let is_list = match ty.innermost() {
        Type::String => spec.get_ref().one_of.is_none(),
        other => matches!(other, Type::ListNode | Type::TreeNode),
    };
    Ok(Field {
        name,
        lens: vec![Range::default(); ty.dimensions() + usize::from(is_list)],
        shape: Shape::Ragged,
        cells: Range::default(),
        range: Range::default(),
        columns: Vec::new(),
        choices: (*ty.innermost() == Type::Bool).then(|| vec![Value::Whole(0), Value::Whole(1)]),
        decimals: 5,
        orders: Default::default(),
        permutation: None,
        graph: None,
        node_of: None,
        is_size: false,
        ty,
    })
}

pub(super) struct Tightening<'a> {
    pub field: Field,
    pub names: Names<'a>,
    /// The first node of a graph that does not state it.
    pub base: i64,
    pub conditions: &'a mut Vec<Condition>,
}

/// Narrows `range` to what `text` says.
pub(super) fn narrow(range: &mut Range, text: &Spanned<Text>, names: &Names) -> Result<(), Mistake> {
    narrow_by(range, &text.get_ref().spelled(), names, false).map_err(|cause| Mistake::at(text, cause))
}

fn narrow_by(range: &mut Range, text: &str, names: &Names, real: bool) -> Result<(), String> {
    range.intersect(names.range(text, real)?);
    if range.is_empty() { Err(format!("no number fits `{text}` and the other bounds; check its ends")) } else { Ok(()) }
}

impl Tightening<'_> {
    pub fn apply(mut self, spec: &ValueSpec) -> Result<Field, Mistake> {
        let (ty, depth, earlier_shape) = (self.field.ty.clone(), self.field.depth(), self.field.shape);
        let numeric = !self.field.is_text() && *ty.innermost() != Type::Bool && !ty.is_called_node();
        let whole = numeric && !self.field.is_real();
        let table = numeric && depth == 2 && ty.dimensions() == 2;

        if let Some(range) = self.key(&spec.range, numeric, "numbers")? {
            let mut narrowed = self.field.range.clone();
            self.narrow_leaves(&mut narrowed, range, &range.get_ref().spelled(), &[])?;
            self.field.columns.iter_mut().for_each(|column| column.intersect(narrowed.clone()));
            self.field.range = narrowed;
        }
        if let Some(decimals) = self.key(&spec.decimals, self.field.is_real(), "doubles")? {
            self.field.decimals = Some(*decimals.get_ref())
                .filter(|digits| *digits <= 15)
                .ok_or_else(|| Mistake::at(decimals, "a double holds at most 15 decimals"))?;
        }
        let spelled = *ty.innermost() == Type::Char || (self.field.is_text() && depth > ty.dimensions());
        if let Some(alphabet) = self.key(&spec.alphabet, spelled, "characters and strings without `one_of`")? {
            let letters = letters(alphabet.get_ref());
            if *ty.innermost() == Type::Char && !letters.iter().all(char::is_ascii) {
                return Err(Mistake::at(alphabet, "a `char` is ASCII; use `string` for other characters"));
            }
            self.choose(alphabet, letters.into_iter().map(Value::of_char).collect())?;
        }
        let listable = *ty.innermost() != Type::String || depth == ty.dimensions();
        if let Some(one_of) =
            self.key(&spec.one_of, listable, "values that have no `alphabet` or `len` of their own")?
        {
            let choices = one_of.get_ref().iter().map(|choice| {
                leaf(ty.innermost(), choice)
                    .ok_or_else(|| Mistake::at(one_of, format!("{choice} is not a valid `{}`", ty.innermost())))
            });
            self.choose(one_of, choices.collect::<Result<_, _>>()?)?;
        }
        if let Some(len) = self.key(&spec.len, depth > 0, "arrays, strings, lists and trees")? {
            self.lens(len)?;
        }
        if let Some(shape) =
            self.key(&spec.shape, ty.dimensions() > 1 || (spelled && depth > 1), "arrays of arrays or of strings")?
        {
            self.field.shape = earlier_shape.stricter(*shape.get_ref());
        }
        if let Some(cells) = self.key(&spec.cells, depth > 1, "arrays of arrays or of strings")? {
            narrow(&mut self.field.cells, cells, &self.names)?;
        }
        if let Some(columns) = self.key(&spec.columns, table, "arrays of rows of numbers")? {
            self.columns(columns)?;
        }
        self.key(&spec.sorted, depth > 0, "arrays, strings and lists")?;
        self.key(&spec.distinct, depth > 0, "arrays, strings, lists and trees")?;
        self.order(0, &spec.sorted, &spec.distinct);
        if let Some(each) = self.key(&spec.each, depth > 1, "arrays of arrays, strings or lists")? {
            self.order(1, &each.get_ref().sorted, &each.get_ref().distinct);
        }
        if let Some(permutation) = self.key(&spec.permutation, whole && depth == 1, "one list of whole numbers")? {
            let base = permutation.get_ref().base.into();
            if let Some(earlier) = self.field.permutation.replace(base).filter(|earlier| *earlier != base) {
                self.contradict("has one base", [earlier, base].map(i128::from));
            }
            self.field.orders[0].distinct = true;
        }
        let trees = *ty.innermost() == Type::TreeNode && depth <= 2;
        if self.key(&spec.search_tree, trees, "a TreeNode")?.is_some_and(|flag| *flag.get_ref()) {
            self.field.orders[depth - 1] = Order { sorted: true, descending: false, distinct: true };
        }
        if let Some(graph) = self.key(&spec.graph, table && whole, "an int[][] of edges")? {
            self.graph(graph.get_ref())?;
        }
        Ok(self.field)
    }

    /// The key, if it is there and suits the field's type.
    fn key<'k, T>(
        &self,
        key: &'k Option<Spanned<T>>,
        suits: bool,
        use_: &str,
    ) -> Result<Option<&'k Spanned<T>>, Mistake> {
        let Field { name, ty, .. } = &self.field;
        match key {
            Some(key) if !suits => Err(Mistake::at(key, format!("this key is for {use_}, but `{name}` is `{ty}`"))),
            _ => Ok(key.as_ref()),
        }
    }

    fn narrow_leaves(
        &self,
        range: &mut Range,
        at: &Spanned<Text>,
        text: &str,
        columns: &[String],
    ) -> Result<(), Mistake> {
        let names = Names { columns, index: self.field.depth() > 0, ..self.names };
        narrow_by(range, text, &names, self.field.is_real()).map_err(|cause| Mistake::at(at, cause))?;
        let Field { name, ty, .. } = &self.field;
        let overflows = |end: &Expression| match (end, ty.innermost()) {
            (Expression::Number(Number::Whole(end)), Type::Long) => i64::try_from(*end).is_err(),
            (Expression::Number(Number::Whole(end)), ty) => *ty != Type::Double && i32::try_from(*end).is_err(),
            _ => false,
        };
        if range.ends().any(overflows) {
            let cause = format!("this does not fit `{name}`, which is `{ty}`; an `int` has 32 bits and a `long` 64");
            return Err(Mistake::at(at, cause));
        }
        Ok(())
    }

    fn choose<T>(&mut self, key: &Spanned<T>, mut choices: Vec<Value>) -> Result<(), Mistake> {
        choices.sort_by(Value::compare);
        choices.dedup();
        if let Some(earlier) = &self.field.choices {
            choices.retain(|choice| earlier.binary_search_by(|known| known.compare(choice)).is_ok());
        }
        if choices.is_empty() {
            return Err(Mistake::at(key, "this leaves nothing to choose from"));
        }
        self.field.choices = Some(choices);
        Ok(())
    }

    fn lens(&mut self, len: &Spanned<Lens>) -> Result<(), Mistake> {
        let levels = match len.get_ref() {
            Lens::Outermost(text) => std::slice::from_ref(text),
            Lens::Levels(levels) => levels,
        };
        let Field { name, ty, lens, shape, .. } = &mut self.field;
        if levels.len() > lens.len() {
            return Err(Mistake::at(len, format!("`{name}` is `{ty}`, so it has {} length(s)", lens.len())));
        }
        if levels.len() > 1 && ty.dimensions() > 1 && lens[1] == Range::default() && *shape == Shape::Ragged {
            *shape = Shape::Rectangular;
        }
        for (range, text) in lens.iter_mut().zip(levels) {
            let text = text.spelled();
            let Some(stated) = range.exact().cloned() else {
                narrow_by(range, &text, &self.names, false).map_err(|cause| Mistake::at(len, cause))?;
                continue;
            };
            // A length that another value states must stay exact, so the bound goes to that value.
            let range = self.names.range(&text, false).map_err(|cause| Mistake::at(len, cause))?;
            self.conditions.extend(range.conditions_on(stated, format!("len({name}) in {text}")));
        }
        Ok(())
    }

    fn columns(&mut self, columns: &Spanned<Vec<Spanned<Text>>>) -> Result<(), Mistake> {
        let count = columns.get_ref().len();
        if count == 0 || ![0, count].contains(&self.field.columns.len()) {
            return Err(Mistake::at(columns, "give one range for each number in a row"));
        }
        self.set_width(count);
        let mut names = Vec::new();
        for (index, column) in columns.get_ref().iter().enumerate() {
            let text = column.get_ref().spelled();
            let (name, text) = text.split_once(':').unwrap_or(("", &text));
            let mut range = self.field.columns[index].clone();
            self.narrow_leaves(&mut range, column, text, &names)?;
            self.field.columns[index] = range;
            names.push(name.trim().to_owned());
        }
        Ok(())
    }

    fn set_width(&mut self, width: usize) {
        let Field { name, columns, range, lens, shape, .. } = &mut self.field;
        columns.resize(width, range.clone());
        *shape = shape.stricter(Shape::Rectangular);
        let exact = Expression::whole(width as i128);
        let earlier = std::mem::replace(&mut lens[1], Range::exactly(exact.clone()));
        let mut both = earlier.clone();
        both.intersect(lens[1].clone());
        if !earlier.is_constant() || both.is_empty() {
            self.conditions.extend(earlier.conditions_on(exact, format!("len({name}[0]) == {width}")));
        }
    }

    fn order(&mut self, level: usize, sorted: &Option<Spanned<Sorted>>, distinct: &Option<Spanned<bool>>) {
        let (order, sorted) = (&mut self.field.orders[level], sorted.as_ref().map(Spanned::get_ref));
        let opposite = if order.descending { Direction::Ascending } else { Direction::Descending };
        let is_reversed = order.sorted && matches!(sorted, Some(Sorted::Direction(given)) if *given == opposite);
        order.sorted |= !matches!(sorted, None | Some(Sorted::Flag(false)));
        order.descending |= matches!(sorted, Some(Sorted::Direction(Direction::Descending)));
        order.distinct |= distinct.as_ref().is_some_and(|flag| *flag.get_ref());
        if is_reversed {
            self.contradict("is sorted in one direction", [1, -1]);
        }
    }

    /// No input is valid then. The problem still opens, since judging on its cases needs no bounds.
    fn contradict(&mut self, claim: &str, sides: [i128; 2]) {
        let [one, other] = sides.map(Expression::whole);
        self.conditions.extend(Range::exactly(one).conditions_on(other, format!("{} {claim}", self.field.name)));
    }

    fn graph(&mut self, spec: &GraphSpec) -> Result<(), Mistake> {
        let nodes = self.names.expression(&spec.nodes.get_ref().spelled());
        let nodes = nodes.map_err(|cause| Mistake::at(&spec.nodes, cause))?;
        let base = spec.base.map_or(self.base, i64::from);
        let directed = spec.directed.unwrap_or(false);
        let fresh = Graph { nodes, base, directed, simple: false, connected: false, acyclic: false, tree: false };
        let is_new = self.field.graph.is_none();
        let graph = self.field.graph.get_or_insert(fresh);
        graph.tree |= spec.tree;
        graph.connected |= spec.connected || spec.tree;
        graph.acyclic |= spec.acyclic || spec.tree;
        graph.simple |= spec.simple.unwrap_or(is_new);
        let first = Expression::whole(graph.base.into());
        let last = Expression::binary(Operator::Add, graph.nodes.clone(), Expression::whole((graph.base - 1).into()));
        self.set_width(self.field.columns.len().max(2 + usize::from(spec.weight.is_some())));
        let nodes = Range { low: Some(first), high: Some(last) };
        self.field.columns[..2].iter_mut().for_each(|column| column.intersect(nodes.clone()));
        if let Some(weight) = &spec.weight {
            let mut range = self.field.columns[2].clone();
            self.narrow_leaves(&mut range, weight, &weight.get_ref().spelled(), &[])?;
            self.field.columns[2] = range;
        }
        Ok(())
    }
}

fn letters(alphabet: &str) -> Vec<char> {
    let spans = |low: char, high: char| {
        let same_kind = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase]
            .iter()
            .any(|is_kind| is_kind(&low) && is_kind(&high));
        (same_kind && low < high) || (low, high) == (' ', '~')
    };
    let written: Vec<char> = alphabet.chars().collect();
    let (mut rest, mut letters) = (written.as_slice(), Vec::new());
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) = match after {
            ['-', last, after @ ..] if spans(*first, *last) => (last, after),
            _ => (first, after),
        };
        letters.extend(*first..=*last);
    }
    letters
}

fn leaf(ty: &Type, choice: &toml::Value) -> Option<Value> {
    use toml::Value::{Boolean, Float, Integer, String};
    match (ty, choice) {
        (Type::Bool, Boolean(flag)) => Some(Value::Whole((*flag).into())),
        (Type::Double, Float(real)) if real.is_finite() => Some(Value::Real(*real)),
        (Type::Double, Integer(whole)) => Some(Value::Real(*whole as f64)),
        (Type::String, String(text)) => Some(Value::of_text(text)),
        (Type::Char, String(text)) if text.len() == 1 => text.chars().next().map(Value::of_char),
        (Type::Long, Integer(whole)) => Some(Value::Whole(*whole)),
        (Type::Int | Type::ListNode | Type::TreeNode, Integer(whole)) => {
            i32::try_from(*whole).ok().map(|_| Value::Whole(*whole))
        }
        _ => None,
    }
}
