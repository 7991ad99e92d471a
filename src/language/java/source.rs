//! Reads a Java submission for its classes and methods, and makes it compile under our file name.
//!
//! Every edit keeps the user's line numbers.

use tree_sitter::Node;

use crate::language::adapter::Unfit;
use crate::language::outline::{Definition, MAX_PATH, Outline, Parameter, WrittenType};
use crate::language::syntax::{Syntax, blank};

const TYPE_DECLARATIONS: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];

/// The class that Java 25 makes of methods that stand outside any class. It is named after the file.
pub const IMPLICIT_CLASS: &str = "submission";

/// What LeetCode imports for every solution. A class that the submission defines or imports by name wins over these.
pub const PRELUDE: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.math.*; import java.io.*; import java.time.*; import judge.*; ";

/// More of them, with such plain names as `Lock` and `Format` that another package's `*` may bring the same.
pub const RARER_PRELUDE: &str = "import java.text.*; import java.util.concurrent.locks.*; ";

/// Where nothing is preloaded, the harness's types that a solution names, and the import that brings each.
pub const NODE_IMPORTS: [(&str, &str); 3] =
    [("ListNode", "import judge.ListNode; "), ("TreeNode", "import judge.TreeNode; "), ("Pair", "import judge.Pair; ")];

/// The opening of the class that we put around bare methods.
pub const WRAPPER: &str = "class submission { ";

pub struct Source<'a> {
    text: &'a str,
    syntax: Syntax<'a>,
}

/// A method or a type, with the binary name of the class that holds it, such as `Outer$Inner`.
struct Member<'tree> {
    owner: Option<String>,
    class: Option<Node<'tree>>,
    node: Node<'tree>,
}

