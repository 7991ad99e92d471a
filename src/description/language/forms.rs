//! Builds the description of a function, a class or standard input, and of a group within one.

use std::collections::BTreeMap;

use toml::Spanned;

use super::bounds::{Tightening, blank, narrow};
use super::parser::{Names, unknown_value};
use super::spec::{GroupSpec, InputSpec, Text, ValueSpec};
use crate::description::field::{Field, Form};
use crate::description::range::Range;
use crate::description::signature::{Link, Signature};
use crate::description::text::Layout;
use crate::description::{Description, Format, Total};
use crate::text::settings::Mistake;

const MAX_FIELDS: usize = 64;

type Specs<'a> = &'a [Spanned<ValueSpec>];

impl Description {
    /// `forms` has the parameters and conditions of the function, or of a class's constructor and then each method.
    pub fn of_signature(
        signature: &Signature,
        forms: &[(Specs, &[Spanned<Text>])],
        calls: Option<&Spanned<Text>>,
    ) -> Result<Self, Mistake> {
        let names: Vec<&String> = match signature {
            Signature::Function { function, .. } => vec![&function.name],
            Signature::Class { name, methods, .. } => {
                [name].into_iter().chain(methods.iter().map(|method| &method.name)).collect()
            }
        };
        let format = Format::Json(signature.clone());
        let mut description = Self { format, forms: Vec::new(), repeats: None, totals: Vec::new() };
        for (index, (name, (specs, require))) in names.into_iter().zip(forms).enumerate() {
            description.add_form(name, specs)?;
            description.require(index, require)?;
        }
        description.repeats = description.is_class().then(Range::default);
        description.restrict(calls, &BTreeMap::new())?;
        Ok(description)
    }

    pub fn of_stdin(spec: &InputSpec) -> Result<Self, Mistake> {
        let repeats = spec.cases.as_ref().map(|_| Range::default());
        let format = Format::Lines(Layout::default());
        let mut description = Self { format, forms: Vec::new(), repeats, totals: Vec::new() };
        description.add_form("input", spec.values.get_ref())?;
        description.restrict(spec.cases.as_ref(), &spec.totals)?;
        description.require(0, &spec.require)?;
        description.format = Format::Lines(Layout::new(spec, &description.forms[0].fields)?);
        Ok(description)
    }

    /// This description with a group's bounds added.
    pub fn within(&self, group: &GroupSpec) -> Result<Self, Mistake> {
        let mut description = self.clone();
        for (name, spec) in &group.bounds {
            let ValueSpec { name: None, ty: None, separator: None, counted: None, .. } = spec.get_ref() else {
                return Err(Mistake::at(spec, "a group tightens bounds; it cannot change a name, type or layout"));
            };
            if spec.get_ref().is_staged() {
                return Err(Mistake::at(spec, "a group tightens bounds; it cannot change what a function gets"));
            }
            let named = |form: &Form| form.fields.iter().position(|field| field.name == *name.get_ref());
            if self.forms.iter().all(|form| named(form).is_none()) {
                let known = self.forms.iter().flat_map(|form| &form.fields);
                return Err(Mistake::at(name, unknown_value(name.get_ref(), known)));
            }
            for (form, field) in self.forms.iter().enumerate().filter_map(|(index, form)| Some((index, named(form)?))) {
                description.tighten(form, field, spec)?;
            }
        }
        description.restrict(group.cases.as_ref(), &group.totals)?;
        description.require(0, &group.require)?;
        Ok(description)
    }

