//! Finds the account of each person on a roster: by an id where they share one, and otherwise by name.
//!
//! A wrong match gives one student another's marks, and a missed one makes a second account that exports 0. So where
//! the roster leaves two readings, it is refused, with a message that says how to settle them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::likeness::{Key, Listed, Names, account_keys, is_named, keys, usernames, words};
use super::logins::plain_login;
use crate::course::people::{Directory, id_key};
use crate::site::database::Account;

/// A longer name is looked up by its first so many words.
const MAX_WORDS: usize = 6;

/// For each row, the place of its account, or `None` for a new person.
pub fn find_accounts(rows: &[Listed], accounts: &[Account]) -> Result<Vec<Option<usize>>, String> {
    let by_key = KeyIndex::of(accounts);
    let mut found = rows.iter().map(|row| by_key.account_of(row, accounts)).collect::<Result<Vec<_>, _>>()?;
    let by_name = NameIndex::of(accounts, &found.iter().flatten().copied().collect());
    let mut claims = HashMap::<usize, &Listed>::new();
    for (row, found) in rows.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
        *found = by_name.account_of(row, accounts)?;
        if let Some(place) = *found
            && let Some(rival) = claims.insert(place, row)
        {
            let login = &accounts[place].login;
            return Err(format!(
                "the account `{login}` could be either of two rows, {} and {}; add a column `login`, with `{login}` \
                 in the right one",
                rival.name, row.name
            ));
        }
    }
    Ok(found)
}

/// The places of accounts, by each of their ids.
#[derive(Default)]
pub struct KeyIndex(HashMap<Key, Vec<usize>>);

impl KeyIndex {
    fn of(accounts: &[Account]) -> Self {
        let mut index = Self::default();
        accounts.iter().enumerate().for_each(|(place, account)| index.add(place, account));
        index
    }

    pub fn add(&mut self, place: usize, account: &Account) {
        account_keys(account).into_iter().for_each(|key| self.0.entry(key).or_default().push(place));
    }

    /// Whether any of these has the account's student id or Canvas id.
    pub fn has_number_of(&self, account: &Account) -> bool {
        keys(&account.identity).iter().any(|key| !matches!(key, Key::Address(_)) && self.0.contains_key(key))
    }

    /// Fails if the row has the id or the login of somebody else.
    pub fn account_of(&self, row: &Listed, accounts: &[Account]) -> Result<Option<usize>, String> {
        let login = Key::Address(id_key(&plain_login(&row.identity.login)));
        let keys = keys(&row.identity).into_iter().chain([login]);
        let sharing: BTreeSet<usize> = keys.filter_map(|key| self.0.get(&key)).flatten().copied().collect();
        let (mut own, others): (Vec<_>, Vec<_>) =
            sharing.into_iter().partition(|place| row.is_holder_of(&accounts[*place]));
        for other in others.into_iter().map(|place| &accounts[place]) {
            // With no login of its own, a new account would get its email as one.
            let wants_login = own.is_empty() && row.identity.login.is_empty();
            if let Some(what) = row.unique_id_of(other).or(wants_login.then_some("email")) {
                return Err(taken(row, what, other));
            }
        }
        if own.iter().any(|place| !accounts[*place].disabled) {
            own.retain(|place| !accounts[*place].disabled);
        }
        match own[..] {
            [first, second, ..] => Err(format!(
                "{} has two accounts, `{}` and `{}`; disable the one that they do not use",
                row.name, accounts[first].login, accounts[second].login
            )),
            _ => Ok(own.pop()),
        }
    }
}

fn taken(row: &Listed, what: &str, holder: &Account) -> String {
    let Account { login, name, .. } = holder;
    let (who, advice) = (&row.name, format!("give each person their own {what}"));
    match holder.id {
        0 => format!("{who} has the {what} of {name}, in an earlier row; {advice}"),
        _ if row.has_other_number(holder) => {
            format!("{who} has the {what} of {name}, whose account `{login}` has another id; {advice}")
        }
        _ => format!(
            "{who} has the {what} of {name}, who has an account; {advice} or, if they are one person, first run \
             `judge accounts rename {login} \"{who}\"`"
        ),
    }
}

/// The students' accounts that no row has by an id.
#[derive(Default)]
struct NameIndex {
    names: Directory,
    usernames: HashMap<String, Vec<usize>>,
}

impl NameIndex {
    fn of(accounts: &[Account], claimed: &HashSet<usize>) -> Self {
        let mut index = Self::default();
        for (place, account) in accounts.iter().enumerate() {
            if !account.teacher && !claimed.contains(&place) {
                short_forms(&account.name).iter().for_each(|form| index.names.add(form, place));
                usernames(&account.identity).for_each(|name| index.usernames.entry(name).or_default().push(place));
            }
        }
        index
    }

    fn account_of(&self, row: &Listed, accounts: &[Account]) -> Result<Option<usize>, String> {
        let is_possible = |place: &usize| !row.has_other_number(&accounts[*place]);
        let is_alike = |place: &usize| matches!(row.names(&accounts[*place]), Names::Same | Names::Extended);
        let forms = if is_named(&row.name, &row.identity) { short_forms(&row.name) } else { Vec::new() };
        let by_name: BTreeSet<usize> =
            forms.iter().flat_map(|form| self.names.find(form)).filter(is_possible).collect();
        let by_name: BTreeSet<usize> = by_name.into_iter().filter(is_alike).collect();
        let by_username = usernames(&row.identity).filter_map(|name| self.usernames.get(&name)).flatten();
        let by_username: BTreeSet<usize> = by_username.copied().filter(is_possible).collect();

        let mut sure: Vec<usize> = by_username
            .iter()
            .copied()
            .filter(|place| match row.names(&accounts[*place]) {
                Names::Same => true,
                Names::Extended | Names::Unknown => !row.has_other_address(&accounts[*place]),
                Names::Different => false,
            })
            .collect();
        if sure.is_empty() {
            let is_sure = |account: &Account| row.names(account) == Names::Same && !row.has_other_address(account);
            sure.extend(by_name.iter().filter(|place| is_sure(&accounts[**place])));
        }
        // `jo@one.example` and `jo@other.example` are no sign of one person.
        let likely = by_username.iter().filter(|place| !row.has_other_address(&accounts[**place]));
        let likely: BTreeSet<&usize> = by_name.iter().chain(likely).chain(&sure).collect();
        match sure[..] {
            [only] => Ok(Some(only)),
            _ if likely.is_empty() => Ok(None),
            _ => {
                let shown = |place: &&usize| format!("{} (`{}`)", accounts[**place].name, accounts[**place].login);
                Err(format!(
                    "nothing tells whether {} is {}; if so, add a column `login` with that login, and if not, list \
                     both people in one roster",
                    row.name,
                    Vec::from_iter(likely.iter().take(3).map(shown)).join(" or ")
                ))
            }
        }
    }
}

/// The name, and each two of its words, so that it is found with or without a middle name.
fn short_forms(name: &str) -> Vec<String> {
    let words = Vec::from_iter(words(name).into_iter().take(MAX_WORDS));
    let pairs = words
        .iter()
        .flat_map(|one| words.iter().filter(move |other| *other != one).map(move |other| format!("{one} {other}")));
    pairs.chain([name.to_owned()]).collect()
}
