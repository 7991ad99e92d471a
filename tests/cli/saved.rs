//! Files as Windows editors and spreadsheets save them give the clean result, or a message that names the cause.

use crate::workspace::Workspace;

const FILES: [(&str, &str); 13] = [
    ("judge.toml", "# Réglages\nproblems = \"course/tasks\"\n"),
    ("assignment.toml", "title = \"Été\"\nweights = { echo = 10 }\nroster = \"lists/class.csv\"\n"),
    ("lists/class.csv", "name,login\nZoë Ng,zoe\nBo,bo\n"),
    ("course/tasks/echo/problem.toml", "title = \"Écho\"\n[compare]\nmode = \"unordered\"\n"),
    ("course/tasks/echo/statement.md", "Say it\nagain, café.\n\n```\na\nb\n```\n"),
    ("course/tasks/echo/tests/sample/01.in", "a b\nc d\n"),
    ("course/tasks/echo/tests/sample/01.ans", "c d\na b\n"),
    (
        "course/tasks/same/problem.toml",
        "[function]\nname = \"f\"\nreturns = \"string\"\nparams = [{ name = \"s\", type = \"string\" }]\n",
    ),
    ("course/tasks/same/tests/sample/01.in", "\"é\"\n"),
    ("course/tasks/same/tests/sample/01.ans", "\"é\"\n"),
    ("class/zoe/echo.py", "print(input())\nprint(input())\n"),
    ("class/zoe/same.py", "def f(s):\n    return s\n"),
    // It is right only if lines are mistaken for tokens.
    ("class/bo/echo.py", "print('a d')\nprint('b c')\n"),
];

fn saved(save: impl Fn(&str) -> Vec<u8>) -> Workspace {
    let workspace = Workspace::new();
    FILES.iter().for_each(|(name, text)| _ = workspace.write(name, save(text)));
    workspace
}

/// What `grade` and `show` print, up to the first that fails.
fn outcome(workspace: &Workspace) -> Result<String, String> {
    let step = |arguments: &[&str]| match workspace.judge(arguments) {
        finished if finished.code == 0 => Ok(finished.stdout),
        finished => Err(finished.expect_code(2).stderr),
    };
    step(&["grade", "class", "--report", "csv=marks.csv"])?;
    Ok(workspace.read("marks.csv") + &step(&["show", "echo"])?)
}

