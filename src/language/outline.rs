//! What a source file declares, as it is written. A harness finds here what to call, and the importer what to ask for.

/// What is nested under a longer path is not searched, since each definition holds a copy of its own.
pub const MAX_PATH: usize = 1000;

#[derive(Debug, Default)]
pub struct Outline<'a> {
    pub definitions: Vec<Definition<'a>>,
    /// Classes that may have methods which the file does not show, such as inherited ones.
    pub open_classes: Vec<String>,
    /// How to reach a function or class that the file offers without a name.
    pub unnamed: Option<String>,
    /// Whether a call needs exactly as many arguments as there are parameters.
    pub checks_arity: bool,
    /// A file with a syntax error is never unfit, since the compiler explains it better.
    pub has_error: bool,
}

/// A function or a method. In a dynamic language, any name that may be one is listed too.
#[derive(Debug, Default)]
pub struct Definition<'a> {
    /// The class that holds it, as code outside would name that.
    pub owner: Option<String>,
    /// The namespaces or modules around it, each followed by `::`.
    pub module: String,
    pub name: String,
    /// Whether it is written as a function. If not, the fields below are empty.
    pub is_function: bool,
    /// The type of `self`, in a language where that affects the call.
    pub receiver: Option<WrittenType<'a>>,
    pub params: Vec<Parameter<'a>>,
    pub returns: WrittenType<'a>,
    pub is_private: bool,
    /// The class that its own extends, where that is how a problem offers a hidden API.
    pub base: Option<&'a str>,
    /// `None` if it is only declared.
    pub body: Option<&'a str>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// `None` for one that has no plain name, such as `...rest`.
    pub name: Option<&'a str>,
    pub ty: WrittenType<'a>,
}

/// A type from the code or, where the code has none, from its documentation.
#[derive(Clone, Copy, Debug, Default)]
pub struct WrittenType<'a> {
    /// Empty if nothing tells.
    pub base: &'a str,
    /// The `*` and `[]` that are written with the name, and not in `base`.
    pub stars: usize,
    /// Whether it is `&base`, and a caller has to write the `&` too.
    pub is_borrowed: bool,
}

impl<'a> From<&'a str> for WrittenType<'a> {
    fn from(base: &'a str) -> Self {
        Self { base, ..Self::default() }
    }
}

impl Definition<'_> {
    /// One of which only the name is known.
    pub fn named(owner: Option<&str>, name: &str) -> Self {
        Self { owner: owner.map(Into::into), name: name.into(), ..Self::default() }
    }
}

/// A class's name without the classes, namespaces or modules around it.
pub fn last_name(path: &str) -> &str {
    path.rsplit([':', '$']).next().unwrap_or(path)
}
