//! Reads that a list is sorted, that its elements differ, or that it is a permutation.

use super::subjects::{Place, Subject};
use super::{INEXPRESSIBLE, Outcome, Reader};
use crate::text::pattern;

/// Words that add nothing to "sorted" or "distinct".
const FILLERS: &str = "all the of in is are a an each every both and order value values integer integers element \
    elements string strings number numbers character characters entries has have will contains contain consists \
    consist given array list pair pairs pairwise there only node nodes tree word words letters points linked \
    strictly mutually node's";

pub fn says_sorted(text: &str) -> bool {
    pattern!(r"(?i)sorted|creasing|scending").is_match(text)
}

impl Reader {
    pub(super) fn permutation(&mut self, text: &str) -> Option<Outcome> {
        let numbers = pattern!(
            r"^(.+?) (?:is a|are) permutations? of (?:all |the |integers |numbers |from |in |range )*",
            r"[\[(]?([01])(?:, ?\d)*(?:,? ?\.\.\.? ?,? ?| to |, ?)(n|n ?- ?1|\w+\.length(?: - 1)?)[\])]?$"
        );
        let found = numbers.captures(text)?;
        let places = self.listed(&found[1])?;
        Some(places.into_iter().try_for_each(|place| self.permute(place.param, u8::from(&found[2] == "1"))))
    }

    pub(super) fn permute(&mut self, param: usize, base: u8) -> Outcome {
        self.draft.params[param].bounds.permutation = Some(base);
        Ok(())
    }

    pub(super) fn order_phrase(&mut self, text: &str) -> Option<Outcome> {
        let said = pattern!(
            r"(?i)\b(unique|distinct|(no|does not contain|do not contain)( any)? (duplicate|repeated)s?",
            r"|sorted|(non-?)?(in|de)creasing|(a|de)scending)\b"
        );
        if !said.is_match(text) {
            return None;
        }
        let rest = said.replace_all(text, " ").replace("Node.val", "node").replace("node.val", "node");
        let (mut places, mut columns, mut is_inside) = (Vec::new(), Vec::new(), false);
        let words: Vec<&str> =
            pattern!(r"[A-Za-z][\w.']*(\[\w+\])*|[^\s,()\[\]]").find_iter(&rest).map(|word| word.as_str()).collect();
        for (index, word) in words.iter().enumerate() {
            let named = if *word == "a" && index > 0 { Vec::new() } else { self.places(word) };
            if let [Subject::Column(param, column)] = self.subjects(word)[..] {
                columns.push((param, column));
            } else if !named.is_empty() {
                let is_holder = index > 0 && ["of", "in"].contains(&words[index - 1]);
                is_inside |=
                    is_holder || words.get(index + 1).is_some_and(|next| next.starts_with("con") || *next == "does");
                places.extend(named.into_iter().filter(|place| !places.contains(place)).collect::<Vec<_>>());
            } else if !FILLERS.split(' ').any(|filler| filler.eq_ignore_ascii_case(word)) {
                return None;
            }
        }
        if places.is_empty() && columns.is_empty() {
            let is_of_nodes = pattern!(r"(?i)node|tree|list").is_match(text);
            places = if is_of_nodes { self.places("Node") } else { self.only_list() };
        }
        let is_sorted = says_sorted(text);
        Some(match (&places[..], &columns[..]) {
            ([] | [_], [(param, 0), ..])
                if !is_sorted && columns.iter().enumerate().all(|(index, column)| *column == (*param, index)) =>
            {
                self.distinct_rows(*param, columns.len())
            }
            // "All of a and b are distinct" may mean across both.
            ([_, ..], [])
                if is_sorted
                    || places.len() == 1
                    || places.iter().all(|place| self.draft.params[place.param].has_nodes()) =>
            {
                places.iter().try_for_each(|place| self.order(*place, is_inside, text))
            }
            _ => Err(INEXPRESSIBLE.into()),
        })
    }

    pub(super) fn only_list(&self) -> Vec<Place> {
        let lists = self.params().filter(|(_, param)| param.depth() > 0).map(|(param, _)| Place { param, indices: 0 });
        Some(lists.collect::<Vec<_>>()).filter(|lists| lists.len() == 1).unwrap_or_default()
    }

    /// No two rows agree in their first `width` columns.
    pub(super) fn distinct_rows(&mut self, param: usize, width: usize) -> Outcome {
        let bounds = &mut self.draft.params[param].bounds;
        match bounds.columns.len() {
            _ if bounds.graph.is_some() && width > 1 => Ok(()),
            all if all <= width => {
                bounds.orders[0].distinct = true;
                Ok(())
            }
            _ if width > 1 => self.graph(param, &[]),
            _ => Err(INEXPRESSIBLE.into()),
        }
    }

    /// `is_inside` says that the words are about what the place holds, not about the place among its like.
    pub(super) fn order(&mut self, place: Place, is_inside: bool, text: &str) -> Outcome {
        let text = text.to_lowercase();
        let param = &self.draft.params[place.param];
        let is_sorted = says_sorted(&text);
        let level = if is_inside || is_sorted { place.indices } else { place.indices.saturating_sub(1) };
        let level = level.min(param.depth().saturating_sub(1));
        let is_about_leaves = pattern!(r"integer|number|value|element|character|letter").is_match(&text);
        let is_rows = param.ty.dimensions() > 1 && level == 0;
        if param.depth() == 0
            || level > 1
            || (is_rows && (is_sorted || is_about_leaves))
            || (level > 0 && !is_inside && !is_sorted)
        {
            return Err(INEXPRESSIBLE.into());
        }
        if is_rows && param.is_table() {
            return self.distinct_rows(place.param, usize::MAX);
        }
        let order = &mut self.draft.params[place.param].bounds.orders[level];
        if is_sorted {
            let descends = pattern!(r"non-?increasing|(^|[^-n])decreasing|descending").is_match(&text);
            order.sorted = Some(if descends { "\"descending\"" } else { "true" });
        }
        order.distinct |= pattern!(r"unique|distinct|duplicate|repeated|strictly").is_match(&text);
        if pattern!(r"(^|[^-n])(in|de)creasing").is_match(&text) {
            // This may mean strictly, and is taken so unless a sample repeats a value.
            _ = self.tried(|reader| {
                reader.draft.params[place.param].bounds.orders[level].distinct = true;
                Ok(())
            });
        }
        Ok(())
    }
}