impl<'a> Source<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self { text, syntax: Syntax::parse(tree_sitter_java::LANGUAGE, text) }
    }

    /// The text with no public top-level type, since such a type would dictate the file's name.
    pub fn as_program(&self) -> String {
        let mut text = self.text.to_owned();
        for public in children(self.syntax.root()).filter(is_type).filter_map(|node| modifier(node, "public")) {
            blank(&mut text, public.byte_range());
        }
        text
    }

    /// The text with LeetCode's imports if it `preloads`, and with a class around it if its methods have none.
    pub fn as_solution(&self, preloads: bool) -> String {
        let root = self.syntax.root();
        let (header, body): (Vec<_>, Vec<_>) = children(root)
            .filter(|node| !node.is_extra() || node.is_error())
            .partition(|node| matches!(node.kind(), "package_declaration" | "import_declaration"));
        let mut text = self.as_program();
        // A stray brace also leaves methods outside their class, and a wrapper would hide where.
        let is_broken_class = root.has_error() && body.iter().any(is_type);
        if !is_broken_class && body.iter().any(|node| node.kind() == "method_declaration") {
            for class in body.iter().rev().filter(|node| is_type(node) && modifier(**node, "static").is_none()) {
                text.insert_str(class.start_byte(), "static ");
            }
            text.insert_str(body[0].start_byte(), WRAPPER);
            text += "\n}";
        }
        // These come from JavaFX or from another file of the author's project. Ours stand in for them.
        let is_provided = |import: &&Node<'_>| {
            let path = self.syntax.text(**import).trim_end_matches([';', ' ']);
            path.contains(" javafx.util.") || path.ends_with(".ListNode") || path.ends_with(".TreeNode")
        };
        for import in header.iter().filter(is_provided).filter(|import| import.end_byte() <= start_of(&body)) {
            blank(&mut text, import.byte_range());
        }
        let may_clash = |import: &Node<'_>| {
            let path = self.syntax.text(*import);
            // Of the packages under `java`, one has an `Annotation` as `java.text` does.
            path.contains('*') && !is_provided(&import) && (!path.contains(" java.") || path.contains(".annotation."))
        };
        let is_needed = |(name, _): &&(&str, &str)| match *name {
            "Pair" => self.text.contains("javafx.util."),
            node => self.text.contains(node),
        };
        let prelude: String = if preloads {
            format!("{PRELUDE}{}", if header.iter().any(may_clash) { "" } else { RARER_PRELUDE })
        } else {
            let needed = NODE_IMPORTS.iter().filter(is_needed).filter(|(name, _)| !self.defines(name));
            needed.map(|(_, import)| *import).collect()
        };
        let package = header.first().filter(|node| node.kind() == "package_declaration");
        text.insert_str(package.filter(|node| node.end_byte() <= start_of(&body)).map_or(0, Node::end_byte), &prelude);
        text
    }

    /// The methods, each under the binary name of its class, without the package.
    pub fn outline(&self) -> Outline<'a> {
        let mut outline =
            Outline { checks_arity: true, has_error: self.syntax.root().has_error(), ..Outline::default() };
        for Member { owner, class, node } in self.members() {
            if node.child_by_field_name("superclass").is_some() {
                outline.open_classes.push(self.binary_name(owner.as_deref(), node));
            }
            let Some(name) = node.child_by_field_name("parameters").and(self.syntax.field(node, "name")) else {
                continue;
            };
            let parameter = |node| Parameter { name: self.syntax.field(node, "name"), ty: self.type_of(node) };
            let base = class.and_then(|class| self.syntax.field(class, "superclass"));
            outline.definitions.push(Definition {
                is_function: !is_type(&node),
                params: parameters(node).into_iter().map(parameter).collect(),
                returns: self.type_of(node),
                is_private: modifier(node, "public").is_none(),
                base: base.map(|base| base.trim_start_matches("extends").trim()),
                body: self.syntax.field(node, "body"),
                ..Definition::named(owner.as_deref(), name)
            });
        }
        outline
    }

    /// That of a parameter, or of a method's result.
    fn type_of(&self, node: Node<'_>) -> WrittenType<'a> {
        let [base, brackets] = ["type", "dimensions"].map(|field| self.syntax.field(node, field).unwrap_or_default());
        WrittenType { stars: brackets.matches('[').count(), ..base.into() }
    }

    /// The class to start: of those with a `main`, the public one, or else `Main`, or else the outermost.
    pub fn main_class(&self) -> Result<String, Unfit> {
        let members = self.members();
        let mains = members.iter().filter(|member| self.is_main(member.node));
        let best = mains.min_by_key(|Member { owner, class, node }| {
            let is_public = class.is_some_and(|class| modifier(class, "public").is_some());
            let owner = owner.as_deref().unwrap_or_default();
            let is_usual = modifier(*node, "static").is_some() && !parameters(*node).is_empty();
            (!is_usual, owner.contains('$'), !is_public, owner != "Main")
        });
        match best {
            Some(Member { owner, .. }) => Ok(self.qualified(owner.as_deref().unwrap_or(IMPLICIT_CLASS))),
            // The compiler explains a syntax error better.
            None if self.syntax.root().has_error() => Ok(self.qualified("Main")),
            None => Err(Unfit("no class has a main method; add `public static void main(String[] args)`".into())),
        }
    }

    fn is_main(&self, node: Node<'_>) -> bool {
        let holds_words = |text: &str| text.contains("String") && (text.contains('[') || text.contains("..."));
        node.kind() == "method_declaration"
            && self.syntax.field(node, "name") == Some("main")
            && match parameters(node)[..] {
                [] => true,
                [only] => holds_words(self.syntax.text(only)),
                _ => false,
            }
    }

    /// Whether a type outside any other has this name.
    pub fn defines(&self, name: &str) -> bool {
        children(self.syntax.root()).any(|node| is_type(&node) && self.syntax.field(node, "name") == Some(name))
    }

    pub fn qualified(&self, class: &str) -> String {
        let package = children(self.syntax.root()).find(|node| node.kind() == "package_declaration");
        match package.and_then(|package| children(package).find(|name| name.kind().ends_with("identifier"))) {
            Some(name) => format!("{}.{class}", self.syntax.text(name).replace(char::is_whitespace, "")),
            None => class.to_owned(),
        }
    }

    /// What the file and its named classes declare, outermost first.
    fn members(&self) -> Vec<Member<'_>> {
        let mut members: Vec<_> =
            children(self.syntax.root()).map(|node| Member { owner: None, class: None, node }).collect();
        let mut next = 0;
        while let Some(Member { owner, node, .. }) = members.get(next) {
            next += 1;
            let owner = match node.kind() {
                _ if owner.as_ref().is_some_and(|owner| owner.len() > MAX_PATH) => continue,
                "enum_body_declarations" => owner.clone(),
                _ if is_type(node) => Some(self.binary_name(owner.as_deref(), *node)),
                _ => continue,
            };
            let body = node.child_by_field_name("body").unwrap_or(*node);
            let class = Some(*node);
            members.extend(children(body).map(|node| Member { owner: owner.clone(), class, node }));
        }
        members
    }

    fn binary_name(&self, owner: Option<&str>, class: Node<'_>) -> String {
        let name = self.syntax.field(class, "name").unwrap_or_default();
        owner.map_or_else(|| name.to_owned(), |owner| format!("{owner}${name}"))
    }
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

fn parameters(method: Node<'_>) -> Vec<Node<'_>> {
    let all = method.child_by_field_name("parameters").into_iter().flat_map(children);
    all.filter(|node| node.kind().ends_with("_parameter")).collect()
}

fn start_of(nodes: &[Node<'_>]) -> usize {
    nodes.first().map_or(usize::MAX, Node::start_byte)
}

pub(super) fn is_type(node: &Node<'_>) -> bool {
    TYPE_DECLARATIONS.contains(&node.kind())
}

fn modifier<'tree>(declaration: Node<'tree>, keyword: &str) -> Option<Node<'tree>> {
    children(declaration)
        .filter(|child| child.kind() == "modifiers")
        .flat_map(children)
        .find(|word| word.kind() == keyword)
}
