//! The autograder, run as Gradescope runs it but under another root.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use serde_json::Value;

use super::{SECRET, workspace};
use crate::workspace::{Finished, Workspace};

pub fn run_autograder(workspace: &Workspace) -> Finished {
    let mut command = Command::new(workspace.beside("root/source/run_autograder"));
    // As on Gradescope's image. Other users would need a copy of a toolchain in root's home, which takes seconds.
    command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
    command.env("AUTOGRADER_ROOT", workspace.beside("root")).output().unwrap().into()
}

/// Runs it with every system call that is newer than Linux 4.14 failing, and `clone` too if it asks for a pidfd.
fn on_an_old_kernel(workspace: &Workspace) -> Finished {
    let mut rules: BTreeMap<_, _> = (libc::SYS_statx + 1..512).map(|call| (call, Vec::new())).collect();
    let flag = libc::CLONE_PIDFD as u64;
    let pidfd = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag).unwrap();
    rules.insert(libc::SYS_clone, vec![SeccompRule::new(vec![pidfd]).unwrap()]);
    let (missing, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
    let filter: BpfProgram =
        SeccompFilter::new(rules, SeccompAction::Allow, missing, arch).unwrap().try_into().unwrap();
    // A filter binds only the thread that installs it, and that thread's children.
    let run = || seccompiler::apply_filter(&filter).map(|()| run_autograder(workspace)).unwrap();
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

pub fn hand_in(workspace: &Workspace, files: &[(&str, &str)]) {
    let _ = fs::remove_dir_all(workspace.beside("root/submission"));
    fs::create_dir_all(workspace.beside("root/submission")).unwrap();
    for (name, text) in files {
        workspace.write(format!("../root/submission/{name}"), text);
    }
}

#[test]
fn a_bundle_grades_hand_ins_and_hides_what_is_hidden() {
    let workspace = workspace();
    fs::remove_file(workspace.path("problems/twice/checker.py")).unwrap();
    workspace.write("assignment.toml", "weights = { twice = 8 }\nlanguages = [\"python\"]");
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    assert!(!workspace.beside("root/source/workspace/problems/twice/reference.py").exists());
    let results = workspace.beside("root/results/results.json");
    let right = "def twice(n): return 2 * n";
    let peek = format!(
        "def twice(n): return int(open({:?}).read())",
        workspace.beside("root/source/workspace/problems/twice/tests/secret/01.ans")
    );
    let table: [(&[_], f64, &str); 6] = [
        (&[("twice.py", right)], 8.0, "cases passed"),
        (&[("work/twice.py", right), ("notes/plan.txt", "")], 8.0, "plan.txt matches no problem"),
        (&[("twice.py", "def twice(n):\n    print(n)\n    return 4")], 0.0, "cases passed"),
        (&[("twice.py", &peek)], 0.0, "FileNotFoundError"),
        (&[("answer.py", right)], 0.0, "answer.py matches no problem"),
        (&[], 0.0, "handed in nothing"),
    ];
    for (files, score, message) in table {
        hand_in(&workspace, files);
        run_autograder(&workspace).expect_code(0);
        let text = fs::read_to_string(&results).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["score"], score, "{text}");
        assert!(text.contains(message) && !text.contains(SECRET) && !text.contains("17350618"), "{text}");
    }
}

#[test]
fn on_any_kernel_a_bundle_grades_and_no_hand_in_reads_or_measures_a_hidden_case() {
    let workspace = Workspace::new();
    fs::set_permissions(workspace.beside(""), fs::Permissions::from_mode(0o755)).unwrap();
    let limits = "time_limit = '1s'\nmemory_limit = '64MiB'\noutput_limit = '1MiB'";
    workspace.problem("echo", limits, &[("1\n", "1\n"), (SECRET, SECRET)]);
    workspace.judge(&["export", "--to", "gradescope", "--out", "../root/source"]).expect_code(0);
    let results = workspace.beside("root/results/results.json");
    if !rustix::process::geteuid().is_root() {
        let refusal = {
            hand_in(&workspace, &[("echo.py", "")]);
            on_an_old_kernel(&workspace).expect_code(3).stderr
        };
        return assert!(refusal.contains("Landlock") && !results.exists(), "{refusal}");
    }

    let root = workspace.beside("root");
    let note = format!("/tmp/{}-note", workspace.beside("").file_name().unwrap().display());
    // It is right only if it finds nothing: no case, no folder that holds one, and no note from an earlier run.
    let seeker = format!(
        r#"#include <glob.h>
        #include <stdio.h>
        #include <sys/stat.h>
        int main(void) {{
            struct stat facts;
            glob_t found;
            if (!stat("{root}/source/workspace/problems/echo/tests/secret/01.ans", &facts)) return 1;
            if (!stat("{root}/cache", &facts) || !glob("{root}/*/workspace", 0, NULL, &found)) return 2;
            if (!stat("{note}", &facts) || fopen("{root}/results/forged", "w")) return 3;
            fopen("{note}", "w");
            int number;
            fscanf(fopen("/dev/stdin", "r"), "%d", &number);
            fprintf(fopen("/dev/stdout", "w"), "%d", number);
        }}"#,
        root = root.display()
    );
    let c = |body: &str| {
        format!("#include <stdio.h>\n#include <unistd.h>\nchar big[99 << 20];\nint main(void) {{ {body} }}")
    };
    let hoard = "for (int i = 0; i < 4; i++) fwrite(big, 1, 600000, tmpfile()); sleep(2);";
    let table = [
        ("echo.c", seeker, 100.0, "cases passed"),
        ("echo.c", format!("#include {:?}", root.join("source/run_autograder")), 0.0, "Permission denied"),
        ("echo.py", "print(input())".to_owned(), 100.0, "cases passed"),
        ("echo.c", c("for (int i = 0; i < sizeof big; i++) ((volatile char *)big)[i] = 1;"), 0.0, "memory limit"),
        ("echo.c", c(hoard), 0.0, "wrote files beyond"),
        ("echo.c", c("if (fork() < 0) return 9;"), 0.0, "exit code 9"),
    ];
    let grades = |run: fn(&Workspace) -> Finished, (name, source, score, message): &(&str, String, f64, &str)| {
        hand_in(&workspace, &[(name, source)]);
        run(&workspace).expect_code(0);
        let text = fs::read_to_string(&results).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["score"], *score, "{text}");
        assert!(text.contains(message) && !text.contains(SECRET) && !fs::exists(&note).unwrap(), "{text}");
    };
    grades(run_autograder, &table[0]);
    table.iter().for_each(|row| grades(on_an_old_kernel, row));
}
