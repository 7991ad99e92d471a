//! A checker or an interactor has the submission run again, on an input of its making.

use crate::interaction::assert_says;
use crate::run::verdicts;
use crate::workspace::Workspace;

/// The first pass must put the word in a code, and the second must get it back. It serves in either role.
const RELAY: &str = "import os, sys
given, _, feedback = sys.argv[1:]
step, word = open(given).read().split()
assert not os.path.exists(feedback + 'nextpass.in')
print(step, word, flush=True)
said = sys.stdin.readline().strip()
if step == 'encode':
    open(feedback + 'word', 'w').write(word)
    open(feedback + 'nextpass.in', 'w').write(f'decode {said}\\n')
    sys.exit(42)
sys.exit(42 if said == open(feedback + 'word').read() else 43)";

const REVERSES: &str = "step, word = input().split()\nprint(word[::-1])";

#[test]
fn only_the_tools_input_reaches_the_next_pass() {
    let remembers = "import os\nstep, word = input().split()\nif step == 'encode': open('kept', 'w').write(word)\n\
                     print(open('kept').read() if os.path.exists('kept') and step == 'decode' else 'x')";
    for role in ["checker", "interactor"] {
        let workspace = Workspace::new();
        workspace
            .write("problems/code/problem.toml", "passes = 2")
            .write("problems/code/tests/sample/01.in", "encode stone\n")
            .write(format!("problems/code/{role}.py"), RELAY)
            .write("submissions/code/crashes.py", format!("{REVERSES}\nassert step == 'encode'"))
            .write("submissions/code/remembers.py", remembers)
            .write("submissions/code/reverses.py", REVERSES);
        let finished = workspace.run(&[]).expect_code(1);
        assert_eq!(verdicts(&finished), ["crashes.py RE", "remembers.py WA", "reverses.py AC"], "{role}");
        let case = &finished.submission("crashes.py")["cases"][0];
        assert!(case["message"].as_str().unwrap().starts_with("in pass 2: AssertionError"), "{case:#}");
        assert_eq!([&case["input"], &case["pass_input"]], ["encode stone\n", "decode enots\n"]);
    }
}

#[test]
fn a_pass_that_may_not_be_is_a_judge_error() {
    let workspace = Workspace::new();
    let rows = [
        ("endless", "passes = 3", 42, "to ask for pass 4, and problems/endless/problem.toml allows only 3"),
        ("single", "", 42, "to ask for pass 2"),
        ("torn", "passes = 2", 43, "it wrote nextpass.in, and yet rejected the output"),
    ];
    for (id, settings, code, _) in rows {
        let checker = format!("import sys\nopen(sys.argv[3] + 'nextpass.in', 'w')\nsys.exit({code})");
        workspace.problem(id, settings, &[("", "")]).write(format!("problems/{id}/checker.py"), checker);
        workspace.write(format!("submissions/{id}.py"), "");
    }
    let finished = workspace.run(&[]).expect_code(3);
    for (id, .., cause) in rows {
        assert_says(&finished.submission(&format!("{id}.py")), "JE", cause);
    }
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let function = "[function]\nname = 'f'\nreturns = 'int'\nparams = [{ name = 'x', type = 'int' }]";
    let rows: [(&str, &[&str], &str); 4] = [
        ("passes = 0", &[], "`passes` is from 1 to 1000"),
        ("passes = 2", &[], "only a checker or an interactor can ask for another pass"),
        ("", &["checker", "interactor"], "checker.py: the interactor gives the verdict"),
        (function, &["interactor"], "are for stdin/stdout problems"),
    ];
    for (settings, roles, cause) in rows {
        let workspace = Workspace::new();
        workspace.problem("odd", settings, &[("", "1")]).write("submissions/odd.py", "");
        roles.iter().for_each(|role| _ = workspace.write(format!("problems/odd/{role}.py"), ""));
        let refusal = workspace.run(&[]).expect_code(2).stderr;
        assert!(refusal.contains(cause), "{refusal}");
    }
}
