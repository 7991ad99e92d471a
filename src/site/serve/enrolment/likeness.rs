//! Compares a roster's row with an account: which ids they share, which differ, and how alike the names are.

use std::collections::HashSet;

use super::logins::plain_login;
use crate::course::people::{id_key, is_same_name};
use crate::event::Identity;
use crate::site::database::Account;

/// A person as a roster lists them.
pub struct Listed {
    pub name: String,
    pub identity: Identity,
}

/// An id, folded so that equal ones compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    StudentId(String),
    CanvasId(String),
    /// Logins and emails are one kind, since course systems use an email as a login.
    Address(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    Same,
    /// One has words that the other lacks, as a middle name.
    Extended,
    /// One side has ids and no name.
    Unknown,
    Different,
}

/// All the ids that it has.
pub fn keys(identity: &Identity) -> Vec<Key> {
    let Identity { student_id, canvas_id, login, email, .. } = identity;
    let key = |kind: fn(String) -> Key, id: &String| (!id.is_empty()).then(|| kind(id_key(id)));
    let all = [
        (Key::StudentId as fn(_) -> _, student_id),
        (Key::CanvasId, canvas_id),
        (Key::Address, login),
        (Key::Address, email),
    ];
    all.into_iter().filter_map(|(kind, id)| key(kind, id)).collect()
}

/// An account is also known by its login on the site.
pub fn account_keys(account: &Account) -> Vec<Key> {
    keys(&account.identity).into_iter().chain([Key::Address(id_key(&account.login))]).collect()
}

/// The login, and the email up to its `@`. Schools often make those the same.
pub fn usernames(identity: &Identity) -> impl Iterator<Item = String> {
    [&identity.login, &identity.email]
        .into_iter()
        .filter_map(|id| id.split('@').next())
        .filter(|id| !id.is_empty())
        .map(id_key)
}

pub fn words(name: &str) -> Vec<&str> {
    name.split([' ', ',', '-']).filter(|word| !word.is_empty()).collect()
}

/// A row with no name is called after one of its ids.
pub fn is_named(name: &str, identity: &Identity) -> bool {
    let Identity { student_id, canvas_id, login, email, participant, .. } = identity;
    [student_id, canvas_id, login, email, participant].iter().all(|id| *id != name)
}

impl Listed {
    /// For an account with which it shares an id. One id alone does not outweigh another name: two rosters may both
    /// count their rows from 1, and a login may be given out twice.
    pub fn is_holder_of(&self, account: &Account) -> bool {
        let (own, theirs) = (keys(&self.identity), account_keys(account));
        let shared = own.iter().filter(|key| theirs.contains(key)).collect::<HashSet<_>>().len();
        let has_other_number = self.has_other_number(account);
        if account.teacher {
            return is_same_name(&self.name, &account.name) && !has_other_number;
        }
        match self.names(account) {
            Names::Same => {
                !has_other_number || shared > 1 || agree(&self.identity.email, &account.identity.email) == Some(true)
            }
            Names::Extended | Names::Unknown => !has_other_number && (shared > 1 || !self.has_other_address(account)),
            Names::Different => !has_other_number && shared > 1,
        }
    }

    pub fn names(&self, account: &Account) -> Names {
        let within = |some: &str, all: &str| {
            let all = words(all);
            words(some).iter().all(|word| all.iter().any(|other| is_same_name(word, other)))
        };
        if self.name == account.name || is_same_name(&self.name, &account.name) {
            Names::Same
        } else if !is_named(&self.name, &self.identity) || !is_named(&account.name, &account.identity) {
            Names::Unknown
        } else if within(&self.name, &account.name) || within(&account.name, &self.name) {
            Names::Extended
        } else {
            Names::Different
        }
    }

    /// Whether the school's or Canvas's number for them differs from the account's.
    pub fn has_other_number(&self, account: &Account) -> bool {
        let (own, theirs) = (&self.identity, &account.identity);
        [agree(&own.student_id, &theirs.student_id), agree(&own.canvas_id, &theirs.canvas_id)].contains(&Some(false))
    }

    pub fn has_other_address(&self, account: &Account) -> bool {
        let (own, theirs) = (&self.identity, &account.identity);
        [agree(&own.login, &theirs.login), agree(&own.email, &theirs.email)].contains(&Some(false))
    }

    /// Which of the account's ids it has that no two people may share, if any. A family may share an email.
    pub fn unique_id_of(&self, account: &Account) -> Option<&'static str> {
        let (own, theirs) = (&self.identity, &account.identity);
        if [agree(&own.student_id, &theirs.student_id), agree(&own.canvas_id, &theirs.canvas_id)].contains(&Some(true))
        {
            return Some("id");
        }
        [agree(&own.login, &theirs.login), agree(&plain_login(&own.login), &account.login)]
            .contains(&Some(true))
            .then_some("login")
    }
}

/// `None` unless both sides have one.
fn agree(one: &str, other: &str) -> Option<bool> {
    (!one.is_empty() && !other.is_empty()).then(|| id_key(one) == id_key(other))
}
