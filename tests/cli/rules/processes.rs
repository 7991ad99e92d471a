//! `processes`: children work, count in the limits, and stay in the sandbox.

use std::process::Command;

use super::check;
use crate::workspace::{Finished, Workspace};

const SETTINGS: &str = "time_limit = '1s'\nmemory_limit = '128MiB'\n[rules]\nprocesses = true";

const HEADERS: &str = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\
    #include <sys/wait.h>\n#include <time.h>\n#include <unistd.h>\n";

fn c(body: &str) -> String {
    format!("{HEADERS}char *volatile big; int main(int count, char **words) {{ {body} return !puts(\"ok\"); }}")
}

#[test]
fn children_run_and_count_in_the_limits() {
    let workspace = Workspace::new();
    workspace.problem("ok", SETTINGS, &[("", "ok")]).problem("alone", "", &[("", "ok")]);
    let spin = "for (int i = 0; i < 4; i++) if (!fork()) { while (clock() < CLOCKS_PER_SEC * 0.4); _exit(0); } while (wait(0) > 0);";
    let fill = "big = malloc(50 << 20); memset(big, 1, 50 << 20);";
    let tools = c("if (system(\"echo b a | tr ' ' '\\\\n' | sort | head -1 | grep -q a\")) return 1;");
    let pool = "from multiprocessing import Pool\nwith Pool(2) as pool: print(*pool.map(str, ['ok']))";
    let files = [
        ("tools.c", tools.as_str(), "AC", ""),
        (
            "itself.c",
            &c("if (count == 1) { if (!fork()) execl(*words, *words, \"x\", NULL); return wait(0) < 0; }"),
            "AC",
            "",
        ),
        ("pool.py", pool, "AC", ""),
        ("time.c", &c(spin), "TLE", "CPU time"),
        ("unwaited.c", &c(&format!("signal(SIGCHLD, SIG_IGN); {}", spin.replace("0.4", "0.6"))), "TLE", "CPU time"),
        ("memory.c", &c(&format!("fork(); fork(); {fill} sleep(2);")), "MLE", ""),
        (
            "shared.c",
            &c(&format!("{fill} for (int i = 0; i < 4; i++) if (!fork()) pause(); usleep(300000);")),
            "AC",
            "",
        ),
        ("many.c", &c("for (int i = 0; i < 520; i++) if (!fork()) pause(); sleep(2);"), "RE", "512 processes"),
    ];
    check(&workspace, "ok", &files);
    check(&workspace, "alone", &[("a.c", &c("if (fork() < 0) return 1;"), "RE", "`processes = true` under [rules]")]);
}

#[test]
fn a_child_is_confined_and_ends_with_the_run() {
    let workspace = Workspace::new();
    let answer = workspace.path("problems/ok/tests/sample/01.ans");
    workspace.problem("ok", SETTINGS, &[("", "ok")]);
    let peek = c(&format!("if (!system(\"cat {}\")) return 1;", answer.display()));
    let stay = c(
        "int child = fork(); if (!child) { setsid(); setpgid(0, 0); sleep(20); _exit(0); } usleep(50000); printf(\"<%d>\", child);",
    );
    check(&workspace, "ok", &[("peek.c", &peek, "AC", ""), ("stay.c", &stay, "WA", "leave its process group")]);
    let said = workspace.run(&["submissions/ok/stay.c"]).submission("stay.c")["message"].to_string();
    let child = said.split(['<', '>']).nth(1).unwrap();
    assert!(child.parse::<u32>().is_ok() && !std::fs::exists(format!("/proc/{child}")).unwrap(), "{said}");
}

#[test]
fn signals_reach_its_own_processes_only() {
    let workspace = Workspace::new();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    workspace.problem("ok", SETTINGS, &[(&bystander.id().to_string(), "ok")]);
    let code = "int other, status, child = fork(); if (!child) pause(); scanf(\"%d\", &other);\n\
                if (!kill(other, 0)) return 1;\n\
                if (kill(child, SIGTERM) || wait(&status) < 0 || WTERMSIG(status) != SIGTERM) return 2;\n\
                if (!fork()) abort();\n\
                if (wait(&status) < 0 || WTERMSIG(status) != SIGABRT) return 3;";
    workspace.write("submissions/ok/a.c", c(code));
    // From version 6 on Landlock guards signals, and before that the helper does.
    let run = |version| workspace.command(&["run"]).env("JUDGE_LANDLOCK_ABI", version).output().unwrap();
    let outputs = ["5", "6"].map(run);
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    outputs.into_iter().for_each(|output| _ = Finished::from(output).expect_code(0));
}
