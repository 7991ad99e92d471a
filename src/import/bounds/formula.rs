//! Reads a chain of comparisons, such as `0 <= l_i <= r_i < n == nums.length`.

use super::subjects::Subject;
use super::terms::Term;
use super::{INEXPRESSIBLE, NOT_UNDERSTOOD, Outcome, Reader};
use crate::description::constant;
use crate::description::signature::Type;
use crate::import::draft::{HIGH, LOW, Span};
use crate::import::typing::nested;
use crate::text::pattern;

/// What stands between the signs, each a list such as `m, n`, and the signs.
pub fn chain(formula: &str) -> (Vec<Vec<&str>>, Vec<&str>) {
    let sign = pattern!(r"<=|>=|==|!=|<|>");
    (sign.split(formula).map(members).collect(), sign.find_iter(formula).map(|found| found.as_str()).collect())
}

fn members(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |character| {
        depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        character == ',' && depth == 0
    };
    list.split(separates).map(str::trim).collect()
}

impl Reader {
    pub(super) fn formula(&mut self, formula: &str) -> Outcome {
        let (mut groups, mut signs) = chain(formula);
        self.even_strings(&groups, &signs);
        if signs.iter().any(|sign| sign.starts_with('>')) {
            if signs.iter().any(|sign| sign.starts_with('<')) {
                return Err(NOT_UNDERSTOOD.into());
            }
            groups.reverse();
            signs.reverse();
        }
        // In `a == b == 2`, each is better told by the number than by the other.
        let last = groups.last().filter(|last| signs.iter().all(|sign| *sign == "==") && constant(last[0]).is_some());
        for (index, sign) in signs.iter().enumerate().filter(|(_, sign)| ["==", "!="].contains(sign)) {
            let (left, right) = (self.terms(&groups[index])?, self.terms(last.unwrap_or(&groups[index + 1]))?);
            for (left, right) in self.pairs(&left, &right)? {
                if *sign == "==" { self.equate(left, right) } else { self.separate(left, right) }?;
            }
        }
        if signs.contains(&"!=") {
            return if signs.len() == 1 { Ok(()) } else { Err(NOT_UNDERSTOOD.into()) };
        }
        let terms = groups.iter().map(|group| self.terms(group)).collect::<Result<Vec<_>, _>>()?;
        for (index, sign) in signs.iter().enumerate().filter(|(_, sign)| **sign != "==") {
            for (left, right) in self.pairs(&terms[index], &terms[index + 1])? {
                if !self.may_bound(left, right) && !self.may_bound(right, left) {
                    self.require(left, if sign.len() == 1 { "<" } else { "<=" }, right)?;
                }
            }
        }
        for (index, group) in terms.iter().enumerate().filter(|_| signs.iter().any(|sign| *sign != "==")) {
            for term in group {
                self.bound(term, LOW, (0..index).rev().map(|at| (signs[at], &terms[at][..])));
                self.bound(term, HIGH, (index..signs.len()).map(|at| (signs[at], &terms[at + 1][..])));
            }
        }
        Ok(())
    }

    /// Strings in an array whose length equals something have one length, like a grid's rows.
    fn even_strings(&mut self, groups: &[Vec<&str>], signs: &[&str]) {
        let equal = groups.windows(2).zip(signs).filter(|(_, sign)| **sign == "==").flat_map(|(pair, _)| pair.concat());
        for subject in equal.flat_map(|member| self.subjects(member)).collect::<Vec<_>>() {
            let param = &mut self.draft.params[subject.param()];
            if matches!(subject, Subject::Len(_, 1)) && param.is_text() && param.ty.dimensions() == 1 {
                param.bounds.shape.get_or_insert("rectangular");
            }
        }
    }

