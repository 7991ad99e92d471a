//! Writes the few lines of C that read a case's arguments, call the submission and write its result.
//!
//! They follow the submission, under its macros, and measure its types with `sizeof`. So `#define int long long`,
//! `size_t` sizes and other widths need no special case.

use super::declaration::{self, declaration};
use super::source::Source;
use super::{gcc, staging};
use crate::description::signature::{Answer, Param, Signature, Staging, Type};
use crate::language::adapter::Unfit;
use crate::language::outline::{Definition, Outline, WrittenType};

const OBJECT: &str = "judge_object";

pub fn generate(source: &Source<'_>, signature: &Signature) -> Result<String, Unfit> {
    let calls = outline(source, signature).calls(signature, declaration)?;
    let prefix = calls.class.as_deref().filter(|_| matches!(signature, Signature::Class { .. })).unwrap_or_default();
    let call = |name: &str, expected: String| Call::new(source, &format!("{prefix}{name}"), expected);
    let body =
        match signature {
            Signature::Function { function, staging } => call(&calls.methods[0].name, declaration(signature))
                .statements(None, &staging.values, function.returns.as_ref(), Some(staging))?,
            Signature::Class { name: class, constructor, methods } => {
                let named = |word| {
                    source.functions().find_map(|found| suffix(&found.name, word).filter(|(start, _)| *start == prefix))
                };
                let mut create =
                    call(named("create").map_or("Create", |(_, end)| end), declaration::create(class, constructor));
                let created = create.expression(None, constructor, None, None)?;
                let mut body = format!("judge_begin_calls();\n{}void *{OBJECT} = {created};\n", create.text);
                body += "while (judge_next_call())\n";
                for (method, found) in methods.iter().zip(&calls.methods) {
                    let statements = call(&found.name, declaration::function(Some(class), method)).statements(
                        Some(OBJECT),
                        &method.params,
                        method.returns.as_ref(),
                        None,
                    )?;
                    body += &format!("if (judge_call_is(\"{}\")) {{\n{statements}}} else\n", method.name);
                }
                // A method called `free` leaves no name for the function that frees the object.
                if methods.iter().any(|method| method.name.eq_ignore_ascii_case("free")) {
                    body += &format!(";\njudge_keep({OBJECT})");
                }
                let destructor =
                    named("free").filter(|(_, end)| calls.methods.iter().all(|method| method.name != *end));
                body + ";\n" + &destructor.map(|(_, end)| format!("{prefix}{end}({OBJECT});\n")).unwrap_or_default()
            }
        };
    // The fields of a `judge_array` that the body names.
    let mut text = String::from("#undef items\n#undef sizes\n#undef rows\n");
    text += "#pragma GCC diagnostic error \"-Wint-conversion\"\n";
    text += "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n";
    text += "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n";
    for node in signature.node_types() {
        let name = node.node_name();
        let tag = if source.aliases.contains(&name) && !source.records.contains(&name) { "" } else { "struct " };
        let (definer, links) = match node {
            Type::ListNode => ("NODES", "next, next"),
            Type::RandomNode => ("NODES", "next, random"),
            Type::NaryNode => ("BRANCHING_NODES", "children, numChildren"),
            Type::GraphNode => ("BRANCHING_NODES", "neighbors, numNeighbors"),
            _ => ("NODES", "left, right"),
        };
        text += &format!("JUDGE_{definer}(judge_{node}, {tag}{name}, {links})\n");
    }
    Ok(format!("{text}void judge_case(void) {{\n{body}}}\n"))
}

/// In a class problem, each `xCreate` makes a class `x`, whose methods are the functions that start with `x`.
fn outline(source: &Source<'_>, signature: &Signature) -> Outline<'static> {
    let names = || source.functions().map(|function| function.name.as_str());
    let definitions = match signature {
        Signature::Function { .. } => names().map(|name| Definition::named(None, name)).collect(),
        Signature::Class { .. } => names()
            .filter_map(|name| suffix(name, "create"))
            .flat_map(|(class, _)| {
                names().filter_map(move |name| Some(Definition::named(Some(class), name.strip_prefix(class)?)))
            })
            .collect(),
    };
    Outline { definitions, has_error: source.outline.has_error, ..Outline::default() }
}

/// Splits `word`, in any case, off the end of a name.
fn suffix<'a>(name: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    name.split_at_checked(name.len().checked_sub(word.len())?).filter(|(_, end)| end.eq_ignore_ascii_case(word))
}

/// One call under construction.
struct Call<'a> {
    name: String,
    /// `None` if a syntax error hides it.
    function: Option<&'a Definition<'a>>,
    expected: String,
    /// The statements so far.
    text: String,
}

impl<'a> Call<'a> {
    fn new(source: &'a Source<'a>, name: &str, expected: String) -> Self {
        let function = source.functions().find(|function| function.name == name);
        Self { name: name.into(), function, text: gcc::expecting(&expected), expected }
    }

    fn statements(
        mut self,
        object: Option<&str>,
        params: &[Param],
        returns: Option<&Type>,
        staging: Option<&Staging>,
    ) -> Result<String, Unfit> {
        let call = self.expression(object, params, returns, staging)?;
        let last = match (returns, staging.map_or(Answer::Returned, |staging| staging.answer)) {
            (_, Answer::InPlace { value }) => {
                format!("{call};\n{}", write(&params[value].ty, &format!("judge_{value}")))
            }
            (_, Answer::Prefix { value }) => format!("judge_write_prefix(&judge_{value}, {call})"),
            (Some(ty @ Type::Array(_)), _) => {
                format!("judge_result.items = (void *){call};\n{}", write(ty, "judge_result"))
            }
            (Some(ty), Answer::Returned) => write(ty, &call),
            (Some(ty), answer) => staging::write_node(answer, &kind(ty).1, &call),
            (None, _) => format!("{call};\njudge_write_raw(\"null\")"),
        };
        Ok(format!("{}{last};\n", self.text))
    }

