//! Writes a draft as the `problem.toml` that a person would write.

use std::path::Path;

use super::draft::{Bounds, Draft, Form, HIGH, LOW, Order, Parameter, Sample, Span};
use crate::description::signature::Type;
use crate::problem::{Limits, PROBLEM_FILE, Problem};
use crate::text::settings::SettingsFile;

const WIDTH: usize = 120;

const UNREAD_ADVICE: &str = "\
# No test is generated while this list has entries. Say each one in the bounds below or in a validator, or decide
# that any input will do, and then delete it.";

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

pub fn problem_file(draft: &Draft) -> String {
    let title = draft.title.iter().map(|title| ("title", quoted(title)));
    let mut head = lines(&title.chain(draft.limits.clone()).collect::<Vec<_>>());
    if !draft.unread.is_empty() {
        head += &format!("\n{UNREAD_ADVICE}\nunread = [\n");
        for unread in &draft.unread {
            let reason = unread.reason.replace(char::is_control, " ");
            head += &format!("    # {reason}\n    {},\n", quoted(&unread.text));
        }
        head += "]\n";
    }
    format!("{head}{}", tables(draft)).trim_start().to_owned()
}

/// All that the loader could object to.
pub fn settings(draft: &Draft) -> String {
    lines(&draft.limits) + &tables(draft)
}

/// Such as `int climb(int n)`.
pub fn summary(draft: &Draft) -> String {
    let Some(first) = draft.forms.first() else { return "stdin/stdout".into() };
    if draft.is_class {
        return format!("class {} with {} method(s)", first.name, draft.forms.len() - 1);
    }
    let params: Vec<_> = draft.params.iter().map(|param| format!("{} {}", param.declared(), param.name())).collect();
    format!("{} {}({})", returns(first), first.name, params.join(", "))
}

fn tables(draft: &Draft) -> String {
    let params = |form: usize, indent: &str, taken: usize| {
        let own = draft.params.iter().filter(|param| param.form == form);
        list(&own.map(parameter).collect::<Vec<_>>(), indent, taken)
    };
    let rest = |form: &Form| {
        let require = array(form.require.iter().map(|condition| quoted(condition)));
        form.keys.iter().cloned().chain((!form.require.is_empty()).then_some(("require", require))).collect::<Vec<_>>()
    };
    let head = |form: &Form| vec![("name", quoted(&form.name)), ("returns", quoted(&returns(form)))];
    let mut text = match &draft.forms[..] {
        [] => String::new(),
        [constructor, methods @ ..] if draft.is_class => {
            let method = |(index, form): (usize, &Form)| {
                let taken = inline(&[head(form), rest(form)].concat()).len() + 16;
                let params = Some(("params", params(index + 1, "    ", taken))).filter(|(_, list)| list != "[]");
                inline(&[head(form), Vec::from_iter(params), rest(form)].concat())
            };
            let mut keys = vec![("name", quoted(&constructor.name))];
            keys.extend(range("calls", &draft.calls));
            keys.push(("constructor", params(0, "", 14)));
            keys.push(("methods", list(&methods.iter().enumerate().map(method).collect::<Vec<_>>(), "", WIDTH)));
            format!("\n[class]\n{}", lines(&[keys, rest(constructor)].concat()))
        }
        [function, ..] => {
            let keys = [head(function), vec![("params", params(0, "", 9))], rest(function)].concat();
            format!("\n[function]\n{}", lines(&keys))
        }
    };
    if !draft.compare.is_empty() {
        text += &format!("\n[compare]\n{}", lines(&draft.compare));
    }
    text
}

fn returns(form: &Form) -> String {
    form.returns.as_ref().map_or_else(|| "void".into(), Type::to_string)
}

