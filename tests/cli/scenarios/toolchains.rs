//! Toolchains behind version managers, in virtual environments, broken and missing.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use super::{ROOMY, as_declared, ask, path_with, table};
use crate::workspace::{Finished, Workspace};

fn script(path: PathBuf, body: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
}

fn run_with(workspace: &Workspace, tools: &Path) -> Finished {
    workspace.command(&["run", "--rerun", "--format", "json"]).env("PATH", path_with(tools)).output().unwrap().into()
}

#[test]
fn a_version_manager_is_asked_once_and_outside_the_sandbox() {
    let workspace = table("hello", ROOMY);
    let (shims, log) = (workspace.beside("shims"), workspace.beside("log"));
    // nvm keeps a whole Node under the home folder.
    let node = workspace.beside(".nvm/versions/node/current/bin/node");
    fs::create_dir_all(node.parent().unwrap()).unwrap();
    let installed = PathBuf::from(ask("node", &["-p", "process.execPath"]));
    fs::copy(&installed, &node).unwrap();
    // Some builds of Node keep most of it in a shared library.
    symlink(installed.with_file_name("../lib"), node.with_file_name("../lib")).unwrap();
    let real = [
        ("rustc", format!("{}/bin/rustc", ask("rustc", &["--print", "sysroot"]))),
        ("python3", ask("python3", &["-c", "import sys; print(sys.executable)"])),
        ("node", node.display().to_string()),
    ];
    // Like rustup's proxy, one program goes by many names. Like pyenv's shims, it reads its choice from a file.
    let (log_path, choices) = (log.display(), workspace.beside("choice-"));
    let body = format!("echo $0 >> '{log_path}' && exec \"$(cat '{}'${{0##*/}})\" \"$@\"", choices.display());
    script(shims.join("manager"), &body);
    for (name, path) in real {
        fs::write(workspace.beside(format!("choice-{name}")), path).unwrap();
        symlink("manager", shims.join(name)).unwrap();
    }
    as_declared(&workspace, run_with(&workspace, &shims));
    let asked = fs::read_to_string(&log).unwrap();
    assert!(["rustc", "python3", "node"].iter().all(|name| asked.contains(name)), "{asked}");
    as_declared(&workspace, run_with(&workspace, &shims));
    assert_eq!(fs::read_to_string(&log).unwrap(), asked);
}

#[test]
fn a_venv_works_and_does_not_tell_where_the_workspace_is() {
    for place in ["venv", "workspace/.venv"] {
        let workspace = table("venv", ROOMY);
        workspace.write("problems/task/tests/sample/01.in", workspace.beside("workspace").to_str().unwrap());
        let venv = workspace.beside(place);
        ask("python3", &["-m", "venv", "--without-pip", venv.to_str().unwrap()]);
        let python = venv.join("bin/python3");
        let packages = ask(python.to_str().unwrap(), &["-c", "import site; print(site.getsitepackages()[0])"]);
        fs::write(Path::new(&packages).join("greeting.py"), "WORD = 'ok'\n").unwrap();
        // As pip does. Bytecode holds the path of its source.
        ask(python.to_str().unwrap(), &["-m", "compileall", &packages]);
        as_declared(&workspace, run_with(&workspace, &venv.join("bin")));
    }
}

#[test]
fn a_preloaded_name_whose_package_is_missing_names_the_setting() {
    let workspace = Workspace::from_fixture("functions");
    workspace.write("sum-all.py", "def sumAll(nums):\n    return sum(SortedList(nums))\n");
    let venv = workspace.beside("venv");
    ask("python3", &["-m", "venv", "--without-pip", venv.to_str().unwrap()]);
    let output = workspace.command(&["run", "sum-all.py"]).env("PATH", path_with(&venv.join("bin"))).output().unwrap();
    let report = Finished::from(output).expect_code(1).stdout;
    assert!(report.contains("install `sortedcontainers`, or add it to [libraries.python] in judge.toml"), "{report}");
}

#[test]
fn a_bad_toolchain_is_a_judge_error_for_its_own_submissions_only() {
    let workspace = table("hello", ROOMY);
    let tools = workspace.beside("tools");
    script(tools.join("node"), "echo 'no version is installed' >&2; exit 1");
    // It answers every question, and compiles nothing.
    script(
        tools.join("g++"),
        "case $1 in --version | -print*) echo 1.0 ;; *) echo 'cc1plus is gone' >&2; exit 1 ;; esac",
    );
    let missing = "languages.java.compile = ['absent-javac', '{sources}']";
    workspace.write("judge.toml", format!("{missing}\nlanguages.python.run = ['python3', '--odd', '{{build}}']"));
    let finished = run_with(&workspace, &tools).expect_code(3);
    for (name, verdict, words) in [
        ("hello.js", "JE", "no version is installed"),
        ("hello.cpp", "JE", "cc1plus is gone"),
        ("hello.java", "JE", "`absent-javac` was not found"),
        ("hello.py", "JE", "toolchain fails on a trivial program"),
        ("hello.c", "AC", ""),
        ("hello.rs", "AC", ""),
    ] {
        let entry = finished.submission(name);
        assert!(entry["verdict"] == verdict && entry["message"].as_str().unwrap().contains(words), "{entry}");
    }
}

