//! How a function's case becomes its arguments, and its call becomes the answer, where the two are not the same.

use serde::Serialize;
use serde_json::Value;

use super::Type;
use super::types::Param;

/// Every index here is a place in `values`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Staging {
    /// The lines of a case. A node that is given by its value is an `int` here.
    pub values: Vec<Param>,
    /// The values that the function gets.
    pub passed: Vec<usize>,
    /// What is done to the values before the call, in this order.
    pub links: Vec<Link>,
    pub answer: Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Link {
    /// `value` is replaced by the node of a list or a tree that holds it.
    Find { value: usize, within: usize },
    /// The last node of `list` leads back to the one at `position`, unless that is -1.
    Cycle { list: usize, position: usize },
    /// After `other_skip` nodes, `other` goes on with the nodes that follow the first `skip` of `list`.
    Join { list: usize, skip: usize, other: usize, other_skip: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Answer {
    Returned,
    /// A value as the call left it.
    InPlace {
        value: usize,
    },
    /// As many of an array's first items as the function returned.
    Prefix {
        value: usize,
    },
    /// The value in the returned node, or null.
    NodeValue,
    /// The returned node's place in a list as it was before the call, or null.
    NodeIndex {
        list: usize,
    },
    /// As `NodeValue`, but no node will do except the one at `skip`, where another list joins this one.
    Junction {
        list: usize,
        skip: usize,
    },
}

impl Staging {
    /// Whether the case's values go to the function as they are, and the answer is one of them or its result.
    pub fn is_plain(&self) -> bool {
        self.links.is_empty()
            && self.passed.len() == self.values.len()
            && matches!(self.answer, Answer::Returned | Answer::InPlace { .. })
    }

    /// Whether the function gets a node in place of this value.
    pub fn is_found(&self, index: usize) -> bool {
        self.links.iter().any(|link| matches!(link, Link::Find { value, .. } if *value == index))
    }

    /// The value that the function changes.
    pub fn changed(&self) -> Option<usize> {
        if let Answer::InPlace { value } | Answer::Prefix { value } = self.answer { Some(value) } else { None }
    }

    /// Whether a node must have another after it. A function that lacks the list can do nothing with its last node.
    pub fn excludes_last(&self, within: usize) -> bool {
        self.values[within].ty == Type::ListNode && !self.passed.contains(&within)
    }

    /// Checks that the links can be made. The values have their types.
    pub(super) fn check(&self, values: &[Value]) -> Result<(), String> {
        let name = |index: usize| &self.values[index].name;
        let items = |index: usize| values[index].as_array().map_or(&[][..], Vec::as_slice);
        let place = |index: usize, list: usize, least: i64| {
            let (place, most) = (values[index].as_i64().unwrap_or_default(), items(list).len() as i64 + least);
            match (least..=most).contains(&place) {
                true => Ok(place as usize),
                false => {
                    Err(format!("`{}` is {place}, but in `{}` it must be {least} to {most}", name(index), name(list)))
                }
            }
        };
        self.links.iter().try_for_each(|link| match *link {
            Link::Cycle { list, position } => place(position, list, -1).map(drop),
            Link::Find { value, within } => {
                let fault = match items(within).iter().filter(|item| **item == values[value]).count() {
                    0 => "no node",
                    1 if self.excludes_last(within) && items(within).last() == Some(&values[value]) => {
                        "only the last node, which cannot be given,"
                    }
                    1 => return Ok(()),
                    _ => "more than one node",
                };
                Err(format!("`{}` is {}, but {fault} of `{}` has that value", name(value), values[value], name(within)))
            }
            Link::Join { list, skip, other, other_skip } => {
                if items(list)[place(skip, list, 0)?..] == items(other)[place(other_skip, other, 0)?..] {
                    return Ok(());
                }
                let [list, skip, other, other_skip] = [list, skip, other, other_skip].map(name);
                Err(format!("`{list}` after `{skip}` nodes must equal `{other}` after `{other_skip}` nodes"))
            }
        })
    }
}

impl Answer {
    /// The JSON for an answer that LeetCode words as a phrase.
    pub(super) fn unphrased(self, text: &str) -> Option<String> {
        let text = text.trim().to_ascii_lowercase();
        let (number, none) = match self {
            Self::NodeIndex { .. } => ("tail connects to node index", "no cycle"),
            Self::Junction { .. } => ("intersected at", "no intersection"),
            // As in `2, nums = [1,2,_]`.
            Self::Prefix { .. } => {
                let (length, rest) = text.split_once(',')?;
                let items = rest.split_once('=')?.1.strip_suffix(']')?.trim_end_matches(['_', ',', ' ']);
                let items: Vec<i64> = serde_json::from_str(&format!("{items}]")).ok()?;
                return (length.trim().parse() == Ok(items.len())).then(|| Value::from(items).to_string());
            }
            _ => return None,
        };
        if text == none { Some("null".into()) } else { Some(text.strip_prefix(number)?.replace('\'', "")) }
    }
}
