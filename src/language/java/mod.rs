//! Java: any class may hold `main`, and a launcher that is compiled once starts it.

mod source;

use super::adapter::{Adapter, Bundle, Support, Unfit};
use crate::signature::Signature;
use source::Source;

const USER_FILE: &str = "submission.java";

pub struct Java;

impl Adapter for Java {
    fn bundle(&self, source: &str, signature: Option<&Signature>) -> Result<Bundle, Unfit> {
        if signature.is_some() {
            return Err(Unfit("function problems are not supported in Java yet".into()));
        }
        let source = Source::parse(source);
        Ok(Bundle {
            files: vec![(USER_FILE.into(), source.as_program())],
            user_file: USER_FILE.into(),
            sources: vec![USER_FILE.into()],
            entry: source.main_class()?,
            extra_flags: Vec::new(),
            support: Some(Support {
                files: vec![("Launcher.java".into(), include_str!("judge/Launcher.java").into())],
                arguments: ["-J-XX:-UsePerfData", "-XDstringConcat=inline", "-d", ".", "Launcher.java"]
                    .map(Into::into)
                    .into(),
                needed_to_run: true,
            }),
        })
    }
}
