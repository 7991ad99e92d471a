//! What holds for every command: help, completions, the manual page, colours, closed pipes and schemas.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output};

use rustix::process::Signal;

use crate::run::{SUM, sum_workspace};
use crate::workspace::{Finished, REPOSITORY, Workspace};

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

fn into_closed_pipe(workspace: &Workspace, line: &str) -> Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    workspace.command(&line.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap()
}

/// Another program, where the judge would run and with its variables.
fn beside_judge(workspace: &Workspace, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(workspace.path("")).env("JUDGE_CACHE_DIR", workspace.cache());
    for variable in ["GITHUB_ACTIONS", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command
}

#[test]
fn the_help_and_the_manual_cover_every_command() {
    let workspace = Workspace::new();
    let help = workspace.judge(&["--help"]).expect_code(0).stdout;
    snapbox::assert_data_eq!(&help, snapbox::file!["snapshots/help.txt"].raw());
    assert_eq!(workspace.judge(&[]).expect_code(2).stderr, help);
    let manual = workspace.judge(&["man"]).expect_code(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for name in listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        let own = workspace.judge(&[name, "--help"]).expect_code(0).stdout;
        assert!(own.contains(&format!("Examples:\n  judge {name}")) && own.contains("Exit codes:\n  0"), "{own}");
        assert!(manual.contains(&format!(".SH \"JUDGE {}\"", name.to_uppercase())), "{name}");
    }
}

#[test]
fn bash_completes_commands_flags_values_and_files() {
    let workspace = Workspace::new();
    workspace.write("judge.bash", workspace.judge(&["completions", "bash"]).expect_code(0).stdout);
    let script = r#"source judge.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _judge judge "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    for (typed, offered) in [
        ("judge ver", "verify"),
        ("judge run --wa", "--watch"),
        ("judge new a --kind st", "stdio"),
        ("judge start a --language ru", "rust"),
        ("judge run --input judge.t", "judge.toml"),
    ] {
        let output = beside_judge(&workspace, "bash").args(["-c", script, "-"]).args(typed.split(' ')).output();
        assert_eq!(Finished::from(output.unwrap()).stdout.trim(), offered);
    }
}

#[test]
fn no_color_leaves_no_style_on_a_terminal() {
    let workspace = sum_workspace();
    workspace.write("submissions/sum.py", "import time; time.sleep(0.3)");
    let on_terminal = |arguments: &[&str], variables: &[&str]| {
        let mut python = beside_judge(&workspace, "python3");
        python.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])", JUDGE]).args(arguments).env("TERM", "xterm");
        Finished::from(python.envs(variables.iter().map(|name| (name, "1"))).output().unwrap()).stdout
    };
    let style = regex_lite::Regex::new("\x1b\\[[0-9;]*m").unwrap();
    for arguments in [&["run", "--rerun"][..], &["list"], &["show", "sum"], &["show", "x"], &["--help"], &["rnu"]] {
        assert!(style.is_match(&on_terminal(arguments, &[])), "{arguments:?}");
        let plain = on_terminal(arguments, &["NO_COLOR", "CLICOLOR_FORCE"]);
        assert!(!style.is_match(&plain), "{plain:?}");
        assert_eq!(plain.contains("0/2 cases"), arguments[0] == "run", "the progress bar: {plain:?}");
    }
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let workspace = sum_workspace();
    workspace.write("submissions/ann/sum.py", SUM).write("submissions/bob/sum.py", SUM);
    let lines = "--help, list, list --format json, show sum, start sum -l c, new other, gen sum, completions zsh, man, \
                 schema report, accounts list, export sum --to student -o kit, run submissions/ann, \
                 run submissions/ann --format json, verify sum, grade submissions -p sum, similar submissions, \
                 similar submissions --report json=/dev/stdout";
    for line in lines.split(", ") {
        let Output { status, stderr, .. } = into_closed_pipe(&workspace, line);
        assert!(status.success() || status.signal() == Some(Signal::PIPE.as_raw()), "{line}: {status}");
        assert_eq!(String::from_utf8_lossy(&stderr), "", "{line}");
    }
}

#[test]
fn a_closed_pipe_stops_long_work_unless_it_writes_a_report() {
    let workspace = sum_workspace();
    workspace.write("problems/sum/problem.toml", "time_limit = '60s'");
    workspace.write("long/sum.py", "import time; time.sleep(100)");
    let stopped = into_closed_pipe(&workspace, "run long");
    assert_eq!((stopped.status.signal(), stopped.stderr.len()), (Some(Signal::PIPE.as_raw()), 0));
    workspace.write("slow/sum.py", "import time; time.sleep(1.5)");
    Finished::from(into_closed_pipe(&workspace, "run slow --rerun --report human=report.txt")).expect_code(1);
    assert!(workspace.read("report.txt").contains("WA"));
}

#[test]
fn output_that_is_lost_is_an_error() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let finished = Finished::from(Workspace::new().command(&["man"]).stdout(full).output().unwrap()).expect_code(3);
    assert!(finished.stderr.contains("No space left"), "{}", finished.stderr);
}

#[test]
fn the_committed_schemas_are_current() {
    for kind in ["workspace", "problem", "case", "assignment", "report"] {
        let committed = snapbox::Data::read_from(
            &Path::new(REPOSITORY).join(format!("schemas/{kind}.json")),
            Some(snapbox::data::DataFormat::Text),
        );
        snapbox::assert_data_eq!(Workspace::new().judge(&["schema", kind]).expect_code(0).stdout, committed.raw());
    }
}
