//! Makes accounts from a roster or for a teacher, and gives out their passwords, each just once.

mod likeness;
mod logins;
mod matching;

pub use logins::plain_login;

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::passwords;
use crate::course::people::id_key;
use crate::course::{Sheet, SheetError, people_in};
use crate::event::Identity;
use crate::report::sheets;
use crate::site::database::{Account, Database, DatabaseError};
use crate::text::excerpt::shorten;
use crate::text::names::nearest;
use likeness::{Listed, is_named};
use logins::{MAX_NAME, login_for};
use matching::{KeyIndex, find_accounts};

const MAX_ROSTER: usize = 50_000;

#[derive(Debug, thiserror::Error)]
pub enum EnrolmentError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
    #[error("{0}")]
    Unfit(String),
}

#[derive(Debug, Serialize)]
pub struct Credentials {
    pub login: String,
    pub name: String,
    pub email: String,
    pub password: String,
}

#[derive(Debug, Default)]
pub struct Issued {
    pub passwords: Vec<Credentials>,
    /// How many had an account, and keep their passwords.
    pub existing: usize,
}

impl Issued {
    pub fn csv(&self) -> String {
        let header = ["login", "name", "email", "password"].map(String::from);
        let row = |own: &Credentials| [&own.login, &own.name, &own.email, &own.password].map(String::clone);
        format!(
            "{}{}",
            sheets::BYTE_ORDER_MARK,
            sheets::table([header].into_iter().chain(self.passwords.iter().map(row)))
        )
    }

    fn give_password(&mut self, account: &mut Account) {
        let passwords::Password { text, hash } = passwords::generate();
        account.password_hash = hash;
        let Account { login, name, identity, .. } = account.clone();
        self.passwords.push(Credentials { login, name, email: identity.email, password: text });
    }
}

/// Whoever has an account keeps it, so a roster may be imported again when it has grown.
pub fn import(database: &Database, roster: &Sheet) -> Result<Issued, EnrolmentError> {
    let rows = Vec::from_iter(people_in(roster)?.into_iter().map(|(name, identity)| Listed { name, identity }));
    let unfit = |why| roster.error(why);
    check_sizes(&rows).map_err(unfit)?;
    let mut accounts = database.accounts()?;
    let found = find_accounts(&rows, &accounts).map_err(unfit)?;
    let claimed: HashSet<usize> = found.iter().flatten().copied().collect();
    let mut logins: HashSet<String> = accounts.iter().map(|account| account.login.clone()).collect();
    let (mut issued, mut namesakes) = (Issued::default(), HashMap::<String, usize>::new());
    // The accounts of the rows so far, since a roster may list one person twice, or give two people one id.
    let mut listed = KeyIndex::default();
    for (row, found) in rows.into_iter().zip(found) {
        let repeated = listed.account_of(&row, &accounts).map_err(unfit)?;
        let place = found.or(repeated).unwrap_or(accounts.len());
        if let Some(account) = accounts.get_mut(place) {
            renew(account, row);
        } else {
            let wanted = login_for(&row.name, &row.identity);
            let (count, mut login) = (namesakes.entry(wanted.clone()).or_insert(1), wanted.clone());
            while !logins.insert(login.clone()) {
                *count += 1;
                login = format!("{wanted}-{count}");
            }
            let mut account = Account { login, name: row.name, identity: row.identity, ..Account::default() };
            issued.give_password(&mut account);
            accounts.push(account);
        }
        listed.add(place, &accounts[place]);
    }
    let mut changed = claimed.clone();
    // A disabled second account gives up its ids, or a download would have two rows for one person.
    for (place, account) in
        accounts.iter_mut().enumerate().filter(|(place, own)| own.disabled && !claimed.contains(place))
    {
        if listed.has_number_of(account) {
            account.identity = Identity::default();
            changed.insert(place);
        }
    }
    let changed =
        accounts.into_iter().enumerate().filter(|(place, account)| account.id == 0 || changed.contains(place));
    database.save_accounts(&changed.map(|(_, account)| account).collect::<Vec<_>>())?;
    Ok(Issued { existing: claimed.len(), ..issued })
}

