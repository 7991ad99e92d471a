//! Tests that drive the real binary, with real compilers, in throwaway workspaces.

mod bench;
mod browser;
mod caches;
mod cargo;
mod checkers;
mod ci;
mod comparing;
mod doctor;
mod functions_managed;
mod functions_native;
mod generate;
mod import;
mod init;
mod interrupts;
mod libraries;
mod modules;
mod patterns;
mod references;
mod reports;
mod run;
mod scenarios;
mod settings;
mod shapes;
mod stress;
mod verify;
mod workspace;
