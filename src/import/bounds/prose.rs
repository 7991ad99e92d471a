//! Finds what the prose promises of the input. A promise that the bounds do not keep is left unread.

use super::orders::says_sorted;
use super::phrases::bare;
use super::subjects::Place;
use super::{INEXPRESSIBLE, Outcome, Reader};
use crate::description::constant;
use crate::description::signature::Type;
use crate::import::comparison::is_about_answers;
use crate::import::draft::{HIGH, LOW, Parameter};
use crate::text::names::identifiers;
use crate::text::pattern;

const UNKEPT: &str = "a guarantee that the bounds do not capture";

/// The part of a sentence that tells of the input, not of the task.
pub fn premise(sentence: &str) -> &str {
    let task = pattern!(
        r"(?i)\b(return|find|determine|compute|calculate|check|write|implement|your task|construct|convert|sort|partition|delete|remove|how many|you (need|have|want) to)\b"
    );
    task.find(sentence).map_or(sentence, |task| &sentence[..task.start()])
}

pub fn introduces(premise: &str) -> bool {
    pattern!(r"(?i)^(there (is|are|exists?)|you (have|are (also )?provided)|we have|consider)\b|\bgiven\b")
        .is_match(premise)
}

impl Reader {
    /// The lists that a text names, or the only one that there is.
    pub(super) fn lists_in(&self, text: &str) -> Vec<Place> {
        let is_named = |param: &Parameter| {
            let mut words = pattern!(r"\w+( [A-Za-z])?").find_iter(text);
            words.any(|word| word.as_str() == param.name())
                || (param.name() != "a" && identifiers(text).any(|word| word == param.name()))
                || text.contains(&format!(" {} and ", param.name()))
        };
        let lists = self.params().filter(|(_, param)| param.depth() > 0 && is_named(param));
        Some(lists.map(|(param, _)| Place { param, indices: 0 }).collect::<Vec<_>>())
            .filter(|lists| !lists.is_empty())
            .unwrap_or_else(|| self.only_list())
    }

    pub(super) fn guarantees_in(&mut self, sentence: &str) {
        let promise = pattern!(
            r"(?i)guarantee|\bgenerated (such|so|in such)|\bassumed? |\bit is known\b|\btest ?cases\b|\bfits? (in|into|within|on)\b.*\bbit",
            r"|\b(exactly|only|at least) one (valid |unique )?(solution|answer)|\b(solution|answer) (always )?exists\b.*\balways",
            r"|\bwill (always|never)\b|\balways (exists?|valid|possible)|\bis always\b|\bthere will (not )?be\b|\bensured\b",
            r"|^(also|note that|moreover|in addition),? \w+\[\S+ [=!<>]?= "
        );
        let is_rule = pattern!(r"^If .*return|can guarantee|optimally").is_match(sentence);
        if promise.is_match(sentence) && !is_rule && !is_about_answers(sentence) {
            let read = |reader: &mut Self| match reader.as_formula(sentence) {
                Some(formula) => reader.formula(&formula),
                None => reader.phrase(sentence),
            };
            if self.lost_power(sentence).is_some() || self.tried(read).is_err() {
                self.draft.leave_unread(sentence, UNKEPT);
            }
            return;
        }
        let text = bare(premise(sentence));
        let describes = pattern!(r"(?i)^(the |each |all |every |no two |both )+([\w\[\]]+ ){1,5}(is|are|has|have)\b")
            .is_match(&text)
            && !pattern!(r"(?i)\b(if|when|called|defined|considered)\b|\bis (the|a|an) ").is_match(&text);
        let names_input = self.params().any(|(_, param)| param.name().len() > 1 && text.contains(param.name()));
        let is_of_input =
            names_input || pattern!(r"(?i)\b(row|column|node|input|integer|value|element)s?\b").is_match(&text);
        let has_lists = self.params().any(|(_, param)| param.depth() > 0);
        if !(introduces(&text) && (has_lists || text.contains("iven")) || describes && is_of_input && has_lists) {
            return;
        }
        let property = pattern!(
            r"(?i)\b(not necessarily \w+|(?:binary search tree|bst)s?|(?:perfect|complete|full|balanced|special) binary|trees?|acyclic|dag|connected (?:\w+ ){0,2}graph",
            r"|sorted|(?:non-?)?(?:in|de)creasing|(?:a|de)scending|distinct|unique|no duplicates?|no two|permutation|binary (?:array|string|matrix|grid)",
            r"|valid|non-?overlapping|disjoint|prime|palindrom\w+|rotated|balanced|(?:even|odd) (?:length|size|integer|number)|(?:same|equal) (?:length|size)",
            r"|positive|square|anagrams?|expression|formula|equation|format|encoded|separated|traversal|exactly (?:one|once|twice|two)|leading zero\w*",
            r"|represent\w* (?:an?|the|two) (?:[\w-]+ ){0,2}(?:number|integer|time|date)s?)\b"
        );
        for found in property.find_iter(&text) {
            let word = found.as_str().to_lowercase();
            if self.tried(|reader| reader.property(&word, &text)).is_err() {
                self.draft.leave_unread(sentence, format!("\"{word}\" is {UNKEPT}"));
            }
        }
    }

