//! Tests that drive the real binary, with real compilers, in throwaway workspaces.

mod references;
mod workspace;
