//! Rewrites one side of a comparison, such as `nums.length - 1`, in the description language.

use super::subjects::Subject;
use super::{INEXPRESSIBLE, NOT_UNDERSTOOD, Reader};
use crate::description::constant;
use crate::text::pattern;

/// One side of a comparison.
#[derive(Clone, Debug)]
pub struct Term {
    /// In the description language.
    pub text: Option<String>,
    /// If it is one subject and nothing more.
    pub subject: Option<Subject>,
    pub uses: Vec<Subject>,
}

impl Reader {
    pub(super) fn terms(&self, members: &[&str]) -> Result<Vec<Term>, String> {
        Ok(members.iter().map(|member| self.term(member)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn term(&self, text: &str) -> Result<Vec<Term>, String> {
        let subjects = self.operand(text);
        let alone = |subject| Term { text: self.spelled(subject), subject: Some(subject), uses: vec![subject] };
        if !subjects.is_empty() {
            return Ok(subjects.into_iter().map(alone).collect());
        }
        let token = pattern!(r"\d+(?:\.\d+)?(?:e-?\d+)?|sum\([^()]*\)|(?:min|max|abs)\(|[A-Za-z_][\w\[\].]*|\S");
        let (mut spelled, mut uses) = (String::new(), Vec::new());
        for word in token.find_iter(text).map(|found| found.as_str()) {
            if word == "i" && self.named(word).is_empty() {
                // The judge knows this as an element's index, and refuses it anywhere else.
                spelled += word;
            } else if word.starts_with(char::is_alphabetic) && !word.ends_with('(') {
                let unknown = || format!("`{word}` is nothing that the bounds can name");
                let subject = *self.operand(word).first().ok_or_else(unknown)?;
                spelled.extend(spelled.ends_with(|last: char| last.is_ascii_digit()).then_some('*'));
                spelled += &self.spelled(subject).ok_or(INEXPRESSIBLE)?;
                uses.push(subject);
            } else if word.starts_with(char::is_numeric) && spelled.ends_with(char::is_alphanumeric) {
                return Err(NOT_UNDERSTOOD.into());
            } else {
                spelled += if word == "," { ", " } else { word };
            }
        }
        match uses[..] {
            [] if constant(&spelled.replace('i', "0")).or(constant(&spelled)).is_none() => Err(NOT_UNDERSTOOD.into()),
            [Subject::Len(param, one), Subject::Len(same, other)]
                if param == same && one + other == 1 && pattern!(r"^[^*+/^-]+\*[^*+/^-]+$").is_match(&spelled) =>
            {
                Ok(vec![Term { text: Some(spelled), ..alone(Subject::Cells(param)) }])
            }
            _ => Ok(vec![Term { text: Some(spelled), subject: None, uses }]),
        }
    }

    fn operand(&self, text: &str) -> Vec<Subject> {
        let Some(summed) = text.strip_prefix("sum(").and_then(|rest| rest.strip_suffix(')')) else {
            return self.subjects(text).into_iter().map(|subject| self.bearer(subject)).collect();
        };
        let total = |subject| match subject {
            Subject::Len(param, 1) => Some(Subject::Cells(param)),
            Subject::Leaf(param) => Some(Subject::Sum(param)),
            _ => None,
        };
        [summed, &format!("{summed}[i]")]
            .iter()
            .flat_map(|text| self.subjects(text))
            .filter_map(total)
            .take(1)
            .collect()
    }
}