    fn add_form(&mut self, name: &str, specs: Specs) -> Result<(), Mistake> {
        if let Some(extra) = specs.get(MAX_FIELDS) {
            return Err(Mistake::at(extra, format!("there may be at most {MAX_FIELDS} values")));
        }
        let mut fields: Vec<Field> = Vec::new();
        for spec in specs {
            let field = blank(spec)?;
            if fields.iter().any(|earlier| earlier.name == field.name) {
                return Err(Mistake::at(spec, "this name is used twice; rename one"));
            }
            let ValueSpec { separator, counted, .. } = spec.get_ref();
            if matches!(self.format, Format::Json(_)) && (separator.is_some() || counted.is_some()) {
                return Err(Mistake::at(spec, "`separator` and `counted` are for [input]; a parameter is JSON"));
            }
            if matches!(self.format, Format::Lines(_)) && (spec.get_ref().is_staged() || field.ty.is_called_node()) {
                return Err(Mistake::at(spec, "only a [function] may have this kind of value"));
            }
            fields.push(field);
        }
        if let Some(staging) = self.staging() {
            for link in &staging.links {
                match *link {
                    Link::Find { value, within } => {
                        fields[value].node_of = Some((within, staging.excludes_last(within)))
                    }
                    Link::Cycle { list, position } => {
                        let text = format!("-1..len({})", fields[list].name);
                        let range = Names { own: &fields, ..Names::default() }.range(&text, false);
                        fields[position].range = range.map_err(|cause| Mistake::at(&specs[position], cause))?;
                    }
                    Link::Join { .. } => {}
                }
            }
        }
        self.forms.push(Form { name: name.to_owned(), fields, order: Vec::new(), conditions: Vec::new() });
        specs.iter().enumerate().try_for_each(|(field, spec)| self.tighten(self.forms.len() - 1, field, spec))
    }

    fn names(&self, form: usize) -> Names<'_> {
        let constructor = if form > 0 { self.forms[0].fields.as_slice() } else { &[] };
        Names { own: &self.forms[form].fields, constructor, ..Names::default() }
    }

    fn tighten(&mut self, form: usize, index: usize, spec: &Spanned<ValueSpec>) -> Result<(), Mistake> {
        let mut conditions = Vec::new();
        let base = i64::from(matches!(self.format, Format::Lines(_)));
        let field = self.forms[form].fields[index].clone();
        let field = Tightening { field, names: self.names(form), base, conditions: &mut conditions };
        let field = field.apply(spec.get_ref())?;
        let form = &mut self.forms[form];
        for size in field.size_bounds().flat_map(|bound| bound.uses()) {
            form.fields[size].is_size = form.fields[size].depth() == 0 && !form.fields[size].is_real();
        }
        form.fields[index] = field;
        form.conditions.extend(conditions);
        form.order = dependency_order(&form.fields).ok_or_else(|| {
            let name = &form.fields[index].name;
            Mistake::at(
                spec,
                format!("the bounds of `{name}` depend on `{name}` itself; move one of them to `require`"),
            )
        })?;
        Ok(())
    }

    /// Adds the bounds on all the cases or calls together.
    fn restrict(
        &mut self,
        repeats: Option<&Spanned<Text>>,
        totals: &BTreeMap<String, Spanned<Text>>,
    ) -> Result<(), Mistake> {
        if let Some(text) = repeats {
            let range = self.repeats.as_mut();
            let range = range.ok_or_else(|| Mistake::at(text, "this needs `cases` in [input], or a [class]"))?;
            narrow(range, text, &Names::default())?;
        }
        for (text, bound) in totals {
            if self.repeats.is_none() || self.is_class() {
                return Err(Mistake::at(bound, "totals are sums over a file's cases, so [input] needs `cases`"));
            }
            let term = self.names(0).expression(text).map_err(|cause| Mistake::at(bound, cause))?;
            let mut range = Range::default();
            narrow(&mut range, bound, &Names::default())?;
            self.totals.push(Total { text: text.clone(), term, range });
        }
        Ok(())
    }

    fn require(&mut self, form: usize, conditions: &[Spanned<Text>]) -> Result<(), Mistake> {
        for text in conditions {
            let condition = self.names(form).condition(&text.get_ref().spelled());
            self.forms[form].conditions.push(condition.map_err(|cause| Mistake::at(text, cause))?);
        }
        Ok(())
    }
}

/// `None` if the fields depend on each other in a circle.
fn dependency_order(fields: &[Field]) -> Option<Vec<usize>> {
    let uses: Vec<Vec<usize>> = fields.iter().enumerate().map(|(own, field)| field.uses(own)).collect();
    let mut order = Vec::new();
    while order.len() < fields.len() {
        let ready = |index: &usize| !order.contains(index) && uses[*index].iter().all(|used| order.contains(used));
        order.push((0..fields.len()).find(ready)?);
    }
    Some(order)
}
