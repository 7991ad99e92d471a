//! The other versions of a language, which are tried in order on code that the usual one rejects.

/// Another version or mode of a language, for code that the usual one rejects.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dialect {
    /// The compiler's flag that chooses it, such as "-std=c++14", or a list of flags.
    flag: DialectFlags,
    /// If given, it is tried only if the compiler's messages hold one of these texts.
    // No built-in dialect has any, since messages differ between compilers, versions and locales.
    signs: Option<Vec<String>>,
    /// It forgives a mistake that old compilers let pass, so it is only for programs that are read as a package's.
    #[serde(default)]
    pub(super) packaged: bool,
}

#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "write a flag in quotes, or a list of flags")]
enum DialectFlags {
    One(String),
    Several(Vec<String>),
}

impl Dialect {
    pub fn flags(&self) -> &[String] {
        match &self.flag {
            DialectFlags::One(flag) => std::slice::from_ref(flag),
            DialectFlags::Several(flags) => flags,
        }
    }

    /// Whether it is worth trying on a program that was rejected with these messages.
    pub fn applies(&self, diagnostics: &str) -> bool {
        let is_shown = |signs: &Vec<String>| signs.iter().any(|sign| diagnostics.contains(sign));
        self.signs.as_ref().is_none_or(is_shown)
    }
}
