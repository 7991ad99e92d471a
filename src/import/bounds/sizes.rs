//! Finds the sizes that a statement gives names of its own, such as `n` for the length of `nums`.

use super::Reader;
use super::formula::chain;
use super::prose::{introduces, premise};
use crate::description::constant;
use crate::text::pattern;

impl Reader {
    /// Learns the names in `n == nums.length`.
    pub(super) fn name_sizes(&mut self, formula: &str) {
        let (groups, signs) = chain(formula);
        for (pair, _) in groups.windows(2).zip(signs).filter(|(_, sign)| *sign == "==") {
            let ([left], [right]) = (&pair[0][..], &pair[1][..]) else { continue };
            for (name, meaning) in [(left, right), (right, left)] {
                let is_new = pattern!(r"^[A-Za-z]\w*$").is_match(name)
                    && self.named(name).is_empty()
                    && self.subjects(name).is_empty();
                let subjects = self.subjects(meaning);
                if is_new && !subjects.is_empty() {
                    self.aliases.insert(name.replace('_', ""), subjects);
                }
            }
        }
    }

    /// Formulas for sizes such as "an m x n matrix grid" and "an array nums of length n".
    pub(super) fn sizes_in(&self, sentence: &str) -> Vec<String> {
        let premise = premise(sentence);
        if !introduces(premise) || premise.contains("respectively") {
            return Vec::new();
        }
        let is_list =
            |name: &str, depth| self.named(name).iter().any(|param| self.draft.params[*param].depth() >= depth);
        let mut sizes = Vec::new();
        let before = pattern!(r"\b(\w+) [x*] (\w+) ((?:[\w-]+ ){0,4}[\w-]+)").captures_iter(premise);
        let before = before.filter_map(|found| {
            let grid = found[3].split(' ').find(|word| is_list(word, 2))?;
            Some([grid, &found[1], &found[2]].map(str::to_owned))
        });
        let after = pattern!(r"(\w+),? of (?:size|dimensions?) (\w+) [x*] (\w+)").captures_iter(premise);
        for [grid, rows, columns] in before.chain(after.map(|found| [1, 2, 3].map(|group| found[group].to_owned()))) {
            // Constraints that have named the sides themselves may have named them the other way round.
            let is_named = |side: &String| {
                self.aliases.get(side).is_some_and(|sizes| self.named(&grid).contains(&sizes[0].param()))
            };
            if is_list(&grid, 2) && !(is_named(&rows) && is_named(&columns) && rows != columns) {
                sizes.extend([format!("{grid}.length == {rows}"), format!("{grid}[i].length == {columns}")]);
            }
        }
        let length = pattern!(
            r"((?:\w+(?:, and |, | and ))*\w+),? (?:both |each |all )?(?:of|with|having) (?:the same |equal |a )?",
            r"(?:(?:length|size) (?:of )?([a-z]|\d+)\b( [-+] \d| [x*] \w)?|([a-z]) (?:\w+ )?(?:integers|strings|elements|numbers))"
        );
        for found in length
            .captures_iter(premise)
            .filter(|found| found.get(3).is_none_or(|more| more.as_str().contains(['-', '+'])))
        {
            let size: String = found.iter().skip(2).flatten().map(|part| part.as_str()).collect();
            let lists = found[1].split([' ', ',']).filter(|name| is_list(name, 1));
            sizes.extend(lists.map(|list| format!("{list}.length == {size}")));
        }
        if pattern!(r"(tree|list) (with|of|consisting of) n nodes").is_match(premise) && !self.named("Node").is_empty()
        {
            sizes.push("Node.length == n".into());
        }
        let lists = self.lists_in(premise);
        if pattern!(r"(same|equal) (length|size)").is_match(premise) && lists.len() > 1 {
            let others = if premise.contains("both") { lists.len() - 2 } else { 0 };
            let lengths =
                lists.iter().skip(others).map(|list| format!("{}.length", self.draft.params[list.param].name()));
            sizes.push(lengths.collect::<Vec<_>>().join(" == "));
        } else if let ([only], true) = (&lists[..], pattern!(r"strings.*(same|equal) length").is_match(premise)) {
            sizes.push(format!("{0}[i].length == {0}[j].length", self.draft.params[only.param].name()));
        }
        sizes
    }

    /// Where `n` is known only from `nums.length == 2 * n`, turns `1 <= n <= 7` into bounds on that length.
    pub(super) fn restate_sizes<T>(&self, formulas: &mut [(T, String)]) {
        for index in 0..formulas.len() {
            let definition = formulas[index].1.clone();
            let Some(found) =
                pattern!(r"^(\w+\.length) *== *(?:(\d+) *\* *)?([a-z])( *[-+] *\d+)?$").captures(&definition)
            else {
                continue;
            };
            let (len, name, [factor, offset]) =
                (&found[1], &found[3], [2, 4].map(|group| found.get(group).map(|part| part.as_str())));
            let mentions = |formula: &str| formula.split(|sign: char| !sign.is_alphanumeric()).any(|word| word == name);
            let others: Vec<usize> = (0..formulas.len())
                .filter(|other| mentions(&formulas[*other].1) && formulas[*other].1 != definition)
                .collect();
            let (&[other], true) = (&others[..], self.named(name).is_empty() && factor.is_some() != offset.is_some())
            else {
                continue;
            };
            let [low, middle, high] = formulas[other].1.split("<=").map(str::trim).collect::<Vec<_>>()[..] else {
                continue;
            };
            if middle == name {
                let scaled = |end: &str| {
                    let scaled = format!(
                        "{}{end}{}",
                        factor.map_or(String::new(), |factor| format!("{factor}*")),
                        offset.unwrap_or_default()
                    );
                    constant(&scaled).filter(|_| !end.contains('^')).map_or(scaled, |number| number.to_string())
                };
                let restated = format!("{} <= {len} <= {}", scaled(low), scaled(high));
                if [low, high].iter().all(|end| !end.contains(['+', '-'])) {
                    let multiple = factor.map_or(restated.clone(), |factor| format!("{len} % {factor} == 0"));
                    formulas
                        .iter_mut()
                        .filter(|(_, formula)| *formula == definition)
                        .for_each(|(_, formula)| formula.clone_from(&multiple));
                    formulas[other].1 = restated;
                }
            }
        }
    }
}
