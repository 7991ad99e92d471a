//! How names work in C++, beyond what it shares with C.

use crate::language::c;
use crate::language::forbid::Naming;

pub const NAMING: Naming = Naming {
    opened: "std",
    library: concat!(include_str!("../c/headers.txt"), include_str!("headers.txt")),
    has_overloads: true,
    has_methods: true,
    ..c::naming::NAMING
};
