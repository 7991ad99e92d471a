//! Why a request is not met, as a status and a sentence.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    message: String,
    wait: Option<Duration>,
    /// For the server's log alone, since it may name paths and hosts.
    cause: Option<Cause>,
}

/// Rides on the response to a request that failed through no fault of its sender's.
#[derive(Clone, Debug)]
pub struct Cause(pub String);

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string(), wait: None, cause: None }
    }

    pub fn malformed(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn stranger(message: impl ToString) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    pub fn forbidden(message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// It does not repeat the name, so what is withheld answers byte for byte as what is missing.
    pub fn missing(kind: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {kind}"))
    }

    pub fn impossible(message: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, message)
    }

    pub fn too_often(message: impl ToString, wait: Duration) -> Self {
        Self { wait: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }

    pub fn unavailable(message: impl ToString) -> Self {
        Self { wait: Some(Duration::from_secs(1)), ..Self::new(StatusCode::SERVICE_UNAVAILABLE, message) }
    }

    pub fn fault(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed; its log has the cause").because(cause)
    }

    pub fn because(self, cause: impl ToString) -> Self {
        Self { cause: Some(Cause(cause.to_string())), ..self }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let wait = self.wait.map(|wait| [(RETRY_AFTER, wait.as_secs_f64().ceil().to_string())]);
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        let body = Json(serde_json::json!({ "error": self.message }));
        (self.status, wait, challenge, self.cause.map(axum::Extension), body).into_response()
    }
}
