//! Headers and modules beside a source: which come along, and which never do.

use crate::run::{SUM, sum_workspace, verdicts};
use crate::workspace::Workspace;

fn add(workspace: &Workspace, files: &[(&str, &str)]) {
    for (name, text) in files {
        workspace.write(format!("submissions/sum/{name}"), text);
    }
}

const C_MAIN: &str = "int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";

const JAVA_MAIN: &str = "import java.util.*;
class Solution { static int same(int n) { return n; } }
public class Main { public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    System.out.println(Solution.same(Adder.add(in.nextInt(), in.nextInt())));
} }";

#[test]
fn modules_come_along_and_a_change_to_one_gives_a_fresh_result() {
    let workspace = sum_workspace();
    let leaves = |zero: &str| {
        add(
            &workspace,
            &[
                ("zero.h", &format!("#define ZERO {zero}\n")),
                ("elsewhere/nought.rs", &format!("pub const ZERO: i32 = {zero};")),
                ("tools/zero.py", &format!("ZERO = {zero}")),
                ("lib/zero.js", &format!("module.exports = {zero};")),
                ("modern.js", &format!("export const zero = {zero};")),
                (
                    "numbers/Zero.java",
                    &format!("package numbers; public class Zero {{ public static int N = {zero}; }}"),
                ),
            ],
        );
    };
    add(
        &workspace,
        &[
            ("main.c", &format!("#include <stdio.h>\n#include \"lib/add.h\"\n{C_MAIN}")),
            ("main.cpp", &format!("#include <cstdio>\n# include \"./lib/add.c\"\n{C_MAIN}")),
            ("lib/add.h", "int add(int a, int b);\n"),
            ("lib/add.c", "#include \"../zero.h\"\nint add(int a, int b) { return a + b + ZERO; }\n"),
            (
                "main.rs",
                "mod add;\nfn main() { println!(\"{}\", add::all(std::io::stdin().lines().next().unwrap().unwrap())); }",
            ),
            (
                "add.rs",
                "mod zero;\npub fn all(line: String) -> i32 { line.split(' ').flat_map(str::parse::<i32>).sum::<i32>() + zero::n::ZERO }",
            ),
            ("add/zero.rs", "#[path = \"../elsewhere/nought.rs\"]\npub mod n;"),
            ("main.py", "from tools import adder as a\nprint(a.add(*map(int, input().split())))"),
            ("tools/adder.py", "from .zero import ZERO\ndef add(a, b): return a + b + ZERO"),
            ("main.js", "console.log(require('./lib')(require('fs').readFileSync(0, 'utf8')));"),
            ("lib/index.js", "module.exports = (text) => eval(text.replace(' ', '+')) + require('./zero');"),
            (
                "main.mjs",
                "import fs from 'fs'; import { zero } from './modern.js';\nconsole.log(eval(fs.readFileSync(0, 'utf8').replace(' ', '+')) + zero);",
            ),
            ("Main.java", JAVA_MAIN),
            (
                "Adder.java",
                "import numbers.Zero; public class Adder { static int add(int a, int b) { return a + b + Zero.N; } }",
            ),
        ],
    );
    let mains = ["Main.java", "main.c", "main.cpp", "main.js", "main.mjs", "main.py", "main.rs"];
    for (zero, verdict) in [("0", "AC"), ("1", "WA")] {
        leaves(zero);
        let finished = workspace.run(&[]);
        assert_eq!(verdicts(&finished), mains.map(|name| format!("{name} {verdict}")), "{}", finished.stdout);
    }
}

