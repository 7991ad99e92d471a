//! Points, visibility and mistakes in `[suite]`, which are alike for all frameworks and so are tried with one.

use super::{PYTEST, verdicts};
use crate::workspace::Workspace;

const SETTINGS: &str = "problems/pytest/problem.toml";

#[test]
fn printing_a_pass_or_skipping_earns_nothing() {
    let workspace = PYTEST.workspace();
    let openings = [
        "print('6 passed'); raise SystemExit(0)",
        "import pytest; pytest.skip('no', allow_module_level=True)",
        "import pytest; pytest.exit('done', 0)",
    ];
    for opening in openings {
        let result = PYTEST.judged(&workspace, "class Tally:", &format!("{opening}\nclass Tally:"));
        assert!(result["score"] == 0.0 && result["verdict"] != "JE", "{result:#}");
    }
    let result = PYTEST.judged(&workspace, PYTEST.half, "import pytest; pytest.xfail('later')");
    assert_eq!(verdicts(&result)["test_tally.py::test_halves[#1]"], "WA");
}

#[test]
fn points_go_by_the_longest_glob() {
    let workspace = PYTEST.workspace();
    workspace.write(SETTINGS, "[suite]\nframework = 'pytest'\npoints = { 'test_*' = 1, 'test_halves' = 3 }");
    assert_eq!(PYTEST.judged(&workspace, "// 2", "// 3")["score"], 40.0);
}

#[test]
fn gradescopes_decorators_give_points_and_visibility() {
    let workspace = PYTEST.workspace();
    // It leaves the attributes that gradescope-utils leaves.
    let suite = "import unittest\nfrom tally import Tally\n\
        def marked(weight, visibility):\n    \
            return lambda test: vars(test).update(__weight__=weight, __visibility__=visibility) or test\n\
        class Marked(unittest.TestCase):\n    \
            @marked(3, 'visible')\n    def test_total(self): self.assertEqual(Tally().total, 0)\n    \
            @marked(1, 'hidden')\n    def test_half(self): self.assertEqual(Tally().half(), 0)\n";
    workspace.write("problems/pytest/suite/test_tally.py", suite).write(SETTINGS, "[suite]\nframework = 'pytest'");
    assert_eq!(PYTEST.judged(&workspace, "// 2", "+ 2")["score"], 75.0);
    workspace.judge(&["export", "--to", "student", "--out", "../kit"]).expect_code(0);
    let given = workspace.read("../kit/problems/pytest/suite/test_tally.py");
    assert!(given.contains("test_total") && !given.contains("test_half"), "{given}");
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    let table = [
        ("[suite]\nframework = 'nose'", "pytest also runs unittest"),
        ("[suite]\nframework = 'pytest'\npublic = ['test_cuonts']", "`test_cuonts` under [suite] matches no test"),
        ("[suite]\nframework = 'pytest'\npoints = { 'test_h*' = 1, '*halves' = 2 }", "different points"),
        ("input_file = 'a'\n[suite]\nframework = 'pytest'", "`input_file` would do nothing"),
    ];
    for (settings, sign) in table {
        let finished = PYTEST.workspace().write(SETTINGS, settings).judge(&["verify"]);
        let said = finished.stdout + &finished.stderr;
        assert!(finished.code != 0 && said.contains(sign), "{said}");
    }
}

#[test]
fn each_new_kind_verifies_as_it_is() {
    let workspace = Workspace::new();
    for kind in ["suite", "arguments", "dialogue"] {
        workspace.judge(&["new", kind, "--kind", kind]).expect_code(0);
    }
    workspace.judge(&["gen", "--check"]).expect_code(0);
    assert_eq!(workspace.judge(&["verify"]).expect_code(0).stdout.matches("ok  ").count(), 3);
}
