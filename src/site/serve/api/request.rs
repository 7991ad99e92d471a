//! What a handler takes from a request: who sent it, and its parts. Whatever is wrong with those is told in JSON.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::{AUTHORIZATION, COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use percent_encoding::percent_decode;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::site::serve::limits::{MAX_BODY, MAX_LOGIN_BODY};
use crate::site::serve::passwords;
use crate::site::serve::people::Viewer;
use crate::site::serve::refusal::Refusal;
use crate::site::serve::site::Site;
use crate::text::excerpt::shorten;

pub type Answer<T = Json<Value>> = Result<T, Refusal>;

pub const SESSION_COOKIE: &str = "judge_session";

const LOGIN_HEADER: &str = "judge-login";

const BODY_TIME: Duration = Duration::from_secs(60);

/// Someone who is logged in or needs no login, and is within the rate.
#[derive(Clone)]
pub struct Caller {
    pub site: Arc<Site>,
    pub viewer: Viewer,
}

/// A caller who teaches.
pub struct Teacher(pub Caller);

pub struct Body<T>(pub T);
pub struct Query<T>(pub T);
pub struct Path<T>(pub T);

impl Caller {
    /// `None` for a stranger.
    pub async fn identify(site: &Arc<Site>, headers: &HeaderMap) -> Answer<Option<Self>> {
        let session = session_of(headers);
        let find = move |site: &Site| match (site.demands_login()?, session) {
            (false, _) => Ok(Some(Viewer::sole())),
            (true, Some(session)) => Ok(site.database.account_in_session(&session)?.map(Viewer::from)),
            (true, None) => Ok(None),
        };
        let Some(viewer) = site.blocking(find).await? else { return Ok(None) };
        let turn = site.requests.take(&viewer.login, site.limits.between_requests(viewer.teaches()));
        turn.map_err(|wait| Refusal::too_often("you are sending too many requests; slow down", wait))?;
        Ok(Some(Self { site: site.clone(), viewer }))
    }

    /// Runs `work` where it may block.
    pub async fn blocking<T: Send + 'static>(
        self,
        work: impl FnOnce(&Site, &Viewer) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        self.site.blocking(move |site| work(site, &self.viewer)).await
    }
}

/// The hash of the request's token.
pub fn session_of(headers: &HeaderMap) -> Option<String> {
    let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let bearer = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, token)| token.trim());
    bearer.or_else(|| cookie(headers, SESSION_COOKIE)).map(passwords::digest)
}

pub fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    // Another program's cookie on the same host need not be text.
    let pairs = headers.get_all(COOKIE).iter().flat_map(|value| value.as_bytes().split(|byte| *byte == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok())
        .find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}

impl FromRequestParts<Arc<Site>> for Caller {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Answer<Self> {
        let caller = Self::identify(site, &parts.headers).await?.ok_or_else(|| Refusal::stranger("log in first"))?;
        // Tabs share a cookie, so one that was left open would act for whoever has logged in since.
        let meant = parts.headers.get(LOGIN_HEADER).map(|login| percent_decode(login.as_bytes()).decode_utf8_lossy());
        match meant.is_none_or(|meant| meant == caller.viewer.login) {
            true => Ok(caller),
            false => Err(Refusal::stranger("somebody else has logged in with this browser; log in again")),
        }
    }
}

impl FromRequestParts<Arc<Site>> for Teacher {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Answer<Self> {
        let caller = Caller::from_request_parts(parts, site).await?;
        if caller.viewer.teaches() { Ok(Self(caller)) } else { Err(Refusal::forbidden("this is for teachers")) }
    }
}

impl<T: DeserializeOwned> FromRequestParts<Arc<Site>> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Site>) -> Answer<Self> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|mistake| Refusal::malformed(mistake.body_text()))
    }
}

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<Site>> for Path<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Answer<Self> {
        let path = axum::extract::Path::from_request_parts(parts, site).await;
        path.map(|path| Self(path.0)).map_err(|_| Refusal::missing("page"))
    }
}

impl<T: DeserializeOwned> FromRequest<Arc<Site>> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, site: &Arc<Site>) -> Answer<Self> {
        let read = tokio::time::timeout(BODY_TIME, Json::from_request(request, site)).await;
        let read = read.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time"))?;
        read.map(|json| Self(json.0)).map_err(|mistake| match mistake.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => Refusal::new(
                status,
                format!("the body is larger than the limit of {MAX_BODY}, or {MAX_LOGIN_BODY} for a login"),
            ),
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => {
                Refusal::new(status, "send JSON, with Content-Type: application/json")
            }
            _ => Refusal::malformed(shorten(&mistake.body_text(), 300)),
        })
    }
}
