//! Gets a user going: checks the machine, makes a workspace, and writes the code that a solution starts from.

pub mod doctor;
pub mod init;
pub mod start;
