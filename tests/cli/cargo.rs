//! Cargo projects, judged where they lie. Their dependencies are paths and a vendored folder, so nothing is downloaded.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use crate::workspace::{Finished, Workspace};

/// The names of the files that were built or run anew.
fn rejudged(finished: &Finished) -> Vec<String> {
    let submissions = finished.submissions().into_iter();
    let fresh = submissions.filter(|one| one["cases"].as_array().unwrap().iter().any(|case| case["cached"] == false));
    fresh.map(|one| one["path"].as_str().unwrap().rsplit('/').next().unwrap().to_owned()).collect()
}

pub fn contents(workspace: &Workspace) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(workspace.path("")).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.relative_path().to_owned(), std::fs::read(file.path()).unwrap())).collect()
}

/// A crate in the workspace's `vendor` folder, which stands in for crates.io.
pub fn vendor(workspace: &Workspace, name: &str, version: &str, manifest: &str, code: &str) {
    let folder = format!("vendor/{name}-{version}");
    let package = format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'\n{manifest}");
    workspace.write(format!("{folder}/Cargo.toml"), package).write(format!("{folder}/src/lib.rs"), code);
    workspace.write(format!("{folder}/.cargo-checksum.json"), r#"{"files":{},"package":null}"#);
    let sources = "source.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'";
    workspace
        .write(".cargo/config.toml", format!("{sources}\nbuild.rustc-wrapper = './absent'\nbuild.rustc = './absent'"));
}

#[test]
fn library_modules_are_judged_apart_and_rejudged_only_by_what_they_reach() {
    let workspace = Workspace::from_fixture("cargo").with_own_cache();
    workspace.copy("tests/fixtures/functions/problems/reverse-list", "problems/reverse-list");
    workspace.write("Cargo.toml", "[package]\nname = 'kata'\nedition = '2018'\n[dependencies]\nstale.path = 'gone'");
    let before = contents(&workspace);
    let first = workspace.run(&[]).expect_code(0);
    assert_eq!(first.json()["counts"], json!({ "judged": 6, "unmatched": 0 }));
    assert_eq!(contents(&workspace), before);
    let message = |name: &str| first.submission(name)["message"].as_str().unwrap().to_owned();
    assert!(message("typo.rs").contains("--> src/solved/p2_double/typo.rs:6:9"), "{}", message("typo.rs"));
    let stderr = first.submission("crash.rs")["cases"][0]["stderr"].to_string();
    assert!(stderr.contains("panicked at src/shared/math.rs:7:5"), "{stderr}");

    let edit = |path: &str, from: &str, to: &str| {
        assert!(workspace.read(path).contains(from), "{path}");
        rejudged(&workspace.write(path, workspace.read(path).replace(from, to)).run(&[]).expect_code(0))
    };
    assert_eq!(edit("src/solved/p2_double/plain.rs", "n + n", "2 * n"), ["plain.rs"]);
    assert_eq!(edit("src/shared/math.rs", "n * 2", "n << 1"), ["shared.rs"]);
    assert_eq!(edit("src/solved/p2_double/plain.rs", "assert!(true)", "assert!(false)"), [""; 0]);
    workspace.write("src/solved/p2_double/added.rs", "fn double(n: i32) -> i32 { n * 2 }");
    assert_eq!(edit("src/solved/p2_double/mod.rs", "mod crash;", "mod added;\nmod crash;"), ["added.rs"]);

    workspace.write("src/solved/p2_double/added.rs", "fn double(n: i32) -> i32 { stale::double(n) }");
    let needy = workspace.run(&[]).expect_code(3).submission("added.rs");
    assert!(needy["message"].as_str().unwrap().starts_with("cargo cannot fetch `stale`"), "{needy}");
}

#[test]
fn programs_get_their_locked_crates_their_macros_and_their_build_script() {
    let workspace = Workspace::new().with_own_cache();
    let secret = workspace.path("problems/sum/tests/sample/01.ans");
    workspace.problem("sum", "", &[("", "10")]).write("judge.toml", "patterns = ['contest/src/bin/{problem}_*.rs']");
    for (version, value) in [("1.0.0", 4), ("1.1.0", 5)] {
        vendor(&workspace, "number-rs", version, "[lib]\nname = 'number'", &format!("pub const VALUE: i32 = {value};"));
    }
    let six =
        "#[proc_macro] pub fn six(_: proc_macro::TokenStream) -> proc_macro::TokenStream { \"6\".parse().unwrap() }";
    vendor(&workspace, "six", "0.1.0", "[lib]\nproc-macro = true", six);
    let lock = |version: &str| {
        let source = "registry+https://github.com/rust-lang/crates.io-index";
        format!("version = 3\n[[package]]\nname = 'number-rs'\nversion = '{version}'\nsource = '{source}'")
    };
    let script = format!(
        r#"fn main() {{
            assert!(std::fs::read({secret:?}).is_err(), "outside the sandbox");
            std::fs::write(std::env::var("OUT_DIR").unwrap() + "/ten.rs", "10").unwrap();
        }}"#
    );
    let print = |value: &str| format!("fn main() {{ println!(\"{{}}\", {value}); }}");
    let files = [
        ("Cargo.toml", "[workspace]\npackage.edition = '2024'\ndependencies.number-rs = '1'".into()),
        ("Cargo.lock", lock("1.0.0")),
        (
            "contest/Cargo.toml",
            "[package]\nname = 'my-contest'\nedition.workspace = true\n\
             [dependencies]\nnumber-rs.workspace = true\nsix = '0.1'\nabsent = '1'\nown.path = '../own'"
                .into(),
        ),
        ("contest/build.rs", script),
        (
            "contest/src/lib.rs",
            "pub fn ten() -> i32 { if let Some(n) = Some(10) && n > 0 { n } else { 0 } }\npub use absent::Thing;"
                .into(),
        ),
        ("own/Cargo.toml", "[package]\nname = 'own'".into()),
        ("own/src/lib.rs", "pub fn fail() -> i32 { panic!() }".into()),
        ("contest/src/bin/sum_crates.rs", print("number::VALUE + six::six!()")),
        ("contest/src/bin/sum_library.rs", print("my_contest::ten()")),
        ("contest/src/bin/sum_own.rs", print("own::fail()")),
        ("contest/src/bin/sum_peek.rs", print("include_str!(\"../../../problems/sum/tests/sample/01.ans\")")),
        ("contest/src/bin/sum_script.rs", print("include!(concat!(env!(\"OUT_DIR\"), \"/ten.rs\"))")),
    ];
    files.iter().for_each(|(path, text)| _ = workspace.write(path, text));
    let before = contents(&workspace);
    let first = workspace.run(&[]).expect_code(1);
    let verdicts: Vec<_> = first.submissions().iter().map(|one| one["verdict"].clone()).collect();
    assert_eq!(verdicts, ["AC", "AC", "RE", "CE", "AC"], "{}", first.stdout);
    let stderr = first.submission("sum_own.rs")["cases"][0]["stderr"].to_string();
    assert!(stderr.contains("panicked at own/src/lib.rs:1:"), "{stderr}");
    assert_eq!(contents(&workspace), before);

    let updated = workspace.write("Cargo.lock", lock("1.1.0")).run(&[]);
    assert_eq!(rejudged(&updated), ["sum_crates.rs"]);
    assert_eq!(updated.submission("sum_crates.rs")["verdict"], "WA");
}