#[test]
fn modules_come_along_that_are_named_in_less_plain_ways() {
    let workspace = Workspace::new();
    workspace.problem("sum", "", &[("", "10")]);
    add(
        &workspace,
        &[
            ("main.c", "#include <stdio.h>\n#include \"ten.h\"\nint main() { printf(\"%d\", ten()); }"),
            ("ten.h", "int ten(void);"),
            ("ten.c", "int ten(void) { return 10; }\n#ifdef TEST\nint main() {}\n#endif\n"),
            ("main.rs", "macro_rules! all { ($item:item) => { $item } } all! { mod ten; } fn main() { ten::print() }"),
            ("ten.rs", "pub fn print() { println!(\"{}\", std::include!(r\"value.rs\")) }"),
            ("value.rs", "10"),
            ("main.py", "from tools import *\nprint(ten.TEN)"),
            ("tools/__init__.py", "__all__ = ['ten']"),
            ("tools/ten.py", "import importlib\nTEN = importlib.import_module('value').TEN"),
            ("value.py", "TEN = 10"),
            ("main.js", "console.log(require(require('path').join(__dirname, 'lib/deep', 'ten')));"),
            ("lib/deep/ten.js", "module.exports = require('..');"),
            ("lib/index.js", "module.exports = 10;"),
            (
                "Main.java",
                "package sum; import static sum.tools.Ten.Inner.TEN;
                public class Main { public static void main(String[] arguments) { System.out.println(TEN + sum.more.Zero.N); } }",
            ),
            ("tools/Ten.java", "package sum.tools; public class Ten { public interface Inner { int TEN = 10; } }"),
            ("more/Zero.java", "package sum.more; public interface Zero { int N = 0; }"),
        ],
    );
    let mains = ["Main.java", "main.c", "main.js", "main.py", "main.rs"].map(|name| format!("submissions/sum/{name}"));
    workspace.run(&mains.each_ref().map(String::as_str)).expect_code(0);
}

#[test]
fn messages_name_a_module_by_its_real_path() {
    let workspace = sum_workspace();
    add(
        &workspace,
        &[
            ("a.c", "#include \"broken.h\"\nint main() {}"),
            ("broken.h", "\nint x = ;\n"),
            ("b.rs", "mod broken;\nfn main() {}"),
            ("broken.rs", "\nfn f() -> i32 { }"),
            ("c.py", "import broken\nprint()"),
            ("broken.py", "\nx = 1_"),
            ("d.js", "require('./broken');"),
            ("broken.js", "\nlet x = 1; let x = 2;"),
            ("e.py", "import raises\nraises.f()"),
            ("raises.py", "def f():\n    raise KeyError"),
        ],
    );
    let finished = workspace.run(&[]);
    for (name, verdict, place) in [
        ("a.c", "CE", "submissions/sum/broken.h:2:"),
        ("b.rs", "CE", "submissions/sum/broken.rs:2:"),
        ("c.py", "CE", "submissions/sum/broken.py\\\", line 2"),
        ("d.js", "CE", "submissions/sum/broken.js:2"),
        ("e.py", "RE", "submissions/sum/raises.py\\\", line 2"),
    ] {
        let entry = finished.submission(name);
        assert!(entry["verdict"] == verdict && entry.to_string().contains(place), "{entry:#}");
    }
}

#[test]
fn a_neighbour_shadows_nothing() {
    let workspace = sum_workspace();
    let wrong_java = |class: &str| {
        format!("// judge: expect WA\npublic class {class} {{ public static void main(String[] arguments) {{}} }}")
    };
    add(
        &workspace,
        &[
            ("heapq.py", "# judge: expect CE\nprint("),
            ("queue.py", &format!("import heapq, queue\nqueue.Queue(), heapq.heapify([])\n{SUM}")),
            ("alice.py", &format!("from queue import PriorityQueue\nPriorityQueue().put(1)\n{SUM}")),
            ("Main.java", JAVA_MAIN),
            ("Adder.java", "class Adder { static int add(int a, int b) { return Math.addExact(a, b); } }"),
            ("Scanner.java", &wrong_java("Scanner")),
            ("Solution.java", &wrong_java("Solution")),
            ("bob.c", &format!("#include <stdio.h>\n#include \"carol.h\"\n{C_MAIN}")),
            ("carol.h", "int add(int a, int b) { return a + b; }"),
            ("carol.c", &format!("#include <stdio.h>\n#include \"carol.h\"\n{C_MAIN}")),
        ],
    );
    assert_eq!(workspace.run(&[]).expect_code(0).submissions().len(), 8);
}

