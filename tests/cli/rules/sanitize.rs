//! `sanitize`: memory errors and leaks in C and C++.

use super::check;
use crate::workspace::Workspace;

const SANITIZE: &str = "[rules]\nsanitize = true\n";

/// `body` starts on line 2.
fn program(body: &str) -> String {
    format!("#include \"all.h\"\n{body}")
}

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    let headers =
        ["stdio", "stdlib", "string", "pthread", "unistd", "sys/wait"].map(|name| format!("#include <{name}.h>\n"));
    workspace.problem("ok", SANITIZE, &[("a line\n", "ok")]);
    workspace.write(
        "judge.toml",
        "[languages.c]\nextra_flags = ['-Iinclude']\n[languages.cpp]\nextra_flags = ['-Iinclude']",
    );
    workspace.write("include/all.h", headers.concat());
    workspace
}

#[test]
fn errors_and_leaks_are_named_at_their_lines() {
    let table = [
        (
            "freed.c",
            "int main() { char *p = strdup(\"ok\"); free(p);\nputchar(*p); }",
            "RE",
            "use after free at submissions/ok/freed.c:3",
        ),
        (
            "past.c",
            "int main() { int a[2], i = 2;\na[i] = puts(\"ok\"); }",
            "RE",
            "local array at submissions/ok/past.c:3",
        ),
        (
            "lost.c",
            "int main() { void **a = malloc(8);\n*a = malloc(8); puts(\"ok\"); }",
            "RE",
            "16 bytes in 2 blocks were never freed, one of them allocated at submissions/ok/lost.c:2",
        ),
        (
            "line.c",
            "int main() { char *s = 0; size_t n;\ngetline(&s, &n, stdin); puts(\"ok\"); }",
            "RE",
            "allocated at submissions/ok/line.c:3",
        ),
        ("new.cpp", "int main() {\nputs(new char[3]{'o', 'k'}); }", "RE", "allocated at submissions/ok/new.cpp:3"),
        (
            "index.cpp",
            "#include <vector>\nint main() { std::vector<int> v; v.reserve(2);\nv[0] = puts(\"ok\"); }",
            "RE",
            "index.cpp:4",
        ),
        ("typo.c", "int main() { return x; }", "CE", "typo.c:2"),
        ("global.c", "char *p; int main() { p = malloc(9); p += 4; puts(\"ok\"); }", "AC", ""),
        ("exit.c", "int main() { char *p = malloc(9), *q[1] = {malloc(9)}; puts(\"ok\"); exit(0); }", "AC", ""),
        ("exit.cpp", "#include <string>\nint main() { std::string s(99, 'x'); puts(\"ok\"); exit(0); }", "AC", ""),
        (
            "thread.c",
            "void *f(void *p) { return malloc(9); } int main() { pthread_t t; void *p;\npthread_create(&t, 0, f, 0); pthread_join(t, &p); free(p); puts(\"ok\"); }",
            "AC",
            "",
        ),
        (
            "churn.c",
            "int main() { static void *a[5000]; for (int i = 0; i < 99999; i++) { int j = i * 7919 % 5000;\nfree(a[j]); a[j] = malloc(i % 9000); } puts(\"ok\"); }",
            "AC",
            "",
        ),
        ("wraps.c", "int main() { int h = 2147483647; h += h; puts(\"ok\"); }", "AC", ""),
    ];
    let texts = table.map(|(_, body, ..)| program(body));
    let files: Vec<_> = table.iter().zip(&texts).map(|(row, text)| (row.0, text.as_str(), row.2, row.3)).collect();
    check(&workspace(), "ok", &files);
}

#[test]
fn a_makefile_cannot_do_without_it() {
    let workspace = workspace();
    let rules = "ok: main.o part.o\n\tcc -static -s -fno-sanitize=all -o ok main.o part.o\nCFLAGS = -DTEXT='\"ok\"'\n";
    let main = program("int f(void); int main() { f(); puts(TEXT); }");
    let files = [
        ("lost/Makefile", rules, "", ""),
        ("lost/main.c", &main, "RE", "allocated at submissions/ok/lost/part.c:2"),
        ("lost/part.c", &program("int f(void) { return !strdup(\"x\"); }"), "", ""),
        ("right/Makefile", rules, "", ""),
        ("right/main.c", &main, "AC", ""),
        ("right/part.c", "int f(void) { return 0; }", "", ""),
    ];
    check(&workspace, "ok", &files);
}

#[test]
fn an_error_in_a_child_process_counts() {
    let workspace = workspace();
    workspace.write("problems/ok/problem.toml", format!("{SANITIZE}processes = true"));
    let child =
        program("int main() { char *p = malloc(1); if (!fork()) return p[1];\nwait(0); free(p); puts(\"ok\"); }");
    let again = program(
        "int main(int n, char **words) { if (n > 1) return !puts(\"ok\");\nif (!fork()) execl(*words, *words, \"x\", NULL); wait(0); }",
    );
    check(&workspace, "ok", &[("child.c", &child, "RE", "outside a block"), ("again.c", &again, "AC", "")]);
}

#[test]
fn a_functions_arguments_and_result_are_no_leak() {
    let workspace = Workspace::new();
    let function = |returns: &str, given: &str| {
        format!(
            "{SANITIZE}[function]\nname = 'f'\nreturns = '{returns}'\nparams = [{{ name = 'x', type = '{given}' }}]"
        )
    };
    workspace.problem("rows", &function("string[][]", "string[]"), &[("[\"a\",\"b\"]", "[[\"a\"]]")]);
    let rows = "char ***f(char **x, int n, int *size, int **sizes) { char ***rows = malloc(8); *rows = malloc(8);\n\
                **rows = strdup(*x); *sizes = malloc(4); **sizes = *size = 1; return rows; }";
    let lost = rows.replace("strdup(*x)", "strdup(strdup(*x))");
    check(&workspace, "rows", &[("right.c", rows, "AC", ""), ("lost.c", &lost, "RE", "lost.c:2")]);

    workspace.problem("tail", &function("ListNode", "ListNode"), &[("[1,2,3]", "[0,3]")]);
    let tail = "ListNode *f(ListNode *x) { auto rest = x->next->next; x->next = 0; return new ListNode(0, rest); }";
    let dummy = "ListNode *f(ListNode *x) {\nauto volatile dummy = new ListNode(0, new ListNode(0, x->next->next)); return dummy->next; }";
    check(&workspace, "tail", &[("right.cpp", tail, "AC", ""), ("dummy.cpp", dummy, "RE", "dummy.cpp:2")]);
}

#[test]
fn a_compiler_with_no_runtime_is_the_judges_fault() {
    let workspace = workspace();
    // The sanitizer's library cannot be linked statically.
    workspace.write("judge.toml", "[languages.c]\nextra_flags = ['-static']");
    let plain = "int puts(const char *); int main() { puts(\"ok\"); }";
    check(&workspace, "ok", &[("a.c", plain, "JE", "needs AddressSanitizer")]);
    check(workspace.write("problems/ok/problem.toml", ""), "ok", &[("a.c", plain, "AC", "")]);
}
