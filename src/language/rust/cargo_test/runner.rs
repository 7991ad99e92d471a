//! The `main` of a test binary: it lists or runs the `#[test]` functions, and reports on descriptor 3.
//!
//! The usual one reports in text on stdout, which the solution could print itself. This one marks each report with a
//! token, which it reads from stdin along with the names of the tests to run. Its arguments are the name of its
//! test target, and `list` or `run`.
#![feature(test, internal_output_capture)]
#![allow(internal_features)]

extern crate test;

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::sync::{Arc, Barrier, Mutex};
use std::time::Instant;
use test::{ShouldPanic, TestDescAndFn};

const MAX_TEXT: usize = 4000;
const MAX_MESSAGE: usize = 400;

/// More than `cargo test` gives, and yet an endless recursion soon ends.
const STACK_SIZE: usize = 64 << 20;

/// Where the latest panic was, as `FILE:LINE:COLUMN`.
static PANIC_PLACE: Mutex<String> = Mutex::new(String::new());

struct Reporter {
    token: String,
    reports: File,
}

/// How a test ended.
#[derive(Default)]
struct Ending {
    status: &'static str,
    message: String,
    details: String,
}

pub fn main(tests: &[&TestDescAndFn]) {
    let mut input = String::new();
    // SAFETY: the judge opens both descriptors for this process, and nothing else has used them.
    let (mut stdin, reports) = unsafe { (File::from_raw_fd(0), File::from_raw_fd(3)) };
    stdin.read_to_string(&mut input).expect("the judge sends text");
    // The solution must not read the token. The next file that is opened takes descriptor 0.
    drop(stdin);
    let _empty_stdin = File::open("/dev/null");

    let mut lines = input.lines();
    let mut reporter = Reporter { token: lines.next().unwrap_or_default().into(), reports };
    let arguments: Vec<String> = std::env::args().collect();
    if arguments[2] == "list" {
        tests.iter().for_each(|test| reporter.list(&arguments[1], test));
    }
    std::panic::set_hook(Box::new(|panic| {
        *PANIC_PLACE.lock().unwrap() = panic.location().map(ToString::to_string).unwrap_or_default();
    }));
    for test in lines.filter_map(|id| tests.iter().find(|test| test.desc.name.as_slice() == id)) {
        reporter.run(test);
    }
}

impl Reporter {
    fn list(&mut self, target: &str, TestDescAndFn { desc, .. }: &TestDescAndFn) {
        let (id, file) = (desc.name.as_slice(), desc.source_file);
        let [id, name, file, place] =
            [id, &format!("{target}::{id}"), file, &format!("{file}:{}", desc.start_line)].map(quote);
        self.send(&format!(r#"{{"listed":{{"id":{id},"name":{name},"file":{file},"definition":{place}}}}}"#));
    }

    fn run(&mut self, test: &TestDescAndFn) {
        let id = quote(test.desc.name.as_slice());
        self.send(&format!(r#"{{"started":{id}}}"#));
        let (start, printed) = (Instant::now(), Arc::default());
        let Ending { status, message, details } = call(test, &printed);
        let seconds = start.elapsed().as_secs_f64();
        let one_line = message.lines().map(str::trim).collect::<Vec<_>>().join("; ");
        let [message, details, stdout] = [(one_line, MAX_MESSAGE), (details, MAX_TEXT), (text_of(&printed), MAX_TEXT)]
            .map(|(text, most)| quote(&shorten(&text, most)));
        let texts = format!(r#""message":{message},"details":{details},"stdout":{stdout}"#);
        self.send(&format!(r#"{{"ended":{{"id":{id},"status":"{status}",{texts},"seconds":{seconds}}}}}"#));
    }

    fn send(&mut self, json: &str) {
        self.reports.write_all(format!("{} {json}\n", self.token).as_bytes()).expect("the judge reads the reports");
    }
}

/// Calls a test in a thread of its own, and rules on it as `cargo test` does.
fn call(TestDescAndFn { desc, testfn }: &TestDescAndFn, printed: &Arc<Mutex<Vec<u8>>>) -> Ending {
    let ending = |status, message: &str| Ending { status, message: message.into(), details: String::new() };
    let (&test::StaticTestFn(function), false) = (testfn, desc.ignore) else {
        return ending("skipped", "the test is ignored");
    };
    // A test may count allocations, so it starts only once this thread has nothing left to free.
    let ready = Barrier::new(2);
    let result = std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name(desc.name.to_string()).stack_size(STACK_SIZE);
        let thread = builder.spawn_scoped(scope, || {
            std::io::set_output_capture(Some(printed.clone()));
            ready.wait();
            function()
        });
        let thread = thread.expect("a test's thread starts");
        ready.wait();
        thread.join()
    });
    let payload = match (result, desc.should_panic) {
        (Ok(Ok(())), ShouldPanic::No) => return ending("passed", ""),
        (Ok(Ok(())), _) => return ending("failed", "the test did not panic, as it should have"),
        (Ok(Err(cause)), _) => {
            let printed = text_of(printed);
            return ending("failed", printed.rfind("Error: ").map_or(&cause, |start| &printed[start..]));
        }
        (Err(payload), _) => payload,
    };
    let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    let (said, place) = (text.unwrap_or("a value that is no text"), PANIC_PLACE.lock().unwrap());
    let (status, message) = match desc.should_panic {
        ShouldPanic::No if place.starts_with("tests/") => ("failed", said.to_owned()),
        ShouldPanic::No => ("raised", format!("panicked: {said}")),
        ShouldPanic::YesWithMessage(part) if !text.is_some_and(|text| text.contains(part)) => {
            ("failed", format!("expected a panic with {part:?}, got one with {said:?}"))
        }
        ShouldPanic::Yes | ShouldPanic::YesWithMessage(_) => return ending("passed", ""),
    };
    Ending { status, message, details: format!("panicked at {place}:\n{said}\n") }
}

fn text_of(printed: &Mutex<Vec<u8>>) -> String {
    String::from_utf8_lossy(&printed.lock().unwrap_or_else(|poisoned| poisoned.into_inner())).into_owned()
}

fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\0'..' ' | '"' | '\\' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
