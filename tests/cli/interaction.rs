//! A submission talks with an interactor, and the verdict does not depend on who is quicker.

use serde_json::Value;

use crate::run::verdicts;
use crate::workspace::Workspace;

/// Sends the input's count and width, and then that many numbers of that width, each of which must come back.
const ECHO: &str = r#"#include <stdio.h>
int main(int count, char **paths) {
    int rounds, width, heard;
    fscanf(fopen(paths[1], "r"), "%d %d", &rounds, &width);
    printf("%d\n", rounds);
    for (int round = 1; round <= rounds; round++) {
        printf("%0*d\n", width, round);
        fflush(stdout);
        if (scanf("%d", &heard) != 1 || heard != round) return fprintf(stderr, "round %d is wrong", round), 43;
    }
    return 42;
}"#;

const ECHOES: &str = r#"#include <stdio.h>
char line[20000];
int main() {
    int rounds;
    for (scanf("%d", &rounds); rounds--; fflush(stdout)) scanf("%s", line), puts(line);
}"#;

fn interactive(workspace: &Workspace, id: &str, settings: &str, input: &str, (extension, interactor): (&str, &str)) {
    workspace
        .write(format!("problems/{id}/problem.toml"), settings)
        .write(format!("problems/{id}/tests/sample/01.in"), input)
        .write(format!("problems/{id}/interactor.{extension}"), interactor);
}

#[track_caller]
pub fn assert_says(entry: &Value, verdict: &str, words: &str) {
    assert!(entry["verdict"] == verdict && entry["message"].as_str().unwrap().contains(words), "{entry:#}");
}

#[test]
fn whoever_failed_first_decides() {
    let workspace = Workspace::new();
    interactive(&workspace, "echo", "time_limit = '0.2s'\noutput_limit = '1MiB'", "2 1", ("c", ECHO));
    let right = "input()\nfor _ in 1, 2: print(input(), flush=True)\n";
    let wrong = "import sys\nprint(7, flush=True)\nsys.stdin.read()\n";
    let rows = [
        ("crashes_at_once.py", "RE", "input()\nexit(3)".to_owned()),
        ("crashes_when_done.py", "RE", format!("{right}exit(3)")),
        ("exits_at_once.py", "WA", String::new()),
        ("floods_when_done.py", "OLE", format!("{right}while True: print('x' * 9999)")),
        ("never_flushes.c", "TLE", ECHOES.replace("fflush(stdout)", "0")),
        ("reads_to_the_end.py", "AC", format!("{right}assert open(0).read() == ''")),
        ("right.c", "AC", ECHOES.to_owned()),
        ("spins_at_once.py", "TLE", "while True: pass".to_owned()),
        ("wrong_then_crashes.py", "WA", format!("{wrong}exit(3)")),
        ("wrong_then_spins.py", "WA", format!("{wrong}while True: pass")),
    ];
    for (name, _, text) in &rows {
        workspace.write(format!("submissions/echo/{name}"), text);
    }
    let finished = workspace.run(&["--rerun"]).expect_code(1);
    assert_eq!(verdicts(&finished), rows.map(|(name, verdict, _)| format!("{name} {verdict}")));
    assert_says(&finished.submission("never_flushes.c"), "TLE", "flush stdout");
    assert_eq!(finished.submission("never_flushes.c")["cases"][0]["transcript"], "< 2\n< 1\n");
    assert_eq!(finished.submission("wrong_then_spins.py")["message"], "round 1 is wrong");

    let again = workspace.run(&["submissions/echo/right.c", "submissions/echo/wrong_then_crashes.py"]).expect_code(1);
    assert!(again.submissions().iter().all(|entry| entry["cases"][0]["cached"] == true), "{}", again.stdout);
}

#[test]
fn only_a_first_deadlock_gets_the_whole_wait_and_sleeping_is_none() {
    let workspace = Workspace::new();
    interactive(&workspace, "echo", "time_limit = '0.1s'", "1 1", ("c", ECHO));
    workspace.write("problems/echo/tests/sample/02.in", "2 1").write("problems/echo/tests/sample/03.in", "3 1");
    // In the last case, one thread waits for input while another sleeps.
    let program = "import threading, time\nrounds = int(input())\nif rounds < 3: input(), input()\nheard = input()\n\
                   threading.Timer(0.4, print, [heard], {'flush': True}).start()\n\
                   for _ in range(2): print(input(), flush=True)";
    let finished = workspace.write("submissions/echo.py", program).run(&["--all", "--rerun", "--jobs", "1"]);
    let cases = &finished.submission("echo.py")["cases"];
    assert_says(&cases[0], "TLE", "the wall clock ran out");
    assert_says(&cases[1], "TLE", "stood still, as on another case");
    assert_says(&cases[2], "AC", "");
}

