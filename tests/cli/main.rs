//! Tests that drive the real binary, with real compilers, in throwaway workspaces.

mod doctor;
mod functions_managed;
mod functions_native;
mod generate;
mod references;
mod scenarios;
mod workspace;
