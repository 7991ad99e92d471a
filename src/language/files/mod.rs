//! The set of files that a program is built from: how it is found, and how it is laid out for the compiler.
//!
//! The compiler cannot read the user's folders. A file that is not in the set is, to the compiler, not there.

mod assembly;
mod data;
mod driver;
mod entry_points;
mod helpers;
mod names;
mod overlay;
mod packaged;
mod project;
mod reader;
mod set;
mod tested;
mod tree;
mod walk;
mod whole;

pub use assembly::Selection;
pub use names::{file_name, folder_of, relative, resolve, stem};
pub use overlay::{Overlay, OverlayFiles};
pub use packaged::{Bounds, OwnFiles, substitute};
pub use project::{Surveys, is_named_as_test};
pub use reader::{Place, Reader};
pub use set::{FileSet, Need, Payload, SourceFile};
pub use tree::{FileTree, Lookup, MAX_DATA, MAX_LISTED_FILES};
