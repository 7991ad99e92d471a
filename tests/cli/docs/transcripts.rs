//! Follows the README and the guides as a reader would: saves each file that they show, and types each command.
//!
//! In the output that a page shows, `...` stands for any lines. A last line of `^C` says that the command would go on.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use regex_lite::Regex;
use rustix::process::{Pid, Signal, kill_process};
use snapbox::assert_data_eq;

use super::page::Page;
use crate::workspace::{REPOSITORY, Workspace};

const PATIENCE: Duration = Duration::from_secs(120);

/// Times, sizes and ports differ from run to run.
static FIGURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[\d.]+ (ms|s|[KMG]iB)\b|127\.0\.0\.1:\d+").unwrap());

/// Only the examples whose lines the README shows are judged here. CI judges them all.
#[test]
fn the_readme() {
    let (page, mut shell) = (Page::read("README.md"), Shell::in_empty_folder());
    let [main, _tests] = page.blocks[0].commands().collect::<Vec<_>>()[..] else { panic!("the README has changed") };
    let shown = &page.blocks[1].text;
    shell.workspace.write("judge.toml", "").copy("problems", "problems");
    for path in shown.split_whitespace().filter(|word| word.starts_with("submissions/")) {
        shell.workspace.write(path, std::fs::read(Path::new(REPOSITORY).join(path)).unwrap());
    }
    shell.expect(&main.replace("cargo run --release --", "judge"), shown);
    shell.expect("echo $?", "0\n");
    Shell::in_empty_folder().follow(&page);
}

#[test]
fn the_guide_for_learners() {
    Shell::in_empty_folder().follow(&Page::read("docs/guides/learning.md"));
}

#[test]
fn the_guide_for_teachers() {
    Shell::in_empty_folder().follow(&Page::read("docs/guides/teaching.md"));
}

#[test]
fn the_guide_for_maintainers() {
    Shell::in_empty_folder().follow(&Page::read("docs/guides/maintaining.md"));
}

struct Shell {
    workspace: Workspace,
    /// Of the latest command.
    code: i32,
}

impl Shell {
    fn in_empty_folder() -> Self {
        let workspace = Workspace::new();
        std::fs::remove_file(workspace.path("judge.toml")).unwrap();
        Self { workspace, code: 0 }
    }

    fn follow(&mut self, page: &Page) {
        assert!(page.blocks.iter().any(|block| block.language == "console"), "{:?} has no transcript", page.path);
        for block in &page.blocks {
            if block.language == "console" {
                for step in format!("\n{}", block.text).split("\n$ ").skip(1) {
                    let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
                    self.expect(line, shown);
                }
            } else if let Some(file) = &block.file {
                self.workspace.write(file, &block.text);
            }
        }
    }

    fn expect(&mut self, line: &str, shown: &str) {
        println!("$ {line}");
        let so_far = shown.trim_end().strip_suffix("^C");
        let last_line = so_far.map(|shown| steady(shown.lines().next_back().unwrap()));
        let output = self.run(line, last_line.as_deref());
        assert_data_eq!(steady(&output), steady(so_far.unwrap_or(shown)));
    }

    /// Gives stdout and stderr together. With a `last_line`, the command is stopped once it has printed that.
    fn run(&mut self, line: &str, last_line: Option<&str>) -> String {
        // The usual port may be taken.
        let port = if line.starts_with("judge serve") { "--listen 0" } else { "" };
        let script = format!("(exit {}); {} {line} {port}", self.code, last_line.map_or("", |_| "exec"));
        let mut child = self.command().args(["-c", &format!("exec 2>&1; {script}")]).spawn().unwrap();
        let (reader, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || reader.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut output = String::new();
        let is_running = loop {
            match lines.recv_timeout(PATIENCE) {
                Ok(line) => {
                    output += &format!("{line}\n");
                    if last_line == Some(&steady(&line)) {
                        break true;
                    }
                }
                Err(RecvTimeoutError::Timeout) => {
                    output += "(it hangs)\n";
                    break true;
                }
                Err(RecvTimeoutError::Disconnected) => break false,
            }
        };
        if is_running {
            kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        }
        self.code = child.wait().unwrap().code().unwrap_or(0);
        output
    }

    /// With the judge on the `PATH`, and none of this user's settings for it or for git.
    fn command(&self) -> Command {
        let judge = self.workspace.command(&[]);
        let folder = Path::new(judge.get_program()).parent().unwrap();
        let mut shell = Command::new("sh");
        for (name, value) in judge.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        let identity = self.workspace.beside("gitconfig");
        self.workspace.write(&identity, "[user]\nname = test\nemail = test@example.org\n");
        shell.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        shell.env("GIT_CONFIG_GLOBAL", identity).env("GIT_CONFIG_NOSYSTEM", "1").env_remove("JUDGE_DATABASE_URL");
        shell.current_dir(self.workspace.path("")).stdin(Stdio::null()).stdout(Stdio::piped());
        shell
    }
}

/// Without figures, the widths that they give to columns, and the mark of a stored result.
fn steady(text: &str) -> String {
    let words = |line: &str| line.split_whitespace().filter(|word| *word != "cached").collect::<Vec<_>>().join(" ");
    FIGURE.replace_all(text.trim_end(), "#").lines().map(|line| words(line) + "\n").collect()
}
