//! The teacher's routes for accounts.

use axum::Json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Answer, Body, Teacher};
use super::session::require_accounts;
use crate::course::Sheet;
use crate::site::database::Account;
use crate::site::serve::enrolment::{self, EnrolmentError, Issued};
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;

#[derive(Deserialize)]
pub struct Roster {
    roster: String,
}

#[derive(Deserialize)]
pub struct Named {
    login: String,
}

pub async fn list(teacher: Teacher) -> Answer {
    let entry = |Account { login, name, teacher, disabled, .. }| json!({ "login": login, "name": name, "teacher": teacher, "disabled": disabled });
    with_accounts(teacher, move |site| {
        Ok(json!({ "accounts": Value::from_iter(site.database.accounts()?.into_iter().map(entry)) }))
    })
    .await
}

pub async fn import(teacher: Teacher, Body(Roster { roster }): Body<Roster>) -> Answer {
    // A browser that reads a sheet in an old code page leaves these in the names.
    if roster.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Refusal::malformed("the roster is not in UTF-8; save it from the spreadsheet as \"CSV UTF-8\""));
    }
    let work = move |site: &Site| Ok(shown(enrolment::import(&site.database, &Sheet::of_text("the roster", roster))?));
    with_accounts(teacher, work).await
}

pub async fn reset(teacher: Teacher, Body(Named { login }): Body<Named>) -> Answer {
    with_accounts(teacher, move |site| {
        Ok(shown(enrolment::reset(&site.database, enrolment::find(&site.database, &login)?)?))
    })
    .await
}

pub async fn set_disabled<const DISABLED: bool>(teacher: Teacher, Body(Named { login }): Body<Named>) -> Answer {
    let own = teacher.0.viewer.id;
    let work = move |site: &Site| {
        let account = enrolment::find(&site.database, &login)?;
        if account.id == own && DISABLED {
            return Err(Refusal::impossible("you cannot disable your own account here; use `judge accounts disable`"));
        }
        site.database.set_disabled(account.id, DISABLED)?;
        Ok(json!({}))
    };
    with_accounts(teacher, work).await
}

async fn with_accounts(Teacher(caller): Teacher, work: impl FnOnce(&Site) -> Answer<Value> + Send + 'static) -> Answer {
    caller.blocking(|site, _| require_accounts(site).and_then(|()| work(site)).map(Json)).await
}

fn shown(issued: Issued) -> Value {
    json!({ "passwords": issued.passwords, "csv": issued.csv(), "existing": issued.existing })
}

impl From<EnrolmentError> for Refusal {
    fn from(fault: EnrolmentError) -> Self {
        match fault {
            EnrolmentError::Database(fault) => fault.into(),
            fault => Self::malformed(fault),
        }
    }
}