    /// Adds the statements that read the arguments, and gives the call.
    fn expression(
        &mut self,
        object: Option<&str>,
        params: &[Param],
        returns: Option<&Type>,
        staging: Option<&Staging>,
    ) -> Result<String, Unfit> {
        let mut arguments: Vec<String> = object.map(Into::into).into_iter().collect();
        for (index, Param { ty, .. }) in params.iter().enumerate() {
            let name = format!("judge_{index}");
            if let Type::Array(_) = ty {
                let sizes = self.parameters(arguments.len() + 1, ty.dimensions());
                let item =
                    self.function.and_then(|function| function.params.get(arguments.len())).map(|param| param.ty);
                self.text += &array(&name, ty, item, &sizes);
                self.text += &format!("long long {name}_length = judge_read_array(&{name});\n");
                arguments.extend([format!("{name}.items"), format!("{name}_length")]);
                arguments.extend((1..ty.dimensions()).map(|depth| format!("{name}.sizes[{depth}].rows")));
            } else {
                let (kind, nodes) = kind(ty);
                self.text += &format!("__auto_type {name} = judge_read_{kind}({nodes});\n");
                arguments.extend(match staging {
                    Some(staging) => staging.passed.contains(&index).then(|| staging::argument(staging, index)),
                    None => Some(name),
                });
            }
        }
        self.text.extend(staging.map(|staging| staging::links(staging, |ty| kind(ty).1)));
        if let Some(ty @ Type::Array(_)) = returns {
            // LeetCode's older problems have the column sizes first, so the stars tell which is which.
            let declared = self.parameters(arguments.len(), ty.dimensions());
            let mut sizes = declared.clone();
            sizes.sort_by_key(|size| size.stars);
            self.text += &array("judge_result", ty, self.function.map(|function| function.returns), &sizes);
            for (place, size) in declared.iter().enumerate() {
                let is_before = |(other, them): &(usize, &WrittenType<'_>)| (them.stars, *other) < (size.stars, place);
                let depth = declared.iter().enumerate().filter(is_before).count();
                arguments.push(format!("(void *)&judge_result.sizes[{depth}]"));
            }
        }
        match self.function {
            Some(function) if function.params.len() != arguments.len() => Err(Unfit(format!(
                "`{}` takes {} parameter(s); this problem expects:\n\n{}",
                self.name,
                function.params.len(),
                self.expected
            ))),
            _ => Ok(format!("{}({})", self.name, arguments.join(", "))),
        }
    }

    /// The `count` size parameters from `first` on, as declared or else as LeetCode has them.
    fn parameters(&self, first: usize, count: usize) -> Vec<WrittenType<'a>> {
        let declared = self.function.and_then(|function| function.params.get(first..first + count));
        declared.map_or_else(|| vec!["int".into(); count], |params| params.iter().map(|param| param.ty).collect())
    }
}

/// The harness's name for a type that is no array, and its node type's description if it has one.
fn kind(ty: &Type) -> (&'static str, String) {
    match ty {
        Type::Int | Type::Long => ("integer", String::new()),
        Type::Double => ("real", String::new()),
        Type::Bool => ("bool", String::new()),
        Type::Char => ("char", String::new()),
        Type::String => ("string", String::new()),
        Type::ListNode => ("list", format!("&judge_{ty}")),
        Type::TreeNode => ("tree", format!("&judge_{ty}")),
        Type::NaryNode => ("nary", format!("&judge_{ty}")),
        Type::GraphNode => ("graph", format!("&judge_{ty}")),
        Type::RandomNode => ("random", format!("&judge_{ty}")),
        Type::Array(_) => ("array", String::new()),
    }
}

fn write(ty: &Type, value: &str) -> String {
    match kind(ty) {
        ("array", _) => format!("judge_write_array(&{value})"),
        (kind, nodes) if nodes.is_empty() => format!("judge_write_{kind}({value})"),
        (kind, nodes) => format!("judge_write_{kind}({nodes}, {value})"),
    }
}

/// Declares a `judge_array`. `declared` is the submission's type for it.
fn array(name: &str, ty: &Type, declared: Option<WrittenType<'_>>, sizes: &[WrittenType<'_>]) -> String {
    let usual = declaration::spelling(ty.innermost());
    // A typedef may hold some of the stars.
    let item_of =
        |WrittenType { base, stars, .. }| format!("*{}({base} *)0", "*".repeat(ty.dimensions().saturating_sub(stars)));
    let item = declared.filter(|_| !usual.ends_with('*')).map_or(usual, item_of);
    let (kind, nodes) = kind(ty.innermost());
    let nodes = if nodes.is_empty() { "0" } else { &nodes };
    let widths: Vec<String> = sizes.iter().map(|size| format!("sizeof({})", size.base)).collect();
    let (depth, widths) = (ty.dimensions(), widths.join(", "));
    format!("struct judge_array {name} = {{judge_{kind}, {nodes}, {depth}, sizeof({item}), {{{widths}}}}};\n")
}