/// Judges each program in a package with this library. All must print 10.
fn accept_programs(workspace: &Workspace, library: &str, programs: &[&str]) {
    workspace.problem("sum", "", &[("", "10")]).write("judge.toml", "patterns = ['src/bin/{problem}_*.rs']");
    let manifest = "[package]\nname = 'kata'\nedition = '2021'\n[dependencies]\nstale.path = 'gone'";
    workspace.write("Cargo.toml", manifest).write("src/lib.rs", library);
    for (index, program) in programs.iter().enumerate() {
        workspace.write(format!("src/bin/sum_{index}.rs"), program);
    }
    assert_eq!(workspace.run(&[]).expect_code(0).submissions().len(), programs.len());
}

#[test]
fn a_projects_names_are_not_taken_for_the_standard_librarys() {
    let library = "pub mod core { pub fn ten() -> i32 { 10 } } pub fn alloc() -> i32 { 10 } pub use core::ten;";
    let programs = [
        r#"fn main() { println!("{}", kata::core::ten()) }"#,
        r#"fn main() { println!("{}", kata::alloc()) }"#,
        r#"use {std::cmp::{max, min}, kata::ten}; fn main() { println!("{}", max(ten(), min(1, 2))) }"#,
    ];
    accept_programs(&Workspace::new(), library, &programs);
}