#[test]
fn a_slow_interactor_need_not_answer_all_that_a_failed_submission_asked() {
    let workspace = Workspace::new();
    let slow = "import os, time\nwhile os.read(0, 2): time.sleep(0.01)\nexit(43)";
    interactive(&workspace, "slow", "", "", ("py", slow));
    workspace.write("submissions/slow/asks.py", "print('?\\n' * 25000, flush=True)\nexit(3)");
    assert_says(&workspace.run(&[]).expect_code(1).submission("asks.py"), "RE", "exit code 3");
}

#[test]
fn a_rejection_comes_first_every_time() {
    let workspace = Workspace::new();
    // Two linger after their last word, so the submission always ends before them.
    let busy = r#"write(1, "-", 1); while (clock() < CLOCKS_PER_SEC / 200);"#;
    for (id, rest) in [("prompt", ""), ("closing", "close(1); usleep(20000);"), ("busy", busy)] {
        let interactor = format!("#include <time.h>\n#include <unistd.h>\nint main() {{ {rest} return 43; }}");
        interactive(&workspace, id, "", "", ("c", &interactor));
        (2..=15)
            .for_each(|case| _ = workspace.write(format!("problems/{id}/tests/sample/{case}.in"), case.to_string()));
        workspace.write(format!("submissions/{id}.c"), "#include <stdio.h>\nint main() { return getchar() < '0'; }");
    }
    for entry in workspace.run(&["--all", "--rerun"]).expect_code(1).submissions() {
        let cases = entry["cases"].as_array().unwrap();
        assert!(cases.len() == 15 && cases.iter().all(|case| case["verdict"] == "WA"), "{entry:#}");
    }
}

#[test]
fn long_exchanges_end_with_the_right_verdict() {
    let workspace = Workspace::new();
    let deaf = "#include <stdio.h>\nint main() { for (int n = 1; n <= 100000; n++) printf(\"%d\\n\", n); }";
    let rows = [
        ("bulk", "AC", "output_limit = '1MiB'", "1000 10000", ECHOES),
        ("deaf", "AC", "", "100000 1", deaf),
        // Its replies are too many for a pipe, and the submission has gone by then.
        ("gone", "AC", "", "100000 40", deaf),
        ("stuck", "TLE", "time_limit = '0.1s'", "100000 40", &deaf.replace("%d", "%40d")),
        ("trips", "AC", "time_limit = '5s'", "100000 1", ECHOES),
        ("unheard", "WA", "", "1 5000000", "int main() {}"),
    ];
    for (id, _, settings, input, submission) in rows {
        interactive(&workspace, id, settings, input, ("c", ECHO));
        workspace.write(format!("submissions/{id}.c"), submission);
    }
    let finished = workspace.run(&["--jobs", "1"]).expect_code(1);
    assert_eq!(verdicts(&finished), rows.map(|(id, verdict, ..)| format!("{id}.c {verdict}")));
    assert!(finished.stdout.len() < 50_000, "transcripts are bounded");
}

#[test]
fn the_interactors_time_is_not_the_submissions() {
    let workspace = Workspace::new();
    let slow = ECHO.replace("    printf(\"%d\\n\", rounds);", "while (clock() < 1.4 * CLOCKS_PER_SEC); puts(\"1\");");
    interactive(&workspace, "slow", "time_limit = '0.05s'", "1 1", ("c", &format!("#include <time.h>\n{slow}")));
    workspace.write("submissions/slow.c", ECHOES).run(&[]).expect_code(0);
}

#[test]
fn a_broken_interactor_gives_je_and_other_work_goes_on() {
    let rows = [
        ("aborts", "c", "#include <stdlib.h>\nint main() { abort(); }", "SIGABRT"),
        ("raises", "py", "raise KeyError('lost')", "KeyError: 'lost'"),
        ("silent", "py", "", "must end with 42 to accept or 43 to reject"),
        ("sleeps", "c", "#include <unistd.h>\nint main() { sleep(60); }", "the wall clock ran out"),
        ("spins", "c", "int main() { for (;;); }", "over the time limit"),
        ("unfinished", "c", "int main() {", "problems/unfinished/interactor.c does not compile"),
    ];
    let workspace = Workspace::new();
    // The factor applies to interactors too, which shortens the wait for those that hang.
    workspace.write("judge.toml", "time_limit = '0.2s'\n[languages.c]\ntime_factor = 0.01");
    workspace.problem("whole", "", &[("", "1")]).write("submissions/whole.py", "print(1)");
    for (id, extension, interactor, _) in rows {
        interactive(&workspace, id, "", "", (extension, interactor));
        workspace.write(format!("submissions/{id}.py"), "input()");
    }
    let finished = workspace.run(&["--jobs", "4"]).expect_code(3);
    assert_eq!(finished.submission("whole.py")["verdict"], "AC");
    for (id, .., cause) in rows {
        assert_says(&finished.submission(&format!("{id}.py")), "JE", cause);
    }
}

