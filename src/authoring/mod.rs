//! Makes a problem's tests and examines them, and tries solutions on inputs beyond those tests.
//!
//! Every command here gets new inputs from an [`inputs::InputSource`]. Generating and stressing ask an
//! [`oracle::Oracle`] which of them are valid, and what their answers are.

mod error;
pub mod generate;
pub mod growth;
mod inputs;
mod oracle;
mod secrets;
pub mod stress;
pub mod trial;
mod validator;
pub mod verify;

pub use error::AuthoringError;
pub use inputs::input_obstacle;
pub use secrets::Secrets;