#[test]
fn a_problem_keeps_its_answers() {
    let workspace = sum_workspace();
    for secret in ["tests/secret/01.ans", "tests/a.h", "reference.c", "solutions/accepted/a.c", "shared.h"] {
        workspace.write(format!("problems/sum/{secret}"), "swordfish\n");
    }
    workspace.write(".outside.h", "swordfish\n").write("submissions/sum/notes.txt", "swordfish\n");
    for (link, target) in [("alias.h", ".outside.h"), ("text.h", "submissions/sum/notes.txt"), ("up", "")] {
        std::os::unix::fs::symlink(workspace.path(target), workspace.path("submissions/sum").join(link)).unwrap();
    }
    let absolute = workspace.path(".outside.h");
    let attempts = [
        ("submissions/sum", "../../problems/sum/tests/secret/01.ans"),
        ("submissions/sum", "../../.outside.h"),
        ("submissions/sum", absolute.to_str().unwrap()),
        ("submissions/sum", "alias.h"),
        ("submissions/sum", "text.h"),
        ("submissions/sum", "up/.outside.h"),
        ("submissions/sum", "notes.txt"),
        (".", "problems/sum/reference.c"),
        (".", "problems/sum/shared.h"),
        ("problems/sum", "reference.c"),
        ("problems/sum", "tests/a.h"),
        ("problems/sum", "solutions/accepted/a.c"),
    ];
    let mut arguments = vec!["-p".to_owned(), "sum".to_owned()];
    for (index, (folder, included)) in attempts.iter().enumerate() {
        arguments.push(format!("{folder}/{index}.c"));
        workspace
            .write(&arguments[index + 2], format!("// judge: expect CE\n#include \"{included}\"\nint main() {{}}"));
    }
    let finished = workspace.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).expect_code(0);
    assert_eq!(finished.submissions().len(), attempts.len());
    assert!(!finished.stdout.contains("swordfish"), "{}", finished.stdout);
}

#[test]
fn functions_references_and_checkers_have_modules_too() {
    let workspace = Workspace::new();
    let settings = "[function]\nname = 'twiceOf'\nreturns = 'int'\nparams = [{ name = 'n', type = 'int' }]";
    workspace
        .problem("twice", settings, &[("2", "4")])
        .write("problems/twice/reference.py", "import doubling\ndef twiceOf(n): return doubling.of(n)")
        .write("problems/twice/doubling.py", "def of(n): return 2 * n")
        .write("problems/twice/checker.py", "import codes\nexit(codes.ACCEPT if input() == '4' else 43)")
        .write("problems/twice/codes.py", "ACCEPT = 42")
        .write("submissions/ann/twice.rs", "mod two;\nfn twice_of(n: i32) -> i32 { n * two::TWO }")
        .write("submissions/ann/two.rs", "pub const TWO: i32 = 2;");
    let finished = workspace.run(&["submissions", "problems/twice/reference.py"]).expect_code(0);
    assert_eq!(verdicts(&finished), ["reference.py AC", "twice.rs AC"]);
    assert_eq!(finished.json()["notices"], serde_json::json!([]));
}

#[test]
fn too_many_or_too_large_modules_are_refused() {
    let workspace = sum_workspace();
    let includes = |stem: &str, count: usize, text: &str| {
        let include = |index| {
            add(&workspace, &[(&format!("{stem}{index}.h"), text)]);
            format!("#include \"{stem}{index}.h\"\n")
        };
        add(&workspace, &[(&format!("{stem}.c"), &(0..count).map(include).collect::<String>())]);
    };
    includes("many", 1001, "");
    includes("large", 17, &" ".repeat(1 << 20));
    let finished = workspace.run(&[]);
    for (name, excess) in [("many.c", "1000 files"), ("large.c", "16.0 MiB of source")] {
        let message = format!("submissions/sum/{name}: it imports more than {excess}, which is the limit");
        assert_eq!(finished.submission(name)["message"], message);
    }
}
