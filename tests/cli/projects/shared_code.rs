//! What a solution may import from the rest of its repository, and what it may not.

use super::samples::{C_ADD, C_HEADER, C_MAIN};
use super::write_all;
use crate::run::{sum_workspace, verdicts};
use crate::workspace::Workspace;

#[test]
fn every_language_imports_from_anywhere_in_its_repository() {
    let workspace = Workspace::new();
    workspace.problem("ten", "", &[("", "10")]);
    workspace.problem(
        "same",
        "[function]\nname = 'same'\nreturns = 'int'\nparams = [{ name = 'n', type = 'int' }]",
        &[("10", "10")],
    );
    let files = [
        ("ten/a.c", "#include <stdio.h>\n#include \"../../library/ten.h\"\nint main() { printf(\"%d\", ten()); }"),
        ("ten/b.cpp", "#include <cstdio>\n#include <library/all>\nint main() { printf(\"%d\", TEN); }"),
        (
            "ten/c.py",
            "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), '..', '..', 'library'))\nimport value\nprint(value.TEN)",
        ),
        ("ten/d.py", "from library.value import TEN\nprint(TEN)"),
        ("ten/e.js", "console.log(require('../../library/value'));"),
        ("ten/f.rs", "#[path = \"../../library/value.rs\"] mod value;\nfn main() { print!(\"{}\", value::TEN) }"),
        (
            "ten/G.java",
            "import library.Value; public class G { public static void main(String[] a) { System.out.print(Value.TEN); } }",
        ),
        ("same/h.cpp", "#include \"../../library/value.h\"\nint same(int n) { return TEN; }"),
        ("same/i.py", "from library import value\ndef same(n): return value.TEN"),
        ("same/j.js", "const ten = require('../../library/value');\nfunction same(n) { return ten; }"),
        ("same/k.rs", "#[path = \"../../library/value.rs\"] mod value;\nfn same(n: i32) -> i32 { value::TEN }"),
        ("same/L.java", "import library.Value; class Solution { int same(int n) { return Value.TEN; } }"),
    ];
    write_all(&workspace, "submissions", &files);
    write_all(
        &workspace,
        "library",
        &[
            ("ten.h", "int ten(void);"),
            ("ten.c", "#include \"value.h\"\nint ten(void) { return TEN; }"),
            ("all", "#include \"value.h\""),
        ],
    );
    for (ten, verdict) in [(10, "AC"), (11, "WA")] {
        workspace
            .write("library/value.h", format!("#define TEN {ten}"))
            .write("library/value.py", format!("TEN = {ten}"))
            .write("library/value.js", format!("module.exports = {ten};"))
            .write("library/value.rs", format!("pub const TEN: i32 = {ten};"))
            .write("library/Value.java", format!("package library; public interface Value {{ int TEN = {ten}; }}"));
        let finished = workspace.run(&[]);
        let all = verdicts(&finished);
        assert!(all.len() == files.len() && all.iter().all(|line| line.ends_with(verdict)), "{}", finished.stdout);
    }
    workspace.write("library/value.h", "\nint broken = ;");
    assert!(workspace.run(&["submissions/ten/b.cpp"]).stdout.contains("\\nlibrary/value.h:2:"));
}

#[test]
fn a_message_says_what_was_hidden_and_why() {
    let workspace = sum_workspace();
    write_all(
        &workspace,
        ".",
        &[
            (".private/calc.h", C_ADD),
            ("problems/sum/calc.h", C_ADD),
            ("../calc.h", C_ADD),
            ("problems/sum/adder.py", ""),
        ],
    );
    write_all(&workspace, "class/bo", &[("calc.h", C_ADD)]);
    let table = [
        ("run", "../../.private/calc.h", "it is a hidden file, or in a hidden folder"),
        ("run", "../../problems/sum/calc.h", "it is a part of a problem"),
        ("run", "../../../calc.h", "it is outside the repository"),
        ("grade", "../bo/calc.h", "it is outside the hand-in"),
    ];
    for (command, path, reason) in table {
        workspace.write("class/ann/sum.c", C_MAIN.replace("calc.h", path));
        let entry = workspace.judge(&[command, "--format", "json", "class"]).submission("sum.c");
        let note = format!("note: the judge hid {path}, since {reason}");
        assert!(entry["verdict"] == "CE" && entry["message"].as_str().unwrap().contains(&note), "{entry:#}");
    }
    let entry = workspace.write("sum.py", "import problems.sum.adder").run(&["sum.py"]).submission("sum.py");
    assert!(entry["message"].as_str().unwrap().contains("the judge hid problems/sum/adder.py"), "{entry:#}");
}

#[test]
fn an_include_folder_around_the_workspace_opens_no_problem_and_no_class() {
    let workspace = sum_workspace();
    workspace.write("judge.toml", "[languages.c]\nextra_flags = ['-I..']").write("../calc.h", C_ADD);
    workspace.write("problems/sum/tests/secret/01.ans", "swordfish").write("class/bo/secret.h", "swordfish");
    for (student, name) in [("ann", "problems/sum/tests/secret/01.ans"), ("cy", "class/bo/secret.h")] {
        workspace.write(format!("class/{student}/sum.c"), format!("#include {:?}", workspace.path(name)));
    }
    let graded = workspace.write("class/di/sum.c", C_MAIN).judge(&["grade", "--format", "json", "class"]);
    assert_eq!(verdicts(&graded), ["sum.c CE", "sum.c CE", "sum.c WA"]);
    assert!(
        graded.submissions()[..2].iter().all(|entry| !entry.to_string().contains("swordfish")),
        "{}",
        graded.stdout
    );
}

#[test]
fn extra_flags_add_to_the_usual_ones_and_name_libraries() {
    let workspace = sum_workspace();
    let program = C_MAIN.replace("\"calc.h\"", "<far.h>\n#include <course/all>\n#ifndef ONLINE_JUDGE\n#error\n#endif");
    write_all(&workspace, "class/ann", &[("sum.c", &program)]);
    write_all(
        &workspace,
        "class/bo",
        &[("sum.c", &C_MAIN.replace("calc.h", "class/cy/own.h")), ("../cy/own.h", C_ADD)],
    );
    write_all(
        &workspace,
        "vendor/course",
        &[("all", "#include \"course/calc.h\""), ("calc.h", "int add(int a, int b) { return a + b + ZERO + FAR; }")],
    );
    workspace
        .write("judge.toml", "[languages.c]\nextra_flags = ['-I', 'vendor', '-I.', '-I../far', '-DZERO=0', '-lm']");
    for (far, verdict) in [(0, "AC"), (1, "WA")] {
        workspace.write("../far/far.h", format!("#define FAR {far}\n{C_HEADER}"));
        assert_eq!(workspace.run(&["class/ann"]).submission("sum.c")["verdict"], verdict);
        let graded = workspace.judge(&["grade", "--format", "json", "class"]);
        assert_eq!(
            [&graded.submission("ann/sum.c")["verdict"], &graded.submission("bo/sum.c")["verdict"]],
            [verdict, "CE"]
        );
    }
}
