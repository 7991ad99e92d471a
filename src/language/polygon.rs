//! Polygon's source types, such as `cpp.g++17`, and the language of each as a [`Listing`](super::Listing) names it.

/// How the source types start, and the language of each. The first that fits counts.
const LANGUAGES: [(&str, &str); 12] = [
    ("cpp", "cpp"),
    ("c.", "c"),
    ("javascript", "javascript"),
    ("java", "java"),
    ("kotlin", "kotlin"),
    ("python.2", "python2"),
    ("python.pypy2", "python2"),
    ("python.pypy3", PYPY),
    ("python.pypy", "python2"),
    ("python", PYTHON),
    ("rust", "rust"),
    ("go", "go"),
];

const PYPY: &str = "pypy";

const PYTHON: &str = "python3";

/// `None` leaves it to the file's extension.
pub fn language_of(source_type: &str) -> Option<&'static str> {
    LANGUAGES.iter().find(|(start, _)| source_type.starts_with(start)).map(|(_, language)| *language)
}

/// The language without regard to its speed: PyPy runs Python's programs, and shares its graders.
pub fn plain(language: &str) -> &str {
    if language == PYPY { PYTHON } else { language }
}

/// The languages that a resource is for, from masks such as `cpp.*;java11`.
pub fn served_by(masks: &str) -> impl Iterator<Item = &'static str> {
    let alike = |one, other| language_of(one).map(plain) == language_of(other).map(plain);
    let fits = move |start: &'static str, mask| match str::strip_suffix(mask, '*') {
        Some(stem) => start.starts_with(stem) && start != "javascript" || alike(stem, start),
        None => alike(mask, start),
    };
    let served =
        LANGUAGES.iter().filter(move |(start, _)| masks.split([';', ',']).any(|mask| fits(start, mask.trim())));
    served.map(|(_, language)| *language).filter(|language| plain(language) == *language)
}

/// Whether its programs may include the package's headers, such as `testlib.h`.
pub fn includes_headers(language: &str) -> bool {
    matches!(language, "c" | "cpp")
}

/// The name under which a grader with this file name imports the solution, if it imports it.
pub fn imported_as(language: &str, grader: &str) -> Option<&'static str> {
    (language.starts_with("python") && grader == "main.py").then_some("solution.py")
}
