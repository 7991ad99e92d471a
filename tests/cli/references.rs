//! Checks each problem's real `reference.rs` against a search that follows the statement and shares no idea with it,
//! on every tiny input and on seeded random ones.

/// Compiles a function problem's reference as a module, with the `Solution` that the judge would supply.
macro_rules! reference {
    ($module:ident, $problem:literal) => {
        mod $module {
            pub struct Solution;
            include!(concat!(env!("CARGO_MANIFEST_DIR"), "/problems/", $problem, "/reference.rs"));
        }
    };
}

mod grids;
mod inputs;
mod rows;
mod zuma;
mod zuma_checker;
