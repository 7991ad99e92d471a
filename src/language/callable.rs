//! A definition in a problem's terms, with its language's conventions for names and types taken away.

use super::outline::{Definition, Outline, WrittenType, last_name};
use crate::description::signature::Type;
use crate::text::pattern;

/// How one language declares functions and classes.
pub trait Declarations: Sync {
    fn outline<'a>(&self, text: &'a str) -> Outline<'a>;

    /// `None` for a definition that no problem could ask for.
    fn callable(&self, found: &Definition<'_>) -> Option<Callable>;

    /// Where files in several languages declare one function, the lowest counts first. Its types and names say most.
    fn precedence(&self) -> u8;
}

/// A function, a method or a constructor.
#[derive(Clone, Debug, Default)]
pub struct Callable {
    /// The id of its language.
    pub language: String,
    /// That language's [precedence](Declarations::precedence).
    pub precedence: u8,
    /// The class that holds it.
    pub owner: Option<String>,
    /// A constructor has its class's name.
    pub name: String,
    pub params: Vec<(String, Declared)>,
    pub returns: Declared,
    pub is_private: bool,
    /// The class that its own extends.
    pub base: Option<String>,
    pub body: String,
}

/// A type as far as one source file tells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declared {
    pub dimensions: usize,
    pub leaf: Leaf,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Leaf {
    Known(Type),
    Void,
    /// Python's `int`.
    Whole,
    /// JavaScript's `number`.
    Number,
    /// Python's `str`, which may be a character.
    Text,
    /// A type that the judge does not have.
    Foreign(String),
    /// Code with no types leaves two readings, which this names.
    Either(String),
    #[default]
    Unknown,
}

impl Callable {
    /// With each type as `read` takes it. `None` unless it is a function whose parameters all have names.
    pub(super) fn of(found: &Definition<'_>, read: impl Fn(WrittenType<'_>) -> Declared) -> Option<Self> {
        let params = found.params.iter().map(|param| Some((param.name?.to_owned(), read(param.ty))));
        Some(Self {
            owner: found.owner.as_deref().map(|path| last_name(path).into()),
            name: found.name.clone(),
            params: params.collect::<Option<_>>().filter(|_| found.is_function)?,
            returns: read(found.returns),
            is_private: found.is_private,
            base: found.base.map(Into::into),
            body: found.body.unwrap_or_default().into(),
            ..Self::default()
        })
    }

    /// Gives it its class's name, if it has the `name` that marks a constructor.
    pub(super) fn with_constructor(self, name: &str) -> Self {
        Self { name: self.owner.clone().filter(|_| self.name == name).unwrap_or(self.name), ..self }
    }
}

impl Declared {
    /// This type with so many `*` or `[]`, as C has them. The first only points to a node.
    pub(super) fn behind(self, stars: usize) -> Self {
        let is_node = matches!(self.leaf, Leaf::Known(Type::ListNode | Type::TreeNode) | Leaf::Foreign(_));
        Self { dimensions: self.dimensions + stars.saturating_sub(usize::from(is_node)), ..self }
    }

    /// Reads a type by the names that languages share.
    pub(super) fn read(spelled: &str) -> Self {
        const CONTAINERS: [&str; 8] = ["List", "list", "vector", "Vec", "ArrayList", "Array", "Sequence", "Iterable"];
        const WRAPPERS: [&str; 15] = [
            "const", "final", "std", "struct", "mut", "Optional", "Option", "Box", "Rc", "RefCell", "unsigned",
            "typing", "java", "util", "null",
        ];
        let spelled = pattern!(r"\| *None|&'\w+").replace_all(spelled, "");
        let words: Vec<&str> = pattern!(r"\w+").find_iter(&spelled).map(|word| word.as_str()).collect();
        let mut dimensions = words.iter().filter(|word| CONTAINERS.contains(word)).count();
        dimensions += pattern!(r"\[\s*\]|& *(mut *)?\[").find_iter(&spelled).count();
        let rest: Vec<&str> =
            words.into_iter().filter(|word| !CONTAINERS.contains(word) && !WRAPPERS.contains(word)).collect();
        let leaf = match rest.join(" ").as_str() {
            "" | "auto" | "Any" | "any" => Leaf::Unknown,
            "void" | "None" | "undefined" => Leaf::Void,
            "number" => Leaf::Number,
            "int" | "Integer" | "i32" | "int32_t" => Leaf::Known(Type::Int),
            "long" | "Long" | "long long" | "long long int" | "i64" | "int64_t" | "uint32_t" | "u32" | "bigint" => {
                Leaf::Known(Type::Long)
            }
            "double" | "Double" | "float" | "f64" => Leaf::Known(Type::Double),
            "bool" | "boolean" | "Boolean" | "_Bool" => Leaf::Known(Type::Bool),
            "char" | "Character" | "character" => Leaf::Known(Type::Char),
            "string" | "String" | "str" => Leaf::Known(Type::String),
            "ListNode" => Leaf::Known(Type::ListNode),
            "TreeNode" => Leaf::Known(Type::TreeNode),
            other => Leaf::Foreign(other.trim_start_matches('_').to_owned()),
        };
        Self { dimensions, leaf }
    }
}
