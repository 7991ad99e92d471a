//! Projects that add two numbers, as people lay them out.

pub type Files = Vec<(&'static str, &'static str)>;

pub const C_MAIN: &str = r#"#include <stdio.h>
#include "calc.h"
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\n", add(a, b)); }"#;
pub const C_HEADER: &str = "int add(int a, int b);";
pub const C_ADD: &str = "int add(int a, int b) { return a + b; }";

const JAVA_MAIN: &str = "package org.x.app; import java.util.*; import org.x.util.*;
public class Main { public static final int ZERO = 0; public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in); System.out.println(Calc.add(in.nextInt(), in.nextInt()));
} }";
const JAVA_CALC: &str = "package org.x.util;
public class Calc { public static int add(int a, int b) { return a + b + org.x.app.Main.ZERO; }
    public static void main(String[] arguments) { System.out.println(add(1, 1)); } }";

const REGISTRY_MAIN: &str = "#include <iostream>
int (*operation)(int, int) = [](int, int) { return -1; };
int main() { int a, b; std::cin >> a >> b; std::cout << operation(a, b); }";
const REGISTERED: &str =
    "extern int (*operation)(int, int); static auto _ = operation = [](int a, int b) { return a + b; };";

const MAKEFILE: &str = "CC = clang\r
CFLAGS = -Iinclude -I. -DSIGN=1 -Werror -Wall -fsanitize=address\r
all: bin/adder bin/check\r
bin/adder: src/main.o src/sum.o\r
\tmkdir -p bin && $(CC) $(CFLAGS) -o $@ $^\r
bin/check: tests/check.c src/sum.o\r
\tmkdir -p bin && $(CC) $(CFLAGS) -o $@ $^\r
src/sum.o: zero.h\r
zero.h: tools/table.c\r
\t$(CC) -o table $< && ./table > $@\r
";

const CARGO_MANIFEST: &str = "[package]\nname = 'adder'\nversion = '0.1.0'\nedition = '2021'";
const RUST_MAIN: &str =
    "fn main() { println!(\"{}\", adder::total(&std::io::read_to_string(std::io::stdin()).unwrap())); }";
const RUST_LIBRARY: &str = "mod words; pub fn total(text: &str) -> i32 { words::of(text).iter().sum() }";
const RUST_WORDS: &str = "pub fn of(text: &str) -> Vec<i32> { text.split_whitespace().flat_map(str::parse).collect() }";

