//! What this project's own tests, benchmarks and fuzz targets use. Any release may change it.

pub use crate::compare::{KattisRule, Mode, Rule, compare};
pub use crate::description::Random;
pub use crate::description::signature::{Signature, Type};
pub use crate::import::import;
pub use crate::language::Languages;
pub use crate::problem::{Limits, Problem};
pub use crate::report::kinds::{Form, KINDS, Kind as ReportKind};
pub use crate::report::visible;
pub use crate::site::database::{
    Account, Address, Change, Claim, Conclusion, Database, DatabaseError, Filter, Kind, Lane, NewTask, Owner, Progress,
    QueueError, QueueLimits, Roll, Sql, State, TaskId, View,
};
pub use crate::site::worker::Publisher;
pub use crate::store::Digest;
pub use crate::text::excerpt::shorten;
pub use crate::text::settings::SettingsFile;
pub use crate::verdict::{Expectation, Verdict};
pub use crate::workspace::{Catalogue, Workspace};
