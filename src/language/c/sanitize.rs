//! Builds C and C++ with AddressSanitizer and our leak check, and says in one line what they found.

use super::gcc::{is_frame, users_place};
use crate::language::adapter::{Bundle, Support};
use crate::language::layout::owned;

const LEAKS: (&str, &str) = ("judge_leaks.c", include_str!("harness/judge_leaks.c"));

/// With or without `--debug`. It has the harness tell the leak check which memory is not the submission's.
pub const DEFINE: &str = "-DJUDGE_FINDS_LEAKS";

/// Unoptimised, so that no bad access is optimised away, and every local variable can be seen when `exit` is called.
pub const C_FLAGS: &[&str] = &["-O0", "-g1", "-fsanitize=address", "-fno-omit-frame-pointer"];

/// The C++ library is too slow unoptimised. Its assertions catch an index past a vector's size but within its capacity.
pub const CPP_FLAGS: &[&str] = &[
    "-O1",
    "-g1",
    "-fsanitize=address",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
    "-D_GLIBCXX_ASSERTIONS",
];

/// AddressSanitizer's name for an error, and ours.
const ERRORS: [(&str, &str); 13] = [
    ("heap-use-after-free", "use after free"),
    ("heap-buffer-overflow", "access outside a block of the heap"),
    ("stack-buffer-", "access outside a local array"),
    ("dynamic-stack-buffer-overflow", "access outside a local array"),
    ("global-buffer-overflow", "access outside a global array"),
    ("stack-use-after-return", "use of a local variable after its function returned"),
    ("stack-use-after-scope", "use of a local variable after its block ended"),
    ("stack-overflow", "stack overflow, from recursion that is too deep or never ends,"),
    ("attempting double-free", "double free"),
    ("attempting free", "free of memory that malloc did not give"),
    ("alloc-dealloc-mismatch", "release that does not match its allocation (free, delete or delete[])"),
    ("SEGV", "invalid memory access, as through a null pointer,"),
    ("FPE", "integer division by zero"),
];

/// Has a build link the leak check.
pub fn add_leak_check(bundle: &mut Bundle) {
    let support = bundle.support.get_or_insert_with(|| Support::for_builds(&[], &["{flags}", "-c"]));
    support.files.push(owned(LEAKS));
    support.arguments.push(LEAKS.0.into());
    bundle.extra_flags.push("{support}/judge_leaks.o".into());
}

/// The first error or leak that stderr reports, with the innermost line of the user's that led to it.
pub fn finding(stderr: &str) -> Option<String> {
    // Only the ends of a long stderr are kept.
    let summary = || stderr.split_once("SUMMARY: AddressSanitizer: ");
    let (what, report) = match stderr.split_once("ERROR: AddressSanitizer: ").or_else(summary) {
        Some((_, report)) if report.starts_with("ABRT") => (super::gcc::exception_before_abort(stderr)?, report),
        Some((_, report)) => {
            let known = ERRORS.iter().find(|(name, _)| report.starts_with(name)).map(|(_, words)| *words);
            (known.or_else(|| report.split([' ', ':', '\n']).next())?.to_owned(), report)
        }
        None => {
            let (_, report) = stderr.split_once("ERROR: LeakCheck: ")?;
            (report.lines().next()?.to_owned(), report)
        }
    };
    let mut stack = report.lines().skip_while(|line| !is_frame(line)).take_while(|line| is_frame(line));
    let in_summary = || users_place(report.lines().next()?)?.split(" in ").next();
    Some(match stack.find_map(users_place).or_else(in_summary) {
        Some(place) => format!("{what} at {place}"),
        None => what.trim_end_matches(',').to_owned(),
    })
}