fn check_sizes(rows: &[Listed]) -> Result<(), String> {
    if rows.is_empty() {
        return Err("it names nobody; add a row for each student below the header".into());
    } else if rows.len() > MAX_ROSTER {
        return Err(format!("it has more than the limit of {MAX_ROSTER} students; split it"));
    }
    let cells = rows
        .iter()
        .flat_map(|Listed { name, identity: own }| [name, &own.student_id, &own.canvas_id, &own.login, &own.email]);
    cells.into_iter().try_for_each(|cell| check_length(cell))
}

fn check_length(cell: &str) -> Result<(), String> {
    match cell.chars().count() {
        ..=MAX_NAME => Ok(()),
        _ => Err(format!("`{}` is longer than {MAX_NAME} characters; shorten it", shorten(cell, 40))),
    }
}

/// For a change of name that a roster could not tell from another person.
pub fn rename(database: &Database, login: &str, name: &str) -> Result<(), EnrolmentError> {
    let name = name.trim();
    if name.is_empty() {
        return Err(EnrolmentError::Unfit("the new name is empty; write it after the login".into()));
    }
    check_length(name).map_err(EnrolmentError::Unfit)?;
    Ok(database.save_accounts(&[Account { name: name.into(), ..find(database, login)? }])?)
}

/// An account that has this login already becomes a teacher's, and keeps its password.
pub fn add_teacher(database: &Database, login: &str, name: Option<&str>) -> Result<Issued, EnrolmentError> {
    let plain = plain_login(login);
    if plain.is_empty() || plain != login.trim().to_lowercase() {
        let message =
            format!("`{login}` will not do as a login; start with a letter or digit, and use only those and . _ - + @");
        return Err(EnrolmentError::Unfit(message));
    }
    let mut issued = Issued::default();
    let identity = Identity { login: plain.clone(), ..Identity::default() };
    let new = Account { login: plain.clone(), name: login.trim().into(), identity, ..Account::default() };
    let mut account = database.account(&plain)?.unwrap_or(new);
    (account.teacher, account.name) = (true, name.map_or(account.name, Into::into));
    match account.id {
        0 => issued.give_password(&mut account),
        _ => issued.existing = 1,
    }
    database.save_accounts(&[account])?;
    Ok(issued)
}

pub fn reset(database: &Database, mut account: Account) -> Result<Issued, EnrolmentError> {
    let mut issued = Issued::default();
    issued.give_password(&mut account);
    database.set_password(account.id, &account.password_hash, "")?;
    Ok(issued)
}

/// For a teacher, who may be told of other logins.
pub fn find(database: &Database, login: &str) -> Result<Account, EnrolmentError> {
    if let Some(account) = database.account(&plain_login(login))? {
        return Ok(account);
    }
    let (accounts, login) = (database.accounts()?, shorten(login, MAX_NAME));
    let near = nearest(&login, accounts.iter().map(|account| account.login.as_str()));
    let hint = near.map_or("see the list of accounts".into(), |near| format!("did you mean `{near}`?"));
    Err(EnrolmentError::Unfit(format!("nobody has the login `{login}`; {hint}")))
}

/// Moodle numbers its participants anew for each assignment, and names change.
fn renew(account: &mut Account, Listed { name, identity: mut new }: Listed) {
    // A spreadsheet drops the leading zeros that a course system needs back.
    if new.student_id.len() < account.identity.student_id.len()
        && id_key(&new.student_id) == id_key(&account.identity.student_id)
    {
        new.student_id.clear();
    }
    if is_named(&name, &new) && !account.teacher {
        account.name = name;
    }
    let old = &mut account.identity;
    let pairs = [
        (&mut old.canvas_id, new.canvas_id),
        (&mut old.participant, new.participant),
        (&mut old.student_id, new.student_id),
        (&mut old.login, new.login),
        (&mut old.email, new.email),
        (&mut old.section, new.section),
    ];
    pairs.into_iter().filter(|(_, new)| !new.is_empty()).for_each(|(old, new)| *old = new);
}
