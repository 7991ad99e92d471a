//! Reads how answers are compared: in any order, within a tolerance, or only by a checker.

use super::draft::Draft;
use super::render::quoted;
use super::statement::Statement;
use crate::description::signature::Type;

/// What function problems allow without being told.
const USUAL_DIGITS: u32 = 5;

pub fn read(draft: &mut Draft, statement: &Statement) {
    let sentences = || statement.prose.iter().chain(&statement.constraints).map(String::as_str);
    let any_order = sentences().find(|sentence| allows_any_order(sentence));
    let is_prefix = draft.forms.iter().flat_map(|form| &form.keys).any(|(key, _)| *key == "prefix");
    let reordered =
        || sentences().find(|sentence| pattern!(r"order of the \w+ (may|can) be changed").is_match(sentence));
    let any_order = any_order.or_else(|| reordered().filter(|_| is_prefix));
    let levels = draft.result.as_ref().map_or(0, Type::dimensions);
    let mut many = sentences().find(|sentence| allows_many_answers(sentence));
    if many.is_none() && levels > 0 && any_order.is_some() {
        draft.compare.push(("mode", quoted("unordered")));
        if levels > 1 {
            read_inner_order(draft, statement);
        }
    } else if many.is_none() {
        let returns_list = |ty: &Type| ty.dimensions() > 0 || matches!(ty, Type::String | Type::ListNode);
        let may_be_ordered =
            draft.forms.is_empty() || draft.forms.iter().flat_map(|form| &form.returns).any(returns_list);
        let also = pattern!(
            r"(?i)\balso (be )?(considered )?(as )?(an? )?(accepted|acceptable|(valid|correct) (answer|output)s?)",
            r"|\b(another|other) (valid|accepted|acceptable|correct|possible) (answer|output)|(would|will) be accepted"
        );
        let is_number = matches!(draft.result, Some(Type::Int | Type::Long | Type::Bool | Type::Double));
        let explained = statement.examples.lines().find(|line| !is_number && also.is_match(line));
        many = any_order.filter(|_| may_be_ordered).or(explained);
    }
    if let Some(sentence) = many {
        draft.compare.push(("many_answers", "true".into()));
        draft.notes.push(format!(
            "this needs a checker, since more than one answer is right (\"{sentence}\"); until it has one, an answer \
             that differs from the sample's is JE"
        ));
    }
    let tolerance = pattern!(r"(?i)(?:within|error|differ)[^.]*?(?:10\^\(?-|1e-|10-)(\d{1,2})\b");
    let digits = sentences().find_map(|sentence| tolerance.captures(sentence)?[1].parse::<u32>().ok());
    if let Some(digits) = digits.filter(|digits| *digits > 0 && (draft.forms.is_empty() || *digits < USUAL_DIGITS)) {
        draft.compare.push(("tolerance", format!("1e-{digits}")));
    }
}

/// Whether a sentence is about the answer's form, and so says nothing of the input.
pub fn is_about_answers(sentence: &str) -> bool {
    let tolerance = pattern!(r"(?i)^(an )?answers? .*within \S+ of the \w+ (answer|value)");
    allows_any_order(sentence) || tolerance.is_match(sentence)
}

fn allows_any_order(sentence: &str) -> bool {
    pattern!(
        r"(?i)\b(return\w*|answer|output|print|result\w*)\b.*\b(in )?(any|arbitrary) order",
        r"|\border\b.*\b(output|answer|result|return)\w*\b.*(does not|doesn't|do not) matter"
    )
    .is_match(sentence)
        && !pattern!(r"(?i)return (true|the (max|min|number|length))").is_match(sentence)
}

fn allows_many_answers(sentence: &str) -> bool {
    let sentence = pattern!(r"(?i)(any|arbitrary) order").replace_all(sentence, "");
    pattern!(
        r"(?i)\b(return|print|output)s? (\w+ )?any\b|\bany (valid |possible |correct |such )*(answer|solution|of them|one of them)s?\b.*(accept|correct|fine)",
        r"|(multiple|several|many|more than one) (\w+ ){0,2}(answer|solution|result)s?\b.*\b(any|either)\b",
        r"|\b(return|pick)s? an? (uniform )?random|\bgenerate an? (uniform )?random|\brandomly (pick|return|generate|shuffle)|^pick .* randomly",
        r"|\b(print|output)\b.* in any (letter )?case\b",
        r"|equal(ly)? (probability|likely) (of|to) be\w* (returned|chosen|picked)"
    )
    .is_match(&sentence)
}

/// Statements seldom say whether the order inside each row counts, so the user is told what was taken.
fn read_inner_order(draft: &mut Draft, statement: &Statement) {
    let prose = statement.prose.join(" ");
    let sets = pattern!(
        r"(?i)anagram|subset|combination|triplet|quadruplet|connections|\bgroup|distinct integers in|lists may be"
    );
    let sequences = pattern!(r"(?i)permutation|\bpaths?\b|subsequence|coordinate|partition|in sorted order");
    if sets.is_match(&prose) && !sequences.is_match(&prose) {
        draft.compare.push(("depth", "2".into()));
        draft.notes.push("the order inside each row of the result is taken as free; if not, delete `depth`".into());
    } else {
        draft.notes.push("the order inside each row of the result is taken to count; if not, add `depth = 2`".into());
    }
}
