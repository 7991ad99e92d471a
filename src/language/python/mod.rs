//! Python: compiled to bytecode as a syntax check, and started by a small launcher.

use super::adapter::{Adapter, Bundle, Unfit};
use crate::signature::Signature;

const USER_FILE: &str = "submission.py";

pub struct Python;

impl Adapter for Python {
    fn bundle(&self, source: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        if signature.is_some() {
            return Err(Unfit("function problems are not supported in Python yet".into()));
        }
        let files =
            [(USER_FILE, source), ("build.py", include_str!("build.py")), ("launch.py", include_str!("launch.py"))];
        Ok(Bundle {
            files: files.map(|(name, text)| (name.into(), text.into())).into(),
            user_file: USER_FILE.into(),
            sources: vec![USER_FILE.into(), "launch.py".into()],
            entry: USER_FILE.into(),
            ..Bundle::default()
        })
    }
}