    /// Bounds a term by the nearest thing along the chain that is drawn before it.
    fn bound<'a>(&mut self, term: &Term, side: usize, onward: impl Iterator<Item = (&'a str, &'a [Term])>) {
        let Some(subject) = term.subject else { return };
        let mut gap = 0;
        for (sign, others) in onward {
            gap += i64::from(sign.len() == 1);
            let ends: Vec<&Term> = others.iter().filter(|other| self.may_bound(term, other)).collect();
            for end in ends.iter().filter_map(|end| end.text.as_deref()) {
                self.narrow(subject, side, end, if side == LOW { gap } else { -gap });
            }
            // An array may be empty, and then its elements' bounds say nothing of anything else.
            let may_be_absent = |used: &Subject| {
                let lens = self.draft.params[used.param()].bounds.lens.iter();
                let has_items = |len: &Span| len.ends[LOW].iter().any(|low| constant(low).is_some_and(|low| low > 0.0));
                used.is_element() && !lens.into_iter().all(has_items)
            };
            let passes_element =
                !subject.is_element() && others.iter().flat_map(|other| &other.uses).any(may_be_absent);
            if !ends.is_empty() || passes_element {
                return;
            }
        }
    }

    fn narrow(&mut self, subject: Subject, side: usize, end: &str, gap: i64) {
        let param = &mut self.draft.params[subject.param()];
        let is_value = subject.is_element() || matches!(subject, Subject::Scalar(_));
        let end = match gap {
            0 => end.to_owned(),
            _ if is_value && *param.ty.innermost() == Type::Double => format!("{end}{gap:+}e-5"),
            _ => shifted(end, gap),
        };
        if is_value
            && param.may_widen
            && constant(&end).is_some_and(|end| !(-2147483648.0..=2147483647.0).contains(&end))
        {
            (param.ty, param.may_widen) = (nested(Type::Long, param.ty.dimensions()), false);
        }
        if is_value && side == HIGH && constant(&end).is_some() && *param.ty.innermost() != Type::Double {
            // The bound tells how many bits it needs.
            let taken = format!("`{}` is taken as `int", param.name());
            self.draft.notes.retain(|note| !note.starts_with(&taken));
        }
        self.span(subject).into_iter().for_each(|span| span.narrow(side, end.clone()));
    }

    /// Whether `term` is a subject whose range can end at `end`.
    fn may_bound(&self, term: &Term, end: &Term) -> bool {
        let Some(subject) = term.subject.filter(|subject| !matches!(subject, Subject::Sum(_))) else { return false };
        let bounds = &self.draft.params[subject.param()].bounds;
        let is_exact = matches!(subject, Subject::Len(_, level) if bounds.lens[level].exact.is_some());
        let is_known = |used: &Subject| {
            let is_own = used.param() == subject.param();
            let is_usable = match (subject, used) {
                (Subject::Column(..), Subject::Column(..)) => is_own,
                (_, Subject::Len(..) | Subject::Cells(_)) => !is_own || subject.is_element(),
                _ => !is_own && !used.is_element(),
            };
            is_usable && self.rank(*used) < self.rank(subject)
        };
        !is_exact && end.text.is_some() && self.meet(term, end) && end.uses.iter().all(is_known)
    }

    /// The terms that are compared: in a class, those of one call.
    fn pairs<'t>(&self, left: &'t [Term], right: &'t [Term]) -> Result<Vec<(&'t Term, &'t Term)>, String> {
        let all = left.iter().flat_map(|left| right.iter().map(move |right| (left, right)));
        let pairs: Vec<_> = all.filter(|(left, right)| self.meet(left, right)).collect();
        if pairs.is_empty() { Err(INEXPRESSIBLE.into()) } else { Ok(pairs) }
    }

    fn meet(&self, left: &Term, right: &Term) -> bool {
        let mut methods = self.forms_of(left, right).filter(|form| *form > 0);
        // Two tables may use the same names for their columns.
        let are_apart = match (left.subject, right.subject) {
            (Some(Subject::Column(one, _)), Some(Subject::Column(other, index))) => {
                let twins = [Subject::Column(one, index), Subject::Column(other, index)];
                one != other && self.aliases.values().any(|named| twins.iter().all(|twin| named.contains(twin)))
            }
            _ => false,
        };
        !are_apart && methods.next().is_none_or(|first| methods.all(|form| form == first))
    }

    fn forms_of(&self, left: &Term, right: &Term) -> impl Iterator<Item = usize> {
        let uses = [&left.uses[..], &right.uses].concat();
        uses.into_iter().map(|used| self.draft.params[used.param()].form)
    }

    fn equate(&mut self, left: &Term, right: &Term) -> Outcome {
        let (term, value) = if self.may_bound(left, right) { (left, right) } else { (right, left) };
        match (term.subject, value.subject) {
            (Some(one), Some(other)) if one == other && self.is_ragged(one) => return Err(INEXPRESSIBLE.into()),
            (Some(one), Some(other)) if one == other => return Ok(()),
            (Some(inner @ Subject::Len(param, 1)), Some(outer @ Subject::Len(same, 0)))
            | (Some(outer @ Subject::Len(same, 0)), Some(inner @ Subject::Len(param, 1)))
                if param == same && !self.is_ragged(inner) =>
            {
                self.draft.params[param].bounds.shape = Some("square");
                self.equals.insert(inner, outer);
                return Ok(());
            }
            _ => {}
        }
        let (Some(subject), true) = (term.subject, self.may_bound(term, value)) else {
            return self.require(left, "==", right);
        };
        let span = self.span(subject).ok_or(INEXPRESSIBLE)?;
        let ends = std::mem::take(&mut span.ends);
        if span.exact.replace(value.text.clone().ok_or(INEXPRESSIBLE)?).is_some() {
            return Err(INEXPRESSIBLE.into());
        }
        let bearer = value.subject.filter(|_| !subject.is_element());
        self.equals.extend(bearer.map(|bearer| (subject, bearer)));
        for (side, end) in [LOW, HIGH].into_iter().flat_map(|side| ends[side].iter().map(move |end| (side, end))) {
            self.narrow(bearer.ok_or(INEXPRESSIBLE)?, side, end, 0);
        }
        Ok(())
    }

    fn separate(&mut self, left: &Term, right: &Term) -> Outcome {
        match (left.subject, right.subject) {
            (Some(Subject::Column(one, first)), Some(Subject::Column(other, second)))
                if one == other && first + second == 1 =>
            {
                self.graph(one, &[])
            }
            _ => self.require(left, "!=", right),
        }
    }

    fn require(&mut self, left: &Term, sign: &str, right: &Term) -> Outcome {
        let (Some(left_text), Some(right_text)) = (&left.text, &right.text) else { return Err(INEXPRESSIBLE.into()) };
        if left.uses.iter().chain(&right.uses).any(|used| used.is_element()) {
            return Err(INEXPRESSIBLE.into());
        }
        let form = self.forms_of(left, right).max().ok_or(NOT_UNDERSTOOD)?;
        let (condition, require) = (format!("{left_text} {sign} {right_text}"), &mut self.draft.forms[form].require);
        require.extend(Some(condition).filter(|condition| !require.contains(condition)));
        Ok(())
    }
}

/// `n-1` moved by 1 is `n`.
fn shifted(expression: &str, gap: i64) -> String {
    if let Ok(number) = expression.parse::<i64>() {
        return number.saturating_add(gap).to_string();
    }
    let last = pattern!(r"^(.*[\w)])([+-]\d{1,9})$").captures(expression);
    let (base, offset) = last.as_ref().map_or((expression, 0), |last| (&last[1], last[2].parse().unwrap_or(0)));
    if offset + gap == 0 { base.to_owned() } else { format!("{base}{:+}", offset + gap) }
}
