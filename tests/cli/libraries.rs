//! Crates, Python packages and jars that `judge.toml` grants to lone files. Nothing is downloaded.

use std::process::Command;

use crate::cargo::vendor;
use crate::workspace::{Finished, Workspace};

fn verdicts(finished: &Finished) -> Vec<String> {
    finished.submissions().iter().map(|one| one["verdict"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn granted_crates_serve_only_the_files_that_use_them() {
    let workspace = Workspace::new();
    workspace.problem("seven", "", &[("", "7")]);
    vendor(
        &workspace,
        "base",
        "1.0.0",
        "[features]\nbig = []",
        "pub struct Number(pub i32); pub const BIG: bool = cfg!(feature = \"big\");",
    );
    let seven = "pub fn seven() -> base::Number { base::Number(7) }";
    vendor(&workspace, "maker", "1.0.0", "[dependencies]\nbase = { version = '1', features = ['big'] }", seven);
    workspace.write("judge.toml", "[libraries.rust]\nbase = '1'\nmaker = '1'\nabsent = '1'");
    let both = "fn main() { let n: base::Number = maker::seven(); assert!(base::BIG); println!(\"{}\", n.0) }";
    workspace.write("submissions/seven/a_both.rs", both);
    workspace.write(
        "submissions/seven/b_namesake.rs",
        "mod absent { pub const N: u8 = 7; } fn main() { print!(\"{}\", absent::N) }",
    );
    workspace.write("submissions/seven/c_needy.rs", "fn main() { absent::run() }");
    workspace.write("submissions/seven/d_not_granted.rs", "fn main() { other::run() }");
    let finished = workspace.run(&[]).expect_code(3);
    assert_eq!(verdicts(&finished), ["AC", "AC", "JE", "CE"], "{}", finished.stdout);
}

#[test]
fn python_packages_come_from_wheels_and_are_read_only() {
    let workspace = Workspace::new().with_own_cache();
    workspace.problem("seven", "", &[("", "7")]);
    let files = [
        ("lucky.py", "NUMBER = 7"),
        ("lucky_number-1.2.dist-info/METADATA", "Metadata-Version: 2.1\nName: lucky-number\nVersion: 1.2\n"),
        ("lucky_number-1.2.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"),
        ("lucky_number-1.2.dist-info/RECORD", ""),
        ("unbuilt-1.0/setup.py", &format!("open({:?}, 'w')", workspace.beside("ran"))),
    ];
    files.iter().for_each(|(path, text)| _ = workspace.write(format!("wheels/{path}"), text));
    for arguments in [
        "zipfile -c lucky_number-1.2-py3-none-any.whl lucky.py lucky_number-1.2.dist-info",
        "tarfile -c unbuilt-1.0.tar.gz unbuilt-1.0",
    ] {
        let mut python = Command::new("python3");
        assert!(
            python
                .arg("-m")
                .args(arguments.split(' '))
                .current_dir(workspace.path("wheels"))
                .status()
                .unwrap()
                .success()
        );
    }
    workspace.write("judge.toml", "[libraries.python]\nlucky = 'lucky-number>=1'\nunbuilt = '*'");
    workspace.write("submissions/seven/a_reads.py", "from lucky import NUMBER\nprint(NUMBER)");
    workspace.write("submissions/seven/b_writes.py", "import lucky\nopen(lucky.__file__, 'w')\nprint(7)");
    workspace.write("submissions/seven/c_plain.py", "unbuilt = 7\nprint(unbuilt)");
    workspace.write("submissions/seven/d_needy.py", "import unbuilt\nprint(7)");
    let run = |arguments: &[&str]| {
        let mut command = workspace.command(&[&["run", "--format=json"], arguments].concat());
        Finished::from(
            command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", workspace.path("wheels")).output().unwrap(),
        )
    };
    let finished = run(&[]).expect_code(3);
    assert_eq!(verdicts(&finished), ["AC", "RE", "AC", "JE"], "{}", finished.stdout);
    assert!(!workspace.beside("ran").exists());

    std::fs::remove_dir_all(workspace.path("wheels")).unwrap();
    run(&["--rerun", "submissions/seven/a_reads.py"]).expect_code(0);
    workspace.write("judge.toml", "[libraries.python]\nunbuilt = './unbuilt-1.0'");
    assert!(run(&[]).expect_code(2).stderr.contains("only wheels are installed"));
}

/// Makes `lib/lucky numbers.jar`, whose `lucky.Numbers.get()` gives this number.
pub fn make_jar(workspace: &Workspace, number: u32) {
    let class = format!("package lucky; public class Numbers {{ public static int get() {{ return {number}; }} }}");
    workspace.write("lib/Numbers.java", class);
    for command in [&["javac", "-d", ".", "Numbers.java"][..], &["jar", "cf", "lucky numbers.jar", "lucky"]] {
        assert!(
            Command::new(command[0]).args(&command[1..]).current_dir(workspace.path("lib")).status().unwrap().success()
        );
    }
}

pub const JAR_SETTINGS: &str = "[libraries.java]\nlucky = 'lib/lucky numbers.jar'\n";

fn main_that_prints(expression: &str) -> String {
    format!("class Main {{ public static void main(String[] words) {{ System.out.println({expression}); }} }}")
}

#[test]
fn jars_are_on_the_class_path_and_in_the_key() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", JAR_SETTINGS).problem("seven", "", &[("", "7")]);
    make_jar(&workspace, 7);
    // Four are enough to be compiled in one batch.
    for (name, expression) in [("a", "Numbers.get()"), ("b", "Numbers.get() + 1"), ("c", "Numbers.other()"), ("d", "7")]
    {
        let text = format!("import lucky.Numbers;\n{}", main_that_prints(expression));
        workspace.write(format!("submissions/seven/{name}.java"), text);
    }
    let finished = workspace.run(&["--jobs", "1"]);
    assert_eq!(verdicts(&finished), ["AC", "WA", "CE", "AC"], "{}", finished.stdout);

    make_jar(&workspace, 6);
    let finished = workspace.run(&["submissions/seven/a.java", "submissions/seven/b.java"]);
    assert_eq!(verdicts(&finished), ["WA", "AC"], "{}", finished.stdout);
}

#[test]
fn a_jar_that_cannot_be_used_is_no_fault_of_the_submission() {
    let workspace = Workspace::new();
    workspace.write("judge.toml", JAR_SETTINGS).problem("seven", "", &[("", "7")]);
    workspace.write("submissions/seven/a.java", main_that_prints("lucky.Numbers.get()"));
    workspace.write("submissions/seven/b.py", "print(7)");
    let expect_fault = |cause: &str| {
        let finished = workspace.run(&[]).expect_code(3);
        assert_eq!(verdicts(&finished), ["JE", "AC"], "{}", finished.stdout);
        assert!(finished.submission("a.java")["message"].as_str().unwrap().contains(cause), "{}", finished.stdout);
    };
    expect_fault("lib/lucky numbers.jar as the library `lucky`: No such file");
    workspace.write("lib/lucky numbers.jar", "<html>Not found</html>");
    expect_fault("lib/lucky numbers.jar as the library `lucky`: it is no jar");

    make_jar(&workspace, 7);
    let mut bytes = std::fs::read(workspace.path("lib/lucky numbers.jar")).unwrap();
    let name = b"lucky/Numbers.class";
    let content = bytes.windows(name.len()).position(|window| window == name).unwrap() + name.len();
    bytes[content + 40] ^= 0xff;
    std::fs::write(workspace.path("lib/lucky numbers.jar"), bytes).unwrap();
    expect_fault("or is damaged");

    workspace.write(
        "judge.toml",
        format!("{JAR_SETTINGS}[languages.java]\nrun = ['java', '-cp', '{{build}}', '{{entry}}']"),
    );
    expect_fault("end its class path with {jars}");
    workspace.write("judge.toml", "[libraries.java]\ngson = 'com.google.code.gson:gson:2.11.0'");
    assert!(workspace.run(&[]).expect_code(2).stderr.contains("give the path of a .jar file"));
}
