//! The testing libraries that a suite gets without naming them in `judge.toml`, where they are installed.

/// A library of one or more jars.
#[derive(Debug)]
pub struct JarLibrary {
    pub name: &'static str,
    /// Code that uses it has one of these in it.
    signs: &'static [&'static str],
    /// A granted jar with this entry takes its place.
    pub class_file: &'static str,
    pub debian_package: &'static str,
    /// The names of its jars in `/usr/share/java`, without the extension.
    pub debian_jars: &'static [&'static str],
    /// The folders of its artifacts in a Maven repository.
    pub maven_folders: &'static [&'static str],
}

/// In their order on the class path.
pub(super) const LIBRARIES: [&JarLibrary; 4] = [&JUNIT5, &HAMCREST, &JUNIT4, &ASSERTJ];

pub(super) const JUNIT5: JarLibrary = JarLibrary {
    name: "JUnit 5",
    signs: &["org.junit.jupiter."],
    class_file: "org/junit/platform/launcher/Launcher.class",
    debian_package: "junit5",
    debian_jars: &[
        "junit-jupiter-api",
        "junit-jupiter-engine",
        "junit-jupiter-params",
        "junit-platform-commons",
        "junit-platform-engine",
        "junit-platform-launcher",
        "opentest4j",
        "apiguardian-api",
        "univocity-parsers",
    ],
    maven_folders: &[
        "org/junit/jupiter/junit-jupiter-api",
        "org/junit/jupiter/junit-jupiter-engine",
        "org/junit/jupiter/junit-jupiter-params",
        "org/junit/platform/junit-platform-commons",
        "org/junit/platform/junit-platform-engine",
        "org/junit/platform/junit-platform-launcher",
        "org/opentest4j/opentest4j",
        "org/apiguardian/apiguardian-api",
    ],
};

pub(super) const JUNIT4: JarLibrary = JarLibrary {
    name: "JUnit 4",
    signs: &["org.junit.Test", "org.junit.Ass", "org.junit.*", "org.junit.runner", "junit.framework."],
    class_file: "org/junit/Test.class",
    debian_package: "junit4",
    debian_jars: &["junit4", "hamcrest-core"],
    maven_folders: &["junit/junit", "org/hamcrest/hamcrest-core"],
};

const HAMCREST: JarLibrary = JarLibrary {
    name: "Hamcrest",
    signs: &["org.hamcrest."],
    class_file: "org/hamcrest/CoreMatchers.class",
    debian_package: "libhamcrest-java",
    debian_jars: &["hamcrest"],
    maven_folders: &["org/hamcrest/hamcrest"],
};

const ASSERTJ: JarLibrary = JarLibrary {
    name: "AssertJ",
    signs: &["org.assertj."],
    class_file: "org/assertj/core/api/Assertions.class",
    debian_package: "libassertj-core-java",
    debian_jars: &["assertj-core"],
    maven_folders: &["org/assertj/assertj-core"],
};

impl JarLibrary {
    pub(super) fn is_used_by(&self, text: &str) -> bool {
        self.signs.iter().any(|sign| text.contains(sign))
    }
}