    /// Makes sure that the input has the property that `word` names in `text`.
    fn property(&mut self, word: &str, text: &str) -> Outcome {
        let lists = self.lists_in(text);
        let params: Vec<&Parameter> = lists.iter().map(|list| &self.draft.params[list.param]).collect();
        let kept = |is_kept: bool| if is_kept { Ok(()) } else { Err(INEXPRESSIBLE.to_owned()) };
        let any = |has: fn(&Parameter) -> bool| params.iter().any(|param| has(param));
        let has_nodes = self.draft.params.iter().any(Parameter::has_nodes);
        let has_text = self.draft.params.iter().any(|param| param.depth() > 0 && param.is_text());
        // With one list, or with "two sorted arrays", it is plain which the word is about.
        let is_plain = !lists.is_empty() && (lists.len() == 1 || pattern!(r"\b(two|three|both)\b").is_match(text));
        let is_of_list = is_plain
            && pattern!(
                r"(?i)(sorted|distinct|unique|creasing),? (\S+ ){0,2}(array|list|integers|strings|numbers|words|values)",
                r"|(is|are|\]|\w,?) sorted in \S+( \S+)? order($|,| and|\.)|(integers|values|elements) (of \w+ )?are (unique|distinct)"
            )
            .is_match(text)
            && !pattern!(r"(?i)absolute|rotated|\bby\b|\brow|\bcolumn").is_match(text);
        match word {
            _ if word.starts_with("not ") => Ok(()),
            "bst" | "bsts" | "binary search tree" | "binary search trees" => self.search_trees(),
            "tree" | "trees" if has_nodes || self.draft.params.iter().all(|param| param.depth() == 0) => Ok(()),
            "tree" | "trees" if text.contains("binary") => kept(false),
            "tree" | "trees" => self.graph(self.edges()?, &["tree"]),
            "acyclic" | "dag" => self.graph(self.edges()?, &["acyclic"]),
            _ if word.starts_with("connected") => self.graph(self.edges()?, &["connected"]),
            "distinct" | "unique" | "no duplicates" | "no duplicate" => {
                let is_kept = |param: &Parameter| {
                    let bounds = &param.bounds;
                    bounds.orders.iter().any(|order| order.distinct)
                        || bounds.permutation.is_some()
                        || bounds.search_tree
                        || bounds.graph.is_some()
                };
                kept(any(is_kept)).or_else(|cause| match is_of_list && lists.len() == 1 {
                    true => self.order(lists[0], true, word),
                    false => Err(cause),
                })
            }
            _ if says_sorted(word) => {
                let is_kept = any(|param| param.bounds.orders.iter().any(|order| order.sorted.is_some()));
                kept(is_kept && !text.contains("olumn")).or_else(|cause| match is_of_list {
                    true => lists.iter().try_for_each(|list| self.order(*list, true, &without_sameness(text))),
                    false => Err(cause),
                })
            }
            "permutation" if any(|param| param.bounds.permutation.is_some()) => Ok(()),
            "permutation" => {
                let first = pattern!(r"permutation of [\w ]*?\[?([01])\b")
                    .captures(text)
                    .filter(|_| is_plain)
                    .ok_or(INEXPRESSIBLE)?;
                lists.iter().try_for_each(|list| self.permute(list.param, u8::from(&first[1] == "1")))
            }
            _ if word.starts_with("binary") => self.binary(&lists),
            "positive" => self.positive(text),
            "square" => kept(!any(|param| {
                param.ty.dimensions() > 1
                    && param.bounds.shape != Some("square")
                    && param.bounds.lens[1].exact.is_none()
            })),
            _ if word.starts_with("same") || word.starts_with("equal") => {
                kept(lists.len() > 1 || any(|param| param.is_text() && param.bounds.shape == Some("rectangular")))
            }
            _ if word.starts_with("even") || word.starts_with("odd") => {
                kept(self.draft.forms.iter().flat_map(|form| &form.require).any(|condition| condition.contains("%2")))
            }
            "expression" | "formula" | "equation" | "format" | "encoded" | "separated" => kept(!has_text),
            _ if word.starts_with("represent") || word.starts_with("leading") => {
                kept(!has_nodes && !any(|param| param.is_text() || param.name().contains("digit")))
            }
            _ => kept(false),
        }
    }

    fn binary(&mut self, lists: &[Place]) -> Outcome {
        let is_binary = |param: &Parameter| {
            let ends = &param.bounds.range.ends;
            param.bounds.alphabet.as_ref().is_some_and(|alphabet| alphabet.len() == 2)
                || (ends[LOW] == ["0"] && ends[HIGH] == ["1"])
        };
        match lists {
            _ if lists.iter().any(|list| is_binary(&self.draft.params[list.param])) => Ok(()),
            [only] => self
                .choices(&format!("{} consists of 0 and 1", self.draft.params[only.param].name()))
                .unwrap_or(Err(INEXPRESSIBLE.into())),
            _ => Err(INEXPRESSIBLE.into()),
        }
    }

    /// "Positive integers" is kept unless every number that the text names may be less.
    fn positive(&self, text: &str) -> Outcome {
        let is_named = |param: &&Parameter| text.split(|c: char| !c.is_alphanumeric()).any(|word| word == param.name());
        let may_be_less = |param: &Parameter| {
            let lows = param.bounds.range.ends[LOW].iter().filter_map(|low| constant(low));
            matches!(param.ty.innermost(), Type::Int | Type::Long) && lows.into_iter().any(|low| low < 1.0)
        };
        let mut named = self.draft.params.iter().filter(is_named).peekable();
        let is_unkept = named.peek().is_some() && named.all(may_be_less) && !text.contains("negative");
        if is_unkept { Err(INEXPRESSIBLE.into()) } else { Ok(()) }
    }
}

/// So that a sentence's "sorted" is read apart from its "distinct", which may be about something else.
fn without_sameness(text: &str) -> String {
    pattern!(r"(?i)unique|distinct|duplicate|repeated").replace_all(text, "").into_owned()
}
