//! What speeds up a build never changes whether it succeeds.

use crate::workspace::Workspace;

const LIBRARY: &str = "#include <bits/stdc++.h>\nusing namespace std;\n";

#[test]
fn java_programs_that_are_compiled_together_stay_apart() {
    let workspace = Workspace::new();
    workspace.problem("seven", "", &[("", "7\n")]);
    let main = "class Main { public static void main(String[] words) { System.out.println(Other.value()); } }\n";
    for (name, expected, value) in [("a", "AC", "7"), ("b", "WA", "8"), ("c", "CE", ""), ("d", "AC", "3 + 4")] {
        let other = format!("class Other {{ static int value() {{ return {value}; }} }}\n");
        let other = if value.is_empty() { "" } else { &other };
        // The workspace's name keeps these out of the cache that tests share.
        let head = format!("// judge: expect {expected}\n// {}\n", workspace.path("").display());
        workspace.write(format!("submissions/seven/{name}/Main.java"), format!("{head}{main}{other}"));
    }
    let finished = workspace.run(&["--jobs", "1"]).expect_code(0);
    assert!(finished.submission("c/Main.java")["message"].as_str().unwrap().contains("cannot find symbol"));
}

#[test]
fn the_whole_library_is_there_with_or_without_the_precompiled_header() {
    let workspace = Workspace::new();
    workspace.problem("seven", "", &[("", "7\n")]);
    // Five or more builds in one run have the header made, and a pragma ahead of it rules it out.
    for (name, head, code) in [
        ("plain", "", "int main() { cout << 7; }"),
        ("thread", "", "int main() { cout << async([] { return 7; }).get(); }"),
        ("leaked", "#pragma GCC optimize(1)\n", "int main() { timeval t; cout << 7 + gettimeofday(&t, 0); }"),
        ("taken", "// judge: expect CE\n", "namespace std { int promise; }\nint main() {}"),
        ("unlinked", "// judge: expect CE\n", "int absent();\nint main() { return absent(); }"),
    ] {
        workspace.write(format!("submissions/seven/{name}.cpp"), format!("{head}{LIBRARY}{code}\n"));
    }
    let finished = workspace.run(&[]).expect_code(0);
    let message = |name| finished.submission(name)["message"].as_str().unwrap().to_owned();
    assert!(message("taken.cpp").contains("as different kind of") && !message("taken.cpp").contains("judge_"));
    assert!(message("unlinked.cpp").contains("undefined reference to `absent()'"), "{}", message("unlinked.cpp"));
}

#[test]
fn dialects_that_run_side_by_side_keep_their_order() {
    // The compiler is slowest in the first dialect that accepts the file. The run prints which one built it.
    let compile = "case $1 in usual | first) echo refused by $1 >&2; exit 1;; second) sleep 1;; esac
        [ -s submission.txt ] && echo $1 >made";
    let settings = format!(
        "[languages.text]
        extensions = ['txt']
        compile = ['sh', '-c', {:?}, 'sh']
        run = ['cat', '{{build}}/made']
        dialects = [{{ flag = 'first' }}, {{ flag = 'second' }}, {{ flag = 'third' }}]",
        format!("set -- ${{1:-usual}}; {compile}")
    );
    let workspace = Workspace::new().with_own_cache();
    workspace.write("judge.toml", settings).problem("which", "", &[("", "second\n")]);
    workspace.write("submissions/which/a.txt", "text");
    assert_eq!(workspace.run(&["--jobs", "3"]).expect_code(0).submission("a.txt")["verdict"], "AC");
    workspace.write("submissions/which/a.txt", "");
    assert_eq!(workspace.run(&["--jobs", "3"]).expect_code(1).submission("a.txt")["message"], "refused by usual");
}