/// One build has it all. A missing constant or `impl` would compile, and a shared module that does not compile shows that
/// names were enough.
#[test]
fn what_is_named_only_in_passing_is_reached() {
    let library = r##"pub mod broken { fn f() { absent() } }
        pub mod formats { const WIDTH: usize = 2; pub fn ten() -> String { format!("{:0WIDTH$.0}", 10.2) } }
        pub mod turns { pub enum Turn { Left, Right } }
        pub mod prelude { pub use crate::turns::Turn::*; pub use std::collections::*; pub use crate::traits::Ten; }
        pub mod variants { use crate::prelude::*; pub fn ten() -> u8 { VecDeque::from([Right, Left]).len().ten() } }
        pub mod traits {
            pub trait Ten { fn ten(self) -> u8; }
            macro_rules! tens { ($type:ty) => { impl Ten for $type { fn ten(self) -> u8 { 10 } } } }
            tens!(usize);
            thread_local!(static UNUSED: u8 = 0);
        }
        mod one { pub const ONE: u8 = 1; }
        mod two { std::include!(r#"parts/outer.rs"#); }
        pub mod patterns {
            use crate::one as renamed;
            use renamed::*;
            use crate::two::*;
            macro_rules! three { () => { const THREE: u8 = 3; } }
            three!();
            pub fn ten() -> u8 { match 0 { ONE | TWO => 0, THREE => 0, _ => 10 } }
        }
        pub mod guard { pub struct Guard; mod end { impl Drop for super::Guard { fn drop(&mut self) { crate::main() } } } }
        #[allow(overflowing_literals)]
        mod wrapped { pub fn r#fn() -> u8 { 266 } }
        pub use wrapped::r#fn as r#match;
        pub fn main() { println!("10") }"##;
    let program = r#"fn main() {
        let _guard = kata::guard::Guard;
        assert_eq!([kata::formats::ten().parse().unwrap(), kata::variants::ten(), kata::patterns::ten(), kata::r#match()], [10; 4]);
    }"#;
    let workspace = Workspace::new();
    workspace.write("src/parts/outer.rs", r#"include!("inner.in");"#).write("src/parts/two.txt", "..");
    let text = r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/parts/two.txt"))"#;
    workspace.write("src/parts/inner.in", format!("pub const TWO: u8 = {text}.len() as u8;"));
    accept_programs(&workspace, library, &[program]);
}

#[test]
fn what_no_name_leads_to_is_found_in_all_the_shared_code() {
    let library = "#![warn(overflowing_literals)] pub struct Ten;
        mod other {
            fn main() {}
            macro_rules! call { ($module:ident) => { crate::$module::ten() } }
            const _: () = { impl crate::Ten { pub fn get() -> u8 { call!(hidden) } } };
        }
        mod hidden { pub fn ten() -> u8 { 266 } }
        mod unfinished { fn main() { absent() } }
        mod online { use stale::Client; }";
    accept_programs(&Workspace::new(), library, &[r#"fn main() { println!("{}", kata::Ten::get()) }"#]);
}

#[test]
fn included_data_keeps_every_byte() {
    let workspace = Workspace::new();
    workspace.write("src/table.bin", b"\xff\r\n\"\\").write("src/table.txt", "\u{feff}\r\n\"\\");
    let library = r#"pub static TABLE: &[u8; 5] = include_bytes!("table.bin");
        pub fn text() -> &'static str { concat!(include_str!("table.txt"), "!") }"#;
    let program = r#"fn main() {
        assert_eq!((kata::TABLE, kata::text()), (b"\xff\r\n\"\\", "\u{feff}\r\n\"\\!"));
        println!("10");
    }"#;
    accept_programs(&workspace, library, &[program]);
}

/// Each module's code, and what a program does with it. Without the module, the program compiles and prints no 10.
const UNNAMED_EFFECTS: [(&str, &str); 11] = [
    ("impl Drop for crate::Guard { fn drop(&mut self) { println!(\"10\") } }", "let _guard = kata::Guard;"),
    ("impl crate::Number { pub fn get(&self) -> u8 { 10 } }", "use kata::Get; show(kata::Number.get())"),
    ("impl crate::Number { pub const MAX: u8 = 10; }", "use kata::Get; show(kata::Number::MAX)"),
    ("type Alias = crate::Aliased; impl Drop for Alias { fn drop(&mut self) { println!(\"10\") } }", "kata::Aliased;"),
    ("announce!(crate::Announced);", "kata::Announced;"),
    ("fn never_called() { impl Drop for crate::Nested { fn drop(&mut self) { println!(\"10\") } } }", "kata::Nested;"),
    ("impl Clone for crate::Counter { fn clone(&self) -> Self { Self(10) } }", "show((&kata::Counter(0)).clone().0)"),
    (
        "impl std::fmt::Display for crate::Wrapper {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result { write!(out, \"10\") }
        }",
        "show(kata::Wrapper.to_string())",
    ),
    ("struct Namesake; impl Drop for crate::Namesake { fn drop(&mut self) { println!(\"10\") } }", "kata::Namesake;"),
    (
        "trait Mark {} impl Mark for crate::Wrapper {} impl<T: Mark> crate::Ten for T {}",
        "use kata::{Get, Ten}; show(kata::Wrapper.get())",
    ),
    ("#[macro_export] macro_rules! line { () => { 10 } }", "show(line!())"),
];

/// The modules are shared code, or are solutions, or are built beside a broken module, which narrows the build.
#[test]
fn a_module_that_nothing_names_still_has_its_effect() {
    let library = "macro_rules! announce {
            ($type:ty) => { impl Drop for $type { fn drop(&mut self) { println!(\"10\") } } }
        }
        pub struct Guard; pub struct Number; pub struct Aliased; pub struct Announced; pub struct Nested;
        pub struct Counter(pub u8); pub struct Wrapper; pub struct Namesake;
        pub trait Ten { fn get(&self) -> u8 { 10 } }
        pub trait Get { const MAX: u8 = 0; fn get(&self) -> u8 { 0 } }
        impl Get for Number {} impl Get for u8 {}
        impl std::ops::Deref for Wrapper { type Target = u8; fn deref(&self) -> &u8 { &0 } }";
    let programs = UNNAMED_EFFECTS.map(|(_, code)| {
        format!(
            "#[macro_use] extern crate kata; fn show(it: impl ToString) {{ println!(\"{{}}\", it.to_string()) }}\n\
            fn main() {{ {code} }}"
        )
    });
    for (mark, broken) in [("", ""), ("fn main() {}", ""), ("", "const BROKEN: u8 = absent();")] {
        let workspace = Workspace::new();
        workspace.write("src/other.rs", broken);
        let mut library = format!("{library}\nmod other;");
        for (index, (code, _)) in UNNAMED_EFFECTS.iter().enumerate() {
            workspace.write(format!("src/effect_{index}.rs"), format!("{code}\n{mark}"));
            library += &format!("mod effect_{index};");
        }
        accept_programs(&workspace, &library, &programs.each_ref().map(String::as_str));
    }
}

#[test]
fn a_constant_from_another_modules_macro_is_no_wildcard() {
    let workspace = Workspace::new();
    workspace.write("src/macros.rs", "macro_rules! define { () => { pub const ZERO: u8 = 0; } }");
    workspace.write("src/constants.rs", "define!();\nfn main() {}");
    let library = "#[macro_use] mod macros; mod constants; pub use constants::*;";
    let program = r#"use kata::*; fn main() { println!("{}", match 1 { ZERO => 0, _ => 10 }) }"#;
    accept_programs(&workspace, library, &[program]);
}

#[test]
fn a_broken_module_that_may_have_an_effect_is_not_left_out() {
    let workspace = Workspace::new();
    workspace.problem("sum", "", &[("", "10")]).write("judge.toml", "patterns = ['src/bin/{problem}_*.rs']");
    workspace.write("Cargo.toml", "[package]\nname = 'kata'\nedition = '2021'");
    workspace.write("src/lib.rs", "pub mod out; mod flush; pub const TEN: u8 = 10;");
    workspace.write("src/out.rs", "pub struct Out;");
    workspace.write("src/flush.rs", "\nimpl Drop for crate::out::Out { fn drop(&mut self) { typo() } }");
    workspace.write("src/bin/sum_apart.rs", r#"fn main() { println!("{}", kata::TEN) }"#);
    workspace.write("src/bin/sum_user.rs", "fn main() { kata::out::Out; }");
    let finished = workspace.run(&[]).expect_code(1);
    assert_eq!(finished.submission("sum_apart.rs")["verdict"], "AC");
    let message = finished.submission("sum_user.rs")["message"].to_string();
    assert!(message.contains("--> src/flush.rs:2:54"), "{message}");
}

#[test]
fn modules_are_found_through_macros_and_conditional_paths() {
    let workspace = Workspace::new();
    workspace.write("src/two.rs", "pub const N: u8 = 2;").write("src/three/mod.rs", "pub const N: u8 = 3;");
    workspace.write("src/systems/unix.rs", "pub const N: u8 = 4;").write("common/one.rs", "pub const N: u8 = 1;");
    let library = r#"macro_rules! modules { ($($name:ident),*) => { $(pub mod $name;)* } }
        modules!(two, three);
        #[cfg_attr(unix, path = "systems/unix.rs")] pub mod system;"#;
    let program = r#"#[path = "../../common/one.rs"] mod one;
        fn main() {
            assert_eq!(file!(), "src/bin/sum_0.rs");
            println!("{}", one::N + kata::two::N + kata::three::N + kata::system::N)
        }"#;
    accept_programs(&workspace, library, &[program]);
}

#[test]
fn solutions_stay_apart_though_a_runner_and_exports_name_them_all() {
    let workspace = Workspace::from_fixture("cargo").with_own_cache();
    workspace.write("judge.toml", "patterns = ['src/{problem}_*.rs']");
    workspace.write("Cargo.toml", "[package]\nname = 'kata'\nedition = '2021'");
    let solution = |name: &str, body: &str| {
        let code =
            format!("impl crate::Solution {{ pub fn {name}() {{}} }}\npub fn double(n: i32) -> i32 {{ {body} }}");
        workspace.write(format!("src/double_{name}.rs"), code);
    };
    let index = |names: &[&str]| {
        let each = |line: &str| names.iter().map(|name| line.replace('@', name)).collect::<String>();
        let (modules, calls) =
            (each("mod double_@;\npub use double_@::double as @;\n"), each("double_@::double(1);\n"));
        workspace.write("src/lib.rs", format!("{modules}pub struct Solution;\npub fn run() {{\n{calls}}}"));
    };
    let run =
        || rejudged(&workspace.run(&["src/double_add.rs", "src/double_same.rs", "src/double_shift.rs"]).expect_code(0));
    solution("add", "n + n");
    solution("same", "crate::shift(n)");
    solution("shift", "n << 1");
    // None of its blocks can apply to another solution's code.
    let own = "struct Own; impl Drop for Own {} impl From<Own> for u8 {} trait Mine {} impl<T> Mine for T {} absent()";
    solution("broken", own);
    index(&["add", "broken", "same", "shift"]);
    assert_eq!(run().len(), 3);
    solution("add", "n * 2");
    assert_eq!(run(), ["double_add.rs"]);
    solution("shift", "n.wrapping_mul(2) + std::hint::black_box(0)");
    assert_eq!(run(), ["double_same.rs", "double_shift.rs"]);
    solution("added", "n * 2");
    index(&["added", "add", "broken", "same", "shift"]);
    assert_eq!(run(), [""; 0]);
}

#[test]
fn a_node_type_from_a_dependency_is_no_fault_of_the_solution() {
    let workspace = Workspace::new();
    workspace.copy("tests/fixtures/functions/problems/reverse-list", "problems/reverse-list");
    workspace.write("judge.toml", "patterns = ['src/{problem}.rs']");
    workspace.write("Cargo.toml", "[package]\nname = 'kata'\nedition = '2021'\n[dependencies]\nnodes = '1'");
    vendor(&workspace, "nodes", "1.0.0", "", "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }");
    workspace.write("src/lib.rs", "mod reverse_list;");
    for (body, verdict, message) in [("head", "JE", "that a dependency defines"), ("typo", "CE", "`typo`")] {
        let method = format!("pub fn reverse_list(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {{ {body} }}");
        workspace.write(
            "src/reverse_list.rs",
            format!("use nodes::ListNode;\npub struct Solution;\nimpl Solution {{ {method} }}"),
        );
        let entry = workspace.run(&[]).submission("reverse_list.rs");
        assert!(entry["verdict"] == verdict && entry["message"].as_str().unwrap().contains(message), "{entry}");
    }
}

#[test]
fn solutions_that_a_macro_declares_or_starts_are_judged_apart() {
    let workspace = Workspace::from_fixture("cargo");
    workspace.write("judge.toml", "patterns = ['src/*/{problem}_*.rs']");
    workspace.write("Cargo.toml", "[package]\nname = 'kata'\nedition = '2021'");
    let library = "macro_rules! year { ($year:ident: $($day:ident),*) => { pub mod $year { $(pub mod $day;)* } } }
        year!(util: tools);
        year!(y2020: double_right, double_typo, double_via);
        #[macro_export] macro_rules! runner { () => { fn main() { println!(\"10\") } } }";
    let files = [
        ("lib.rs", library),
        ("util/tools.rs", "pub fn twice(n: i32) -> i32 { n * 2 }"),
        ("y2020/double_right.rs", "pub fn double(n: i32) -> i32 { crate::util::tools::twice(n) }"),
        ("y2020/double_typo.rs", "// judge: expect CE\npub fn double(n: i32) -> i32 { m }"),
        ("y2020/double_via.rs", "pub fn double(n: i32) -> i32 { super::double_right::double(n) }"),
        ("bin/double_started.rs", "kata::runner!();\nfn double(n: i32) -> i32 { n * 2 }"),
        ("bin/double_crash.rs", "// judge: expect RE\nkata::runner!();\nfn double(_: i32) -> i32 { todo!() }"),
        ("bin/sum_started.rs", "kata::runner!();"),
    ];
    files.iter().for_each(|(path, text)| _ = workspace.write(format!("src/{path}"), text));
    workspace.problem("sum", "", &[("", "10")]);
    let paths = files.map(|(path, _)| format!("src/{path}"));
    let finished = workspace.run(&paths[2..].iter().map(String::as_str).collect::<Vec<_>>()).expect_code(0);
    assert_eq!(finished.submissions().len(), 6);
}

#[test]
fn two_versions_of_a_crate_build_together_and_a_disabled_crate_only_on_demand() {
    let workspace = Workspace::new().with_own_cache();
    workspace.problem("sum", "", &[("", "10")]).write("judge.toml", "patterns = ['src/bin/{problem}_*.rs']");
    vendor(&workspace, "part", "1.0.0", "", "pub const N: u8 = 4;");
    vendor(&workspace, "part", "2.0.0", "", "pub const N: u8 = 6;");
    let both = "[dependencies]\nold = { package = 'part', version = '1' }\npart = '2'";
    vendor(&workspace, "ten", "1.0.0", both, "pub const N: u8 = old::N + part::N;");
    let dependencies = "ten = { version = '1', optional = true }\nabsent = { version = '1', optional = true }";
    workspace
        .write("Cargo.toml", format!("[package]\nname = 'kata'\nedition = '2021'\n[dependencies]\n{dependencies}"));
    workspace.write("src/bin/sum_right.rs", r#"fn main() { println!("{}", ten::N) }"#);
    // Had the judge tried to fetch the crate, it could not tell whose fault this error is.
    let typo = "// judge: expect CE\n#[cfg(feature = \"absent\")] use absent::Thing;\nfn main() { typo() }";
    workspace.write("src/bin/sum_typo.rs", typo);
    assert_eq!(workspace.run(&[]).expect_code(0).submissions().len(), 2);
}
