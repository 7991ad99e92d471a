//! Reads that a list of edges is a tree or a simple graph, and that a tree of nodes is a search tree.

use std::collections::HashSet;

use super::{INEXPRESSIBLE, Outcome, Reader};
use crate::description::signature::Type;
use crate::import::draft::{Graph, HIGH, LOW};
use crate::text::pattern;

impl Reader {
    pub(super) fn graph_phrase(&mut self, text: &str) -> Option<Outcome> {
        let text = pattern!(r"(?i)\b(the |given |input |array |valid |an? )").replace_all(text, "").to_lowercase();
        let search_tree = pattern!(r"^(\w+) is (binary search tree|bst)$");
        let tree = pattern!(r"^(\w+ )?(represents?|forms?|is) (undirected )?tree( and there is no repeated edges)?$");
        let connected = pattern!(r"^graph is connected$");
        let acyclic = pattern!(r"^graph is (directed and acyclic|directed acyclic graph|dag)$");
        let simple = pattern!(
            r"^(there (are|is)|graph (contains|has)) no ((repeated|duplicate|multiple|parallel|self)[- ](edge|road|connection|loop|highway)s?",
            r"(,? (and|or|nor)( no)? )?)+( (in graph|between (any )?two \w+|between (any )?pair of \w+))?$",
            r"|^there is at most one (edge|road) (between|connecting) (any|every|each) (two|pair of) \w+$|^all edges are (distinct|unique)$"
        );
        if search_tree.is_match(&text) {
            return Some(self.search_trees());
        }
        let kinds = [(tree, &["tree"][..]), (connected, &["connected"]), (acyclic, &["acyclic"]), (simple, &[])];
        let (_, flags) = kinds.into_iter().find(|(kind, _)| kind.is_match(&text))?;
        Some(self.edges().and_then(|edges| match self.graph(edges, flags) {
            // Ordered ends, `u < v`, are no graph to the judge, but leave only equal rows to rule out.
            Err(_) if flags.is_empty() && self.has_ordered_ends(edges) => self.distinct_rows(edges, 2),
            outcome => outcome,
        }))
    }

    fn has_ordered_ends(&self, edges: usize) -> bool {
        matches!(&self.draft.params[edges].bounds.columns[..], [from, to] if to.span.ends[LOW].contains(&format!("{}+1", from.name)))
    }

    pub(super) fn search_trees(&mut self) -> Outcome {
        let mut trees = self.draft.params.iter_mut().filter(|param| *param.ty.innermost() == Type::TreeNode).peekable();
        trees.peek().ok_or(INEXPRESSIBLE)?;
        trees.for_each(|tree| tree.bounds.search_tree = true);
        Ok(())
    }

    /// The one parameter that lists the edges.
    pub(super) fn edges(&self) -> Result<usize, String> {
        let tables = || self.params().filter(|(_, param)| param.is_table());
        let is_named = |name: &str| pattern!(r"(?i)edge|road|connection|highway").is_match(name);
        let named: Vec<_> = tables().filter(|(_, param)| is_named(param.name())).collect();
        match (&named[..], &tables().collect::<Vec<_>>()[..]) {
            ([(only, _)], _) | ([], [(only, _)]) => Ok(*only),
            _ => Err(INEXPRESSIBLE.into()),
        }
    }

    /// What the sentence that defines the rows says, or else the whole statement, or else a sample.
    fn is_directed(&self, param: usize) -> Option<bool> {
        let said = |text: &str| {
            let both_ways = pattern!(r"(?i)undirected|bi-?direction|two-way|(both|either) (direction|way)|vice versa");
            let one_way = pattern!(r"(?i)\b(directed|uni-?direction|one-way|DAG\b)");
            if both_ways.is_match(text) { Some(false) } else { one_way.is_match(text).then_some(true) }
        };
        let row = format!("{}[", self.draft.params[param].name());
        let defines = |sentence: &&String| sentence.contains(&row) && pattern!(r"\[ ?\w+, ?\w+").is_match(sentence);
        let definition = self.prose.iter().find(defines).map_or("", String::as_str);
        let implied = || {
            let definition = &definition[definition.find(&row)?..];
            let unlike_ends = pattern!(
                r"(?i)\bfrom ([a-z]\S* ){1,3}to\b|\[ ?(from|src|source|par|prev|winner)\w*,",
                r"|\b(before|after|first if|prerequisite|depends|parent|boss|trusts|follows|beats|than)\b"
            );
            let alike_ends = pattern!(r"(?i)\b(between|connect\w*|adjacent|friends)\b");
            if unlike_ends.is_match(definition) { Some(true) } else { alike_ends.is_match(definition).then_some(false) }
        };
        let stated = said(definition).or_else(|| said(&self.prose.join(" ")));
        stated.or_else(|| self.has_opposite_edges(param).then_some(true)).or_else(implied)
    }

    fn has_opposite_edges(&self, param: usize) -> bool {
        let mut tables = self
            .draft
            .samples
            .iter()
            .filter_map(|sample| serde_json::from_str::<Vec<Vec<i64>>>(sample.input.lines().nth(param)?).ok());
        tables.any(|rows| {
            let edges: HashSet<_> = rows.iter().filter_map(|row| row.first_chunk::<2>().copied()).collect();
            edges.iter().any(|[from, to]| from != to && edges.contains(&[*to, *from]))
        })
    }

    /// Makes a table a graph with no loops or repeated edges, whose nodes are the range of its first two columns.
    pub(super) fn graph(&mut self, param: usize, flags: &[&'static str]) -> Outcome {
        self.column(param, 1);
        let is_directed = self.is_directed(param);
        if is_directed.is_none() && self.draft.params[param].bounds.graph.is_none() {
            let name = self.draft.params[param].name();
            self.draft
                .notes
                .push(format!("`{name}` is taken as undirected; if it is not, add `directed = true` to `graph`"));
        }
        let bounds = &mut self.draft.params[param].bounds;
        let ends =
            |index: usize| Some(&bounds.columns[index].span).filter(|span| !span.is_empty()).unwrap_or(&bounds.range);
        let (nodes, base) = match (&ends(0).ends[LOW][..], &ends(0).ends[HIGH][..]) {
            _ if ends(0) != ends(1) || bounds.columns.len() > 3 => return Err(INEXPRESSIBLE.into()),
            ([low], [high]) if low == "0" => {
                (high.strip_suffix("-1").map_or_else(|| format!("{high}+1"), Into::into), 0)
            }
            ([low], [high]) if low == "1" => (high.clone(), 1),
            _ => return Err(INEXPRESSIBLE.into()),
        };
        let graph = bounds.graph.get_or_insert(Graph { nodes, base, flags: Vec::new() });
        let directed = (is_directed == Some(true)).then_some("directed");
        graph.flags.extend(directed.iter().chain(flags).filter(|flag| !graph.flags.contains(flag)).collect::<Vec<_>>());
        if flags.contains(&"tree") {
            // A tree has its number of edges by itself.
            bounds.lens[0].exact = None;
        }
        Ok(())
    }
}