fn parameter(param: &Parameter) -> String {
    let bounds = &param.bounds;
    let mut keys = vec![("name", quoted(param.name())), ("type", quoted(&param.declared().to_string()))];
    keys.extend(param.keys.clone());
    let has_columns = bounds.columns.iter().any(|column| !column.span.is_empty());
    let mut lens = &bounds.lens[..];
    if has_columns || bounds.graph.is_some() {
        lens = &lens[..1];
    } else if param.is_text() && !bounds.one_of.is_empty() {
        lens = &lens[..param.ty.dimensions()];
    }
    match &lens[..lens.iter().rposition(|span| !span.is_empty()).map_or(0, |last| last + 1)] {
        [] => {}
        [only] => keys.extend(range("len", only)),
        levels => keys.push(("len", array(levels.iter().map(|level| quoted(&span(level)))))),
    }
    keys.extend(bounds.shape.map(|shape| ("shape", quoted(shape))));
    keys.extend(range("cells", &bounds.cells));
    if bounds.graph.is_none() && bounds.permutation.is_none() {
        keys.extend(range("range", &bounds.range));
        keys.extend(has_columns.then(|| ("columns", columns(bounds))));
    }
    keys.extend(bounds.alphabet.iter().map(|alphabet| ("alphabet", quoted(alphabet))));
    keys.extend((!bounds.one_of.is_empty()).then(|| ("one_of", array(bounds.one_of.iter().cloned()))));
    keys.extend(order(bounds.orders[0]));
    keys.extend(Some(order(bounds.orders[1])).filter(|each| !each.is_empty()).map(|each| ("each", inline(&each))));
    keys.extend(bounds.permutation.map(|base| ("permutation", format!("{{ base = {base} }}"))));
    keys.extend(bounds.search_tree.then(|| ("search_tree", "true".into())));
    if let Some(graph) = &bounds.graph {
        let mut inner = vec![("nodes", quoted(&graph.nodes))];
        inner.extend((graph.base != 0).then(|| ("base", graph.base.to_string())));
        inner.extend(graph.flags.iter().map(|flag| (*flag, "true".into())));
        let weight = bounds.columns.get(2).map(|third| if third.span.is_empty() { &bounds.range } else { &third.span });
        inner.extend(weight.map(|weight| ("weight", quoted(&span(weight)))));
        keys.push(("graph", inline(&inner)));
    }
    inline(&keys)
}

fn columns(bounds: &Bounds) -> String {
    array(bounds.columns.iter().map(|column| quoted(&format!("{}: {}", column.name, span(&column.span)))))
}

fn order(order: Order) -> Vec<(&'static str, String)> {
    let sorted = order.sorted.map(|direction| ("sorted", direction.to_owned()));
    sorted.into_iter().chain(order.distinct.then(|| ("distinct", "true".into()))).collect()
}

fn range(key: &'static str, range: &Span) -> Option<(&'static str, String)> {
    (!range.is_empty()).then(|| (key, quoted(&span(range))))
}

fn span(span: &Span) -> String {
    let end = |side: usize, tightest: &str| match &span.ends[side][..] {
        [] => String::new(),
        [only] => only.clone(),
        several => format!("{tightest}({})", several.join(", ")),
    };
    match (&span.exact, end(LOW, "max"), end(HIGH, "min")) {
        (Some(exact), ..) => exact.clone(),
        (None, low, high) if high.is_empty() => format!("{low}.."),
        (None, low, high) => format!("{low}..={high}"),
    }
}

fn lines(keys: &[(&str, String)]) -> String {
    keys.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}

fn inline(keys: &[(&str, String)]) -> String {
    format!("{{ {} }}", keys.iter().map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", "))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

/// An item a line, unless there is just one and it fits beside the `taken` columns.
fn list(items: &[String], indent: &str, taken: usize) -> String {
    match items {
        [] => "[]".into(),
        [only] if taken + only.len() + 2 <= WIDTH => format!("[{only}]"),
        _ => format!("[\n{}{indent}]", items.iter().map(|item| format!("{indent}    {item},\n")).collect::<String>()),
    }
}

impl Draft {
    /// Loads the draft as the judge will, and checks the samples against it.
    pub fn check(&self, limits: Limits) -> Result<Problem, String> {
        let file = SettingsFile::from_bytes(Path::new(PROBLEM_FILE), settings(self).as_bytes());
        let problem = Problem::from_settings(&file, Path::new("draft"), Vec::new(), limits).map_err(|cause| {
            let cause = cause.to_string();
            cause.lines().next().unwrap_or_default().to_owned()
        })?;
        if let (Some(description), Some(signature)) = (&problem.description, &problem.signature) {
            for (index, Sample { input, answer }) in self.samples.iter().enumerate() {
                let breaks = |cause: String| format!("sample {} disagrees: {cause}", index + 1);
                description.read(input.as_bytes()).map_err(|cause| breaks(cause.to_string()))?;
                signature.read_answer(answer.as_bytes()).map_err(|cause| breaks(cause.to_string()))?;
            }
        }
        Ok(problem)
    }
}
