//! Logging in and out, and changing one's password.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use axum::http::header::SET_COOKIE;
use axum::http::{HeaderMap, HeaderName};
use axum::response::{AppendHeaders, IntoResponse};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Answer, Body, Caller, SESSION_COOKIE, cookie, session_of};
use crate::site::database::Account;
use crate::site::serve::enrolment::plain_login;
use crate::site::serve::limits::{MAX_INPUT, MAX_SOURCE, Pace};
use crate::site::serve::passwords;
use crate::site::serve::people::{Role, Viewer};
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;

const DEVICE_COOKIE: &str = "judge_device";
const SESSION_TERM: Duration = Duration::from_hours(14 * 24);
const DEVICE_TERM: Duration = Duration::from_hours(365 * 24);
const GUESSES: Pace = Pace { interval: Duration::from_secs(12), saved: Duration::from_secs(120) };
const PASSWORD_LENGTHS: std::ops::RangeInclusive<usize> = 10..=1000;

#[derive(Deserialize)]
pub struct Login {
    login: String,
    password: String,
}

#[derive(Deserialize)]
pub struct Change {
    current: String,
    new: String,
}

pub async fn show(State(site): State<Arc<Site>>, headers: HeaderMap) -> Answer {
    Ok(Json(described(Caller::identify(&site, &headers).await?.map(|caller| caller.viewer).as_ref())))
}

pub async fn log_in(
    State(site): State<Arc<Site>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Body(Login { login, password }): Body<Login>,
) -> Answer<impl IntoResponse> {
    let work = move |site: &Site| {
        require_accounts(site)?;
        let login = plain_login(&login);
        let account = site.database.account(&login)?.filter(|account| !account.disabled);
        let mark = cookie(&headers, DEVICE_COOKIE).and_then(|mark| mark.parse::<blake3::Hash>().ok());
        // A browser that has known the password has guesses of its own, which nobody else can use up.
        let is_known = account.as_ref().is_some_and(|own| mark == Some(passwords::device_mark(&own.password_hash)));
        let source = if is_known { "device".into() } else { peer.ip().to_string() };
        let wrong = || Refusal::stranger("the login or the password is wrong");
        let account = verified(site, account, &password, &format!("{source} {login}"))?.ok_or_else(wrong)?;
        let turn = site.tasks.take(&format!("login {login}"), site.limits.between_tasks());
        turn.map_err(|wait| Refusal::too_often("you are logging in too often; wait a moment", wait))?;
        let token = passwords::new_token();
        if !site.database.open_session(&account, &passwords::digest(&token), SESSION_TERM)? {
            return Err(wrong());
        }
        let cookies =
            [set_cookie(site, SESSION_COOKIE, &token, SESSION_TERM), mark_device(site, &account.password_hash)];
        let mut session = described(Some(&account.into()));
        session["token"] = token.into();
        Ok((AppendHeaders(cookies), Json(session)))
    };
    site.in_lane(&site.password_lanes, work).await
}

pub async fn log_out(State(site): State<Arc<Site>>, headers: HeaderMap) -> Answer<impl IntoResponse> {
    if let Some((caller, session)) = Caller::identify(&site, &headers).await?.zip(session_of(&headers)) {
        caller.blocking(move |site, _| Ok(site.database.close_session(&session)?)).await?;
    }
    Ok(([set_cookie(&site, SESSION_COOKIE, "", Duration::ZERO)], Json(json!({}))))
}

pub async fn change_password(
    Caller { site, viewer }: Caller,
    headers: HeaderMap,
    Body(Change { current, new }): Body<Change>,
) -> Answer<impl IntoResponse> {
    if !PASSWORD_LENGTHS.contains(&new.chars().count()) {
        let (least, most) = PASSWORD_LENGTHS.into_inner();
        return Err(Refusal::malformed(format!("a password has from {least} to {most} characters")));
    }
    let work = move |site: &Site| {
        require_accounts(site)?;
        let account =
            verified(site, site.database.account(&viewer.login)?, &current, &format!("session {}", viewer.login))?;
        let account = account.ok_or_else(|| Refusal::forbidden("the current password is wrong"))?;
        let hash = passwords::hash_chosen(&new);
        site.database.set_password(account.id, &hash, &session_of(&headers).unwrap_or_default())?;
        Ok(([mark_device(site, &hash)], Json(json!({}))))
    };
    site.in_lane(&site.password_lanes, work).await
}

pub fn require_accounts(site: &Site) -> Answer<()> {
    let refusal =
        || Refusal::impossible("this site has no accounts; make the first with `judge accounts teacher LOGIN`");
    site.demands_login()?.then_some(()).ok_or_else(refusal)
}

/// A generated password cannot be guessed, so the right one is let in however many wrong ones came before it.
fn verified(site: &Site, account: Option<Account>, password: &str, guesser: &str) -> Answer<Option<Account>> {
    let guess = || {
        let turn = site.guesses.take(guesser, GUESSES);
        turn.map_err(|wait| Refusal::too_often("there have been too many tries for this login; wait a moment", wait))
    };
    let is_chosen = account.as_ref().is_some_and(|account| passwords::is_chosen(&account.password_hash));
    if is_chosen {
        guess()?;
    }
    let account = account.filter(|account| passwords::matches(password, &account.password_hash));
    if !is_chosen && account.is_none() {
        guess()?;
    }
    Ok(account)
}

fn described(viewer: Option<&Viewer>) -> Value {
    json!({
        "accounts": viewer.is_none_or(|viewer| viewer.role != Role::Sole),
        "user": viewer.map(|viewer| json!({ "login": viewer.login, "name": viewer.name, "teacher": viewer.teaches() })),
        "limits": { "source_bytes": MAX_SOURCE.as_u64(), "input_bytes": MAX_INPUT.as_u64() },
    })
}

fn mark_device(site: &Site, password_hash: &str) -> (HeaderName, String) {
    set_cookie(site, DEVICE_COOKIE, &passwords::device_mark(password_hash).to_string(), DEVICE_TERM)
}

fn set_cookie(site: &Site, name: &str, value: &str, term: Duration) -> (HeaderName, String) {
    let url = site.origins.url.as_ref();
    let (path, seconds) = (url.map_or("/", |url| &url.path), term.as_secs());
    let secure = if url.is_some_and(|url| url.is_secure) { "; Secure" } else { "" };
    (SET_COOKIE, format!("{name}={value}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"))
}
