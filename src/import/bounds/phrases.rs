//! Reads constraints in words. Those that are formulas in disguise are rewritten as such.

use super::subjects::Place;
use super::{NOT_UNDERSTOOD, Outcome, Reader};
use crate::description::constant;
use crate::import::draft::{HIGH, LOW};
use crate::text::pattern;

/// Without the words that only say that what follows is so.
pub fn bare(text: &str) -> String {
    let lead = pattern!(
        r"(?i)^((the )?(given )?(input|tests?|test ?cases|test data)s? (is|are) generated (such |so )?that",
        r"|it('s| is) guaranteed( that)?|you (may|can) assume( that)?|note that),? "
    );
    let text = lead.replace(text.trim_end_matches(['.', ';', ',', ' ']), "");
    pattern!(r"(?i)\b(is|are) guaranteed to be\b|\bwill be\b").replace_all(&text, "is").into_owned()
}

impl Reader {
    /// The constraint as a chain of comparisons, if it is one.
    pub(super) fn as_formula(&self, text: &str) -> Option<String> {
        let rewrites = [
            (pattern!(r"(\d),(\d{3}),(\d{3})\b"), "$1$2$3"),
            (pattern!(r"(\d),(\d{3})\b([^\]]|$)"), "$1$2$3"),
            (
                pattern!(
                    r"(?i)(the )?(total )?number of (the )?nodes (in|of) (the |each |both |each of the )?(given |original |linked |binary )*(tree|list)s?\b"
                ),
                "Node.length",
            ),
            (pattern!(r"(?i)(?:the )?number of (?:the )?nodes (?:in|of) (\w+) is"), "$1.length is"),
            (pattern!(r"(?i)^(the )?(total )?number of nodes (is|will)"), "Node.length $3"),
            (pattern!(r"(?i)^the (length|size) of the (given |linked )*list"), "Node.length"),
            (pattern!(r"(?i)^(the value of each node( in the (linked )?(list|tree))?|each node's value)"), "Node.val"),
            (
                pattern!(
                    r"(?i)^(?:the )?(?:total )?sum of (?:all |the )*(?:(?:elements|values) (?:of|in) )?(\S+) (is|does|will)"
                ),
                "sum($1) $2",
            ),
            (pattern!(r"(?i)^the length of (\S+) (is|does|will)"), "$1.length $2"),
            (pattern!(r"\blen\(([^()]+)\)|\|(\w+)\|"), "$1$2.length"),
            (pattern!(r"\.(length|size|len)\(\)|\.size\b"), ".length"),
            (pattern!(r"\bfloor\("), "("),
            (pattern!(r"^(\d+ \* [a-z]) == (\w+\.length)$"), "$2 == $1"),
            (
                pattern!(
                    r"^(\S+) (?:is|are) (?:an integer )?(?:in the range|in range|the range|between|in the inclusive range)(?: of)? \[([^,]+),([^,]+)\]$"
                ),
                "$2 <= $1 <= $3",
            ),
            (pattern!(r"^(\S+) (?:is|are) between (\S+) and (\S+?),?(?: \(?inclusive\)?)?$"), "$2 <= $1 <= $3"),
            (pattern!(r"^(\S+) (?:is at most|(?:does|will) not exceed|is less than or equal to) "), "$1 <= "),
            (pattern!(r"^(\S+) is (?:an )?even(?: number| integer)?$"), "$1 % 2 == 0"),
            (pattern!(r"^(\S+) is (?:an )?odd(?: number| integer)?$"), "$1 % 2 == 1"),
            (pattern!(r"^(\S+) (?:has an|is of) even length$"), "$1.length % 2 == 0"),
            (pattern!(r"^(\S+) is (?:divisible by|a multiple of) (\w+)$"), "$1 % $2 == 0"),
            (pattern!(r"^(\S+) and (\S+) (?:have|are of|are) (?:the same|equal) length$"), "$1.length == $2.length"),
            (pattern!(r"^(\S+\.length) is (\w+)$"), "$1 == $2"),
            (pattern!(r" for (all|each|every) (valid )?(i|\w+\[[a-z]\])$"), ""),
            (pattern!(r"([^<>=!])=([^=])"), "$1==$2"),
        ];
        let formula =
            rewrites.into_iter().fold(bare(text), |text, (from, to)| from.replace_all(&text, to).into_owned());
        let has_words = pattern!(r#"[A-Za-z\]] +[A-Za-z]|\d [A-Za-z]{2}|['"]|== *\["#).is_match(&formula);
        (formula.contains(['<', '>', '=']) && !has_words).then_some(formula)
    }

    pub(super) fn phrase(&mut self, text: &str) -> Outcome {
        let text = bare(text);
        let row = pattern!(r"^(\w+)\[[a-z]\] ==? \[ ?[A-Za-z]\w*(, ?[A-Za-z]\w*)+ ?\]$").captures(&text);
        if let Some(param) = row.and_then(|row| self.named(&row[1]).first().copied()) {
            let (name, width) = (self.draft.params[param].name(), text.split(',').count());
            let outcome = self.formula(&format!("{name}[i].length == {width}"));
            let has_width = self.draft.params[param].bounds.lens.get(1).is_some_and(|len| len.exact.is_some());
            return if has_width { Ok(()) } else { outcome };
        }
        let readers =
            [Self::calls, Self::staged, Self::graph_phrase, Self::permutation, Self::order_phrase, Self::choices];
        readers.into_iter().find_map(|read| read(self, &text)).unwrap_or_else(|| Err(NOT_UNDERSTOOD.into()))
    }

    /// The limit on calls is taken for all of them together, which is within any limit on some of them.
    fn calls(&mut self, text: &str) -> Option<Outcome> {
        let limit = pattern!(
            r"(?i)^(?:there is )?(?:at most|a maximum of|no more than),? ([\d^* ,]+?) (?:total |function )*calls?\b([\w ,()]*)$",
            r"|^the (?:total )?number of calls([\w ,()]*?) (?:does not exceed|will not exceed|is at most) ([\d^* ,]+)$"
        );
        let found = limit.captures(text).filter(|_| self.draft.is_class)?;
        let most = found.get(1).or(found.get(4))?.as_str().replace([' ', ','], "");
        constant(&most)?;
        self.draft.calls.narrow(LOW, "1".into());
        self.draft.calls.narrow(HIGH, most);
        Some(Ok(()))
    }

    /// A node given by value is in its tree or list, and a cycle's position is in its list, by their keys alone.
    fn staged(&mut self, text: &str) -> Option<Outcome> {
        let found = pattern!(
            r"^(.+?) (?:(?:will |are )?exists?|is|are) in the (?:tree|BST|list)$|^(pos) is -1 or a valid index in the linked.list$"
        );
        let found = found.captures(text)?;
        let places = self.listed(found.get(1).or(found.get(2))?.as_str())?;
        let is_staged =
            |place: &Place| ["node_of", "cycle_in"].iter().any(|key| self.draft.params[place.param].has_key(key));
        places.iter().all(is_staged).then_some(Ok(()))
    }

    /// The places in a list such as `a, b[i], and c`, if it holds nothing else.
    pub(super) fn listed(&self, text: &str) -> Option<Vec<Place>> {
        let names = pattern!(r",? and |, ?").split(text);
        let places = names.map(|name| Some(self.places(name.trim())).filter(|places| !places.is_empty()));
        Some(places.collect::<Option<Vec<_>>>()?.concat())
    }
}