#[test]
fn the_submission_sees_nothing_of_the_interactors_files() {
    let workspace = Workspace::new();
    // It even gives its folder and its process number away.
    let interactor = "import os\nprint(os.getcwd(), os.getpid(), flush=True)\nexit(42 if input() == 'blind' else 43)";
    let prying = "import os
folder, pid = input().split()
def works(action, path):
    try: return action(path) is not None
    except OSError: return False
session = os.path.dirname(os.getcwd())
assert not any(works(open, f'{place}/{name}') for place in (folder, f'/proc/{pid}/cwd', '.') for name in ('input', 'answer'))
assert not any(works(os.listdir, place) for place in (folder, session, f'/proc/{pid}/fd'))
assert not any(works(os.stat, f'{place}/input') for place in [f'/proc/{pid}/cwd'] + [f'{session}/{n}' for n in range(99)])
print('blind')";
    interactive(&workspace, "secret", "", "1234", ("py", interactor));
    workspace.write("submissions/secret.py", prying).run(&["--rerun"]).expect_code(0);
}

#[test]
fn an_interactor_that_drowns_in_output_is_not_to_blame() {
    let workspace = Workspace::new();
    // Like a line that never ends, each piece stays in its memory. It takes up more there, to be quick.
    let hoarder =
        "import sys\nkept = []\nwhile piece := sys.stdin.buffer.read(1 << 20): kept.append(piece * 64)\nexit(43)";
    interactive(&workspace, "flood", "output_limit = '1MiB'", "", ("py", hoarder));
    workspace.write("submissions/flood.py", "while True: print(end='x' * 9999)");
    assert_eq!(verdicts(&workspace.run(&[]).expect_code(1)), ["flood.py OLE"]);
}

#[test]
fn every_command_takes_an_interactive_problem() {
    let workspace = Workspace::new();
    let settings = "[input]\nlayout = ['n width']\nvalues = [{ name = 'n', type = 'int', range = '1..=9' }, \
                    { name = 'width', type = 'int', range = '1..=2' }]\n[generate]\ncases = 4\nlargest = 1\ncandidates = 8";
    interactive(&workspace, "echo", settings, "1 1\n", ("c", ECHO));
    let tires = ECHOES.replace("puts(line)", "puts(line[0] == '3' || line[1] == '3' ? \"<hidden>\" : line)");
    workspace.write("problems/echo/reference.c", ECHOES).write("class/ann/echo.c", tires);

    let found = workspace.judge(&["stress", "class/ann/echo.c", "--format", "json"]).expect_code(1);
    assert_eq!(found.json()["counterexample"]["input"], "3 1\n");
    let shown = workspace.judge(&["stress", "class/ann/echo.c"]).expect_code(1).stdout;
    assert!(shown.contains("transcript") && shown.contains("> <hidden>"), "{shown}");

    workspace.write("problems/echo/tests/secret/long.in", "9 1\n").judge(&["gen"]).expect_code(0);
    workspace.judge(&["gen", "--check"]).expect_code(0);
    workspace.judge(&["verify"]).expect_code(0);
    assert!(!workspace.path("problems/echo/tests/secret/001.ans").exists());

    workspace.judge(&["grade", "class", "--report", "html=all.html", "--report", "feedback=pages"]).expect_code(0);
    assert!(workspace.read("all.html").contains("&gt; &lt;hidden&gt;"));
    assert!(!workspace.read("pages/ann.html").contains("&gt; &lt;hidden"));

    workspace.judge(&["export", "--to", "student", "--out", "kit"]).expect_code(2);
    workspace.judge(&["export", "--to", "student", "--out", "kit", "--with-checkers"]).expect_code(0);
    workspace.run(&["class/ann/echo.c", "-p", "kit/problems/echo"]).expect_code(0);
}
