//! Crates and Python packages that `judge.toml` grants to lone files. Nothing is downloaded.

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