/// A `PREFIX/bin/say` that prints what a library in `libraries` gives it, and a workspace that uses it as a language.
fn interpreter_with_library(prefix: &str, libraries: &str, loading: &str) -> (Workspace, PathBuf) {
    let workspace = Workspace::new();
    workspace.problem("task", ROOMY, &[("", "ok")]).write("submissions/task/a.say", "");
    workspace.write("judge.toml", "[languages.say]\nextensions = ['say']\nrun = ['say', '{build}']\nprobe = ''");
    let (tools, libraries) = (workspace.beside(prefix).join("bin"), workspace.beside(libraries));
    let build = |folder: &Path, name: &str, code: &str, flags: &[&str]| {
        fs::create_dir_all(folder).unwrap();
        let (source, product) = (workspace.beside("code.c"), folder.join(name));
        fs::write(&source, format!("#include <dlfcn.h>\n#include <stdio.h>\n{code}")).unwrap();
        ask("gcc", &[&[source.to_str().unwrap(), "-o", product.to_str().unwrap()], flags].concat());
    };
    build(&libraries, "libword.so", "const char *word = \"ok\";", &["-shared", "-fPIC"]);
    let [link, run] = ["-L", "-Wl,-rpath,"].map(|flag| format!("{flag}{}", libraries.display()));
    let (code, library) = match loading {
        "linked" => ("extern const char *word; int main(void) { puts(word); }", "-lword"),
        _ => ("int main(void) { if (!dlopen(\"libword.so\", RTLD_NOW)) return 1; puts(\"ok\"); }", "-ldl"),
    };
    build(&tools, "say", code, &[&link, &run, library]);
    (workspace, tools)
}

#[test]
fn a_tool_finds_libraries_outside_its_prefix() {
    for (prefix, libraries, loading) in
        [("say", "elsewhere/lib", "linked"), ("brew/Cellar/say/1.0", "brew/Cellar/word/2.0/lib", "on demand")]
    {
        let (workspace, tools) = interpreter_with_library(prefix, libraries, loading);
        as_declared(&workspace, run_with(&workspace, &tools));
    }
}

#[test]
fn a_library_that_cannot_be_foreseen_gets_a_message_that_names_the_setting() {
    let (workspace, tools) = interpreter_with_library("say", "elsewhere/lib", "on demand");
    let entry = run_with(&workspace, &tools).expect_code(3).submission("a.say");
    assert!(entry["message"].as_str().unwrap().contains("`read`, under [languages.say]"), "{entry}");
    let settings = fs::read_to_string(workspace.path("judge.toml")).unwrap();
    workspace.write("judge.toml", format!("{settings}\nread = ['../elsewhere/lib']"));
    as_declared(&workspace, run_with(&workspace, &tools));
}

#[test]
fn an_edit_to_an_installed_library_gives_a_fresh_result() {
    let workspace = Workspace::new();
    workspace.problem("task", ROOMY, &[("", "70")]);
    let prefix = workspace.beside("prefix");
    ask("python3", &["-m", "venv", "--without-pip", prefix.to_str().unwrap()]);
    let python = prefix.join("bin/python3");
    let packages =
        PathBuf::from(ask(python.to_str().unwrap(), &["-c", "import site; print(site.getsitepackages()[0])"]));
    let gcc = ask("sh", &["-c", "command -v gcc"]);
    script(prefix.join("bin/gcc"), &format!("exec '{gcc}' -isystem '{}/include' \"$@\"", prefix.display()));
    workspace
        .write(packages.join("outer/__init__.py"), "from inner.deep import N")
        .write(prefix.join("include/outer.h"), "#include <inner/deep.h>")
        .write("submissions/task/a.py", "import outer\nprint(outer.N)")
        .write("submissions/task/a.c", "#include <outer.h>\n#include <stdio.h>\nint main(void) { printf(\"%d\", N); }");
    for (number, verdict, is_cached) in [(70, "AC", false), (71, "WA", false), (70, "AC", true)] {
        for (path, text) in
            [(packages.join("inner/deep.py"), "N = "), (prefix.join("include/inner/deep.h"), "#define N ")]
        {
            workspace.write(&path, format!("{text}{number}"));
            fs::File::open(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        let mut judge = workspace.command(&["run", "--format", "json"]);
        for entry in Finished::from(judge.env("PATH", path_with(&prefix.join("bin"))).output().unwrap()).submissions() {
            assert!(entry["verdict"] == verdict && (entry["cases"][0]["cached"] == true || !is_cached), "{entry}");
        }
    }
}
