//! The command line. Each subcommand has a file, and turns its flags into calls on the stages below.

mod accounts;
mod bench;
mod clean;
mod destination;
mod doctor;
mod export;
mod flags;
mod generate;
mod grade;
mod init;
mod list;
mod new;
mod output;
mod run;
mod serve;
mod show;
mod similar;
mod start;
mod status;
mod stress;
mod summary;
mod verify;
mod worker;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::Failure;

/// Builds submissions, runs them in a sandbox, and reports verdicts.
#[derive(Debug, Parser)]
#[command(name = "judge", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    List(list::Args),
    Show(show::Args),
    Start(start::Args),
    Run(run::Args),
    Verify(verify::Args),
    Stress(stress::Args),
    Bench(bench::Args),
    Grade(grade::Args),
    Export(export::Args),
    Similar(similar::Args),
    Doctor(doctor::Args),
    Gen(generate::Args),
    Init(init::Args),
    New(new::Args),
    Serve(serve::Args),
    Accounts(accounts::Args),
    Worker(worker::Args),
    Clean(clean::Args),
}

pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    let result = crate::sandbox::clean_up_on_interrupt().map_err(Failure::from).and_then(|()| match command {
        Command::List(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Start(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Grade(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Similar(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Init(args) => args.run(),
        Command::New(args) => args.run(),
        Command::Serve(args) => args.run(),
        Command::Accounts(args) => args.run(),
        Command::Worker(args) => args.run(),
        Command::Clean(args) => args.run(),
    });
    crate::sandbox::wait_if_interrupted();
    let status = result.unwrap_or_else(|failure| {
        output::print_error(&failure.message);
        failure.status
    });
    ExitCode::from(status as u8)
}
