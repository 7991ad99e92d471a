//! Who may log in, and who has. Passwords and tokens come here only as hashes.

use std::time::Duration;

use super::error::Result;
use super::{Database, Owner, Param, Row, placeholders, revisions};
use crate::event::Identity;

/// A further login ends the account's oldest session.
const MAX_SESSIONS: i64 = 20;

const COLUMNS: &str = "id, login, name, teacher, disabled, password_hash, identity";

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// 0 until it is stored.
    pub id: Owner,
    pub login: String,
    pub name: String,
    pub teacher: bool,
    pub disabled: bool,
    pub password_hash: String,
    pub identity: Identity,
}

fn account(mut row: Row) -> Result<Account> {
    Ok(Account {
        id: row.take(0)?,
        login: row.take(1)?,
        name: row.take(2)?,
        teacher: row.take(3)?,
        disabled: row.take(4)?,
        password_hash: row.take(5)?,
        identity: serde_json::from_str(&row.take::<String>(6)?).unwrap_or_default(),
    })
}

impl Database {
    pub fn has_accounts(&self) -> Result<bool> {
        Ok(self.read(|sql| sql.first("SELECT id FROM accounts LIMIT 1", &[]))?.is_some())
    }

    /// In the order of their logins.
    pub fn accounts(&self) -> Result<Vec<Account>> {
        self.select_accounts("ORDER BY login", &[])
    }

    pub fn account(&self, login: &str) -> Result<Option<Account>> {
        Ok(self.select_accounts("WHERE login = $1", &[&login])?.pop())
    }

    pub fn accounts_with_ids(&self, ids: &[Owner]) -> Result<Vec<Account>> {
        let params: Vec<&dyn Param> = ids.iter().map(|id| id as &dyn Param).collect();
        self.select_accounts(&format!("WHERE id IN ({})", placeholders(1, ids.len())), &params)
    }

    /// One page of them in the order of their names, and how many there are.
    pub fn students(&self, offset: u32, limit: u32) -> Result<(Vec<Account>, u64)> {
        let page = "WHERE teacher = 0 ORDER BY LOWER(name), id LIMIT $1 OFFSET $2";
        let students = self.select_accounts(page, &[&i64::from(limit), &i64::from(offset)])?;
        Ok((students, self.read(|sql| sql.one("SELECT COUNT(*) FROM accounts WHERE teacher = 0", &[]))?.take(0)?))
    }

    /// Adds those that are new, and renews the others' names, roles and identities: all of them or none.
    pub fn save_accounts(&self, accounts: &[Account]) -> Result<()> {
        self.write(|sql| {
            for Account { id, login, name, teacher, password_hash, identity, .. } in accounts {
                let identity = serde_json::json!(identity).to_string();
                match id {
                    0 => sql.execute(
                        "INSERT INTO accounts (login, name, teacher, password_hash, identity) VALUES ($1, $2, $3, $4, $5)",
                        &[login, name, teacher, password_hash, &identity],
                    ),
                    _ => sql.execute(
                        "UPDATE accounts SET name = $2, teacher = $3, identity = $4 WHERE id = $1",
                        &[id, name, teacher, &identity],
                    ),
                }?;
            }
            revisions::add(sql)
        })
    }

    /// Ends the account's sessions, but for the one whose token has the hash `kept`.
    pub fn set_password(&self, id: Owner, hash: &str, kept: &str) -> Result<()> {
        self.write(|sql| {
            sql.execute("UPDATE accounts SET password_hash = $2 WHERE id = $1", &[&id, &hash])?;
            sql.execute("DELETE FROM sessions WHERE account = $1 AND token_hash <> $2", &[&id, &kept]).map(drop)
        })
    }

    pub fn set_disabled(&self, id: Owner, disabled: bool) -> Result<()> {
        self.write(|sql| {
            sql.execute("UPDATE accounts SET disabled = $2 WHERE id = $1", &[&id, &disabled])?;
            if disabled {
                sql.execute("DELETE FROM sessions WHERE account = $1", &[&id])?;
            }
            Ok(())
        })
    }

    /// Gives false if the password has changed since `account` was read, or it is disabled.
    pub fn open_session(&self, account: &Account, token_hash: &str, term: Duration) -> Result<bool> {
        self.write(|sql| {
            // Writing the row makes a reset that comes at the same moment wait, and then end this session too.
            let hold = "UPDATE accounts SET disabled = 0 WHERE id = $1 AND password_hash = $2 AND disabled = 0";
            if sql.execute(hold, &[&account.id, &account.password_hash])? == 0 {
                return Ok(false);
            }
            sql.execute("INSERT INTO sessions VALUES ($1, $2, {now} + $3)", &[&token_hash, &account.id, &term])?;
            sql.execute(
                "DELETE FROM sessions WHERE account = $1 AND token_hash NOT IN
                 (SELECT token_hash FROM sessions WHERE account = $1 ORDER BY expires DESC LIMIT $2)",
                &[&account.id, &MAX_SESSIONS],
            )?;
            Ok(true)
        })
    }

    pub fn account_in_session(&self, token_hash: &str) -> Result<Option<Account>> {
        let clause = "JOIN sessions ON account = id WHERE token_hash = $1 AND expires > {now} AND disabled = 0";
        Ok(self.select_accounts(clause, &[&token_hash])?.pop())
    }

    pub fn close_session(&self, token_hash: &str) -> Result<()> {
        self.write(|sql| sql.execute("DELETE FROM sessions WHERE token_hash = $1", &[&token_hash]).map(drop))
    }

    fn select_accounts(&self, clause: &str, params: &[&dyn Param]) -> Result<Vec<Account>> {
        let statement = format!("SELECT {COLUMNS} FROM accounts {clause}");
        self.read(|sql| sql.query(&statement, params))?.into_iter().map(account).collect()
    }
}