fn windows_1252(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn line_ends_marks_and_backslashes_change_nothing() {
    let clean = outcome(&saved(|text| text.into())).unwrap();
    assert!(clean.contains("Bo,0,0,0\r\nZoë Ng,10,100,110\r\n") && clean.contains("café"), "{clean}");
    let ways: [fn(&str) -> Vec<u8>; 5] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf_16(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        |text| {
            text.replace("course/tasks", r"course\tasks").replace("\"lists/class.csv\"", r"'lists\class.csv'").into()
        },
        |text| if text.starts_with('#') { windows_1252(text) } else { text.into() },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        assert_eq!(outcome(&saved(way)).as_ref(), Ok(&clean), "way {index}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    type Damage = fn(&str) -> Vec<u8>;
    let curly: Damage = |text| text.replace('"', "”").into();
    let rows: [(&str, Damage, &str); 11] = [
        ("judge.toml", curly, "curly quotes"),
        ("judge.toml", |text| text.replace(' ', "\u{a0}").into(), "no-break or invisible space"),
        ("judge.toml", utf_16, "not in UTF-8"),
        ("judge.toml", |text| text.replace("problems", "Problems").into(), "did you mean `problems`"),
        ("assignment.toml", windows_1252, "not in UTF-8"),
        ("assignment.toml", |text| text.replace('/', "\\").into(), "a backslash starts an escape"),
        ("lists/class.csv", windows_1252, "CSV UTF-8"),
        ("lists/class.csv", |text| text.replace("Zoë", "\"Zoë").into(), "line 2: a quote in this row is never closed"),
        ("course/tasks/echo/statement.md", windows_1252, "not in UTF-8"),
        ("course/tasks/same/tests/sample/01.in", curly, "curly quotes"),
        ("course/tasks/same/tests/sample/01.ans", windows_1252, "not in UTF-8"),
    ];
    for (name, damage, cause) in rows {
        let workspace = saved(|text| text.into());
        let message = outcome(workspace.write(name, damage(&workspace.read(name)))).unwrap_err();
        assert!(message.contains(name) && message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn a_file_is_not_passed_over_for_its_name() {
    for (name, misnamed) in [
        ("judge.toml", "judge.toml.txt"),
        ("assignment.toml", "Assignment.toml"),
        ("course/tasks/same/problem.toml", "problem.toml.txt"),
        ("course/tasks/echo/statement.md", "statement.md.txt"),
        ("course/tasks/echo/tests/sample/01.in", "01.in.txt"),
    ] {
        let workspace = saved(|text| text.into());
        let path = workspace.write(name, "").path(name);
        std::fs::rename(&path, path.with_file_name(misnamed)).unwrap();
        let wanted = format!("{misnamed} must be called exactly {}", path.file_name().unwrap().display());
        assert!(outcome(&workspace).is_err_and(|message| message.contains(&wanted)), "{misnamed}");
    }
}

#[test]
fn a_stored_problem_opens_with_a_word_on_what_looks_wrong() {
    let workspace = Workspace::new();
    workspace.problem("p", "", &[("", "1\n")]).write("p.py", "print(1)");
    workspace.write("judge.toml", windows_1252("languages.c.name = 'Cé'"));
    workspace.write("problems/p/problem.toml", windows_1252("title = 'Écho'"));
    workspace.write("problems/p/checker.py.txt", "").write("problems/p/tests/secret/02.in.txt", "");
    workspace.write("problems/p/check.py", "").write("problems/p/tests/secret/input1.txt", "");
    let notices = serde_json::json!([
        "judge.toml: this file is not in UTF-8; save it again, and choose UTF-8 as the encoding",
        "problems/p/check.py is passed over; a checker is called checker, with the extension of a language that the judge has",
        "problems/p/checker.py.txt is passed over; to use it, call it exactly checker.py",
        "problems/p/problem.toml: this file is not in UTF-8; save it again, and choose UTF-8 as the encoding",
        "problems/p/tests/secret/02.in.txt is passed over; to use it, call it exactly 02.in",
        "problems/p/tests/secret/input1.txt is passed over; a case is NAME.in and NAME.ans, and may have NAME.toml, NAME.files/ and NAME.after/",
    ]);
    assert_eq!(workspace.run(&["p.py"]).expect_code(0).json()["notices"], notices);
}

#[test]
fn a_source_that_notepad_named_is_never_passed_over_in_silence() {
    let workspace = Workspace::new();
    workspace.problem("p", "", &[("", "1\n")]).write("submissions/p/a.py.txt", "print(1)");
    for paths in [&[][..], &["submissions/p/a.py.txt"]] {
        let refusal = workspace.run(paths).expect_code(2).stderr;
        assert!(refusal.contains("a.py.txt must be called exactly a.py"), "{refusal}");
    }
    let notices = workspace.write("submissions/p/b.py", "print(1)").run(&[]).expect_code(0).json()["notices"].take();
    assert_eq!(notices[0], "submissions/p/a.py.txt is passed over; to use it, call it exactly a.py");
}

#[test]
fn an_old_code_page_is_kept_in_an_input_and_named_in_a_source() {
    let workspace = Workspace::new();
    workspace.problem("p", "", &[("", "café\n")]).write("p.py", windows_1252("print('café')"));
    assert!(workspace.judge(&["run", "p.py"]).expect_code(1).stdout.contains("save the file as UTF-8"));
    workspace.write("p.py", "print(open(0, 'rb').read())").write("own.txt", windows_1252("café\r\n"));
    let tried = workspace.run(&["p.py", "--input", "own.txt"]).expect_code(0).json();
    assert_eq!(tried["trials"][0]["output"], "b'caf\\xe9\\n'\n");
}
