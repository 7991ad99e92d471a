//! C submissions.

use super::adapter::{Adapter, Bundle, Unfit};
use crate::signature::Signature;

const USER_FILE: &str = "submission.c";

pub struct C;

impl Adapter for C {
    fn bundle(&self, source: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        if signature.is_some() {
            return Err(Unfit("C has no harness for function problems".into()));
        }
        Ok(Bundle {
            files: vec![(USER_FILE.into(), source.into())],
            user_file: USER_FILE.into(),
            sources: vec![USER_FILE.into()],
            entry: "program".into(),
            ..Bundle::default()
        })
    }
}