/// Each with its name and its verdict.
pub fn all() -> Vec<(&'static str, &'static str, Files)> {
    vec![
        ("flat-c", "AC", vec![("main.c", C_MAIN), ("calc.h", C_HEADER), ("arith.c", C_ADD)]),
        (
            "wrong-c",
            "WA",
            vec![("main.c", C_MAIN), ("calc.h", C_HEADER), ("arith.c", "int add(int a, int b) { return a; }")],
        ),
        (
            "broken-c",
            "CE",
            vec![("main.c", C_MAIN), ("calc.h", C_HEADER), ("arith.c", "int add(int a, int b) { return c; }")],
        ),
        ("include-folder", "AC", vec![("src/driver.c", C_MAIN), ("include/calc.h", C_HEADER), ("lib/arith.c", C_ADD)]),
        (
            "drafts",
            "AC",
            vec![
                ("main.c", C_MAIN),
                ("calc.h", C_HEADER),
                ("arith.c", C_ADD),
                ("notes.c", "to do: everything"),
                ("test_arith.c", "int main(void) { return 1; }"),
            ],
        ),
        ("registry", "AC", vec![("main.cpp", REGISTRY_MAIN), ("plugins/plus.cpp", REGISTERED)]),
        (
            "made",
            "AC",
            vec![
                ("Makefile", MAKEFILE),
                ("src/main.c", C_MAIN),
                ("src/main.o", "stale"),
                ("src/sum.c", "#include \"zero.h\"\nint add(int a, int b) { return a + SIGN * b + ZERO; }"),
                ("include/calc.h", C_HEADER),
                ("tools/table.c", "#include <stdio.h>\nint main(void) { puts(\"#define ZERO 0\"); }"),
                ("tests/check.c", "int main(void) { return 0; }"),
            ],
        ),
        (
            "unmade",
            "AC",
            vec![("Makefile", "all:\n\tno-such-cc *.c"), ("main.c", C_MAIN), ("calc.h", C_HEADER), ("arith.c", C_ADD)],
        ),
        (
            "with-a-checker",
            "AC",
            vec![
                ("Makefile", "sum: solver/main.c lib/arith.c\n\t$(CC) -s -Iinclude -DSIGN=1 -o $@ $^"),
                ("solver/main.c", C_MAIN),
                ("checker/check.c", "int main(void) { return 1; }"),
                ("include/calc.h", C_HEADER),
                ("lib/arith.c", "int add(int a, int b) { return a + SIGN * b; }"),
            ],
        ),
        (
            "makes-its-tests",
            "AC",
            vec![
                ("Makefile", "check: tests/main.c arith.c\n\t$(CC) -o $@ $^"),
                ("main.c", C_MAIN),
                ("calc.h", C_HEADER),
                ("arith.c", C_ADD),
                ("tests/main.c", "int main(void) { return 0; }"),
            ],
        ),
        (
            "starts-in-test",
            "AC",
            vec![
                ("CMakeLists.txt", ""),
                ("test/test.c", C_MAIN),
                ("include/calc.h", C_HEADER),
                ("src/arith.c", C_ADD),
            ],
        ),
        (
            "lone-with-data",
            "AC",
            vec![
                (
                    "add.py",
                    "import os, sys\nif os.path.exists('mine.txt'): sys.stdin = open('mine.txt')\n\
                     open(f'logs/run_{1}.txt', 'w')\n\
                     print(sum(map(int, input().split()), int(open('data/zero.txt').read())))",
                ),
                ("mine.txt", "5 5"),
                ("logs/example.txt", ""),
                ("data/zero.txt", "0"),
            ],
        ),
        (
            "java-resources",
            "AC",
            vec![
                ("pom.xml", "<project/>"),
                (
                    "src/main/java/app/Main.java",
                    "package app; public class Main { public static void main(String[] a) throws Exception {
                        java.util.Scanner in = new java.util.Scanner(System.in);
                        int zero = Main.class.getResourceAsStream(\"/ze\" + \"ro\").read()
                            - Main.class.getResourceAsStream(\"digit.txt\").read();
                        System.out.println(in.nextInt() + in.nextInt() + zero); } }",
                ),
                ("src/main/java/app/digit.txt", "0"),
                ("src/main/resources/zero", "0"),
            ],
        ),
        (
            "maven",
            "AC",
            vec![
                ("pom.xml", "<project/>"),
                ("src/main/java/org/x/app/Main.java", JAVA_MAIN),
                ("src/main/java/org/x/util/Calc.java", JAVA_CALC),
                ("src/test/java/org/x/CalcTest.java", "import org.junit.Test; class CalcTest {}"),
            ],
        ),
        ("flattened-java", "AC", vec![("Main.java", JAVA_MAIN), ("Calc.java", JAVA_CALC)]),
        (
            "class-with-own-test",
            "AC",
            vec![
                ("App.java", "class App { public static void main(String[] arguments) { System.out.println(Reader.total()); } }"),
                (
                    "Reader.java",
                    "class Reader { static java.util.Scanner in = new java.util.Scanner(System.in);
                        static int total() { return in.nextInt() + in.nextInt(); } public static void main(String[] a) {} }",
                ),
            ],
        ),
        (
            "own-stack",
            "AC",
            vec![
                (
                    "Main.java",
                    "import java.util.*; public class Main { public static void main(String[] arguments) {
                        Scanner in = new Scanner(System.in); Stack<Integer> numbers = new Stack<>();
                        numbers.push(in.nextInt()); numbers.push(in.nextInt()); System.out.println(numbers); } }",
                ),
                (
                    "Stack.java",
                    "class Stack<T> { int sum; void push(int n) { sum += n; } public String toString() { return \"\" + sum; } }",
                ),
            ],
        ),
        (
            "python-package",
            "AC",
            vec![
                ("calc/__init__.py", "ZERO = int(open('zero.txt').read())\nstate = []"),
                ("calc/__main__.py", "from . import state\nfrom calc.ops import plus\nplus.run()\nprint(state[0])"),
                ("calc/ops/__init__.py", ""),
                (
                    "calc/ops/plus.py",
                    "from .. import ZERO, state\ndef run(): state.append(sum(map(int, input().split()), ZERO))\nif __name__ == '__main__': run()",
                ),
                ("zero.txt", "0"),
                ("setup.py", "print('setup')"),
            ],
        ),
        (
            "python-modules",
            "AC",
            vec![
                (
                    "main.py",
                    "import os, queue\nif os.path.exists('input.txt') or os.path.exists('my_sample2.txt'): exit()\nopen('words/' + 'a')\nprint(__import__('plug' + 'in').add(*queue.read()))",
                ),
                ("queue.py", "def read(): return map(int, input().split())"),
                ("plugin.py", "def add(a, b): return a + b"),
                ("input.txt", "5 5"),
                ("my_sample2.txt", "5 5"),
                ("words/a", ""),
            ],
        ),
        (
            "node",
            "AC",
            vec![
                ("package.json", "{}"),
                ("src/index.js", "console.log(require('../lib/add')(require('fs').readFileSync(0, 'utf8')));"),
                ("lib/add.js", "module.exports = (text) => eval(text.replace(' ', '+')) + require('./zero.json');"),
                ("lib/zero.json", "0"),
            ],
        ),
        (
            "cargo",
            "AC",
            vec![
                ("Cargo.toml", CARGO_MANIFEST),
                ("src/main.rs", RUST_MAIN),
                ("src/lib.rs", RUST_LIBRARY),
                ("src/words.rs", RUST_WORDS),
                ("tests/total.rs", "#[test] fn adds() {}"),
            ],
        ),
    ]
}
