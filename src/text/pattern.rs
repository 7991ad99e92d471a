//! Regular expressions that are part of the code.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($($text:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!($($text),+)).expect("a valid pattern"));
        &*PATTERN
    }};
}

pub(crate) use pattern;
