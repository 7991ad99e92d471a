//! Makes `#include <bits/stdc++.h>` cheap: precompiled where that means the same, and without the parts not named.

use crate::language::adapter::{Aid, Bundle, Shortcut, Support};
use crate::language::c::gcc;
use crate::language::layout::owned;
use crate::language::syntax::Syntax;

pub const MAIN_FILE: &str = "judge_main.cpp";

pub const WHOLE_LIBRARY: &str = "#include <bits/stdc++.h>\n";

const PRECOMPILED: &str = "judge_library.hpp";
const WRAPPER: &str = "judge-include/bits/stdc++.h";
const CHOICE: &str = "judge_parts.hpp";

/// Headers that few solutions use, and whose templates gcc instantiates in every build, even from a precompiled header.
struct Part {
    /// Their include guards, after `_GLIBCXX_`. Defining one leaves its header out.
    guards: &'static str,
    /// Every name that they declare or bring along holds one of these, in lower case.
    names: &'static str,
}

const RARE_PARTS: [Part; 5] = [
    Part { guards: "FILESYSTEM", names: "filesystem" },
    Part { guards: "REGEX", names: "regex smatch cmatch sub_match match_results" },
    Part { guards: "MEMORY_RESOURCE", names: "pmr memory_resource" },
    Part { guards: "SYNCSTREAM", names: "syncbuf syncstream" },
    Part {
        guards: "THREAD FUTURE CONDITION_VARIABLE STOP_TOKEN LATCH SEMAPHORE BARRIER SHARED_MUTEX",
        names: "thread future promise async launch packaged_task condition_variable cv_status stop_ nostopstate latch \
                semaphore sem_ barrier shared_mutex shared_timed shared_lock timeofday timeval timezone itimer timeradd \
                timersub timercmp timerclear timerisset adjtime utimes",
    },
];

/// Has `<bits/stdc++.h>` bring `assert`, as it did before gcc 16.
pub fn with_assert(mut bundle: Bundle) -> Bundle {
    bundle.files.push(owned((WRAPPER, "#include <cassert>\n#include_next <bits/stdc++.h>\n")));
    bundle.extra_flags.push("-isystemjudge-include".into());
    bundle
}

pub fn shortcut(bundle: &Bundle) -> Shortcut {
    let mut shortcut = gcc::shortcut();
    let is_ours = |name: &str| name.starts_with("judge_") && name != MAIN_FILE || name == WRAPPER;
    let texts = || bundle.files.iter().filter(|(name, _)| !is_ours(name)).map(|(_, text)| text);
    if !texts().any(|text| text.contains("bits/stdc++.h")) {
        return shortcut;
    }
    let code = texts().map(|text| text.replace("\\\n", "").to_ascii_lowercase()).collect::<String>();
    // Pasted tokens can spell any name.
    let is_named = |part: &Part| part.names.split(' ').chain(["##"]).any(|name| code.contains(name));
    shortcut.files.push((CHOICE.into(), guards(is_named)));
    let text_of = |source: &String| bundle.files.iter().find(|(name, _)| name == source).map(|(_, text)| text);
    if bundle.sources.iter().all(|source| text_of(source).is_some_and(|text| starts_with_whole_library(text))) {
        let header = guards(|_| false) + WHOLE_LIBRARY;
        let support = Support::for_builds(&[(PRECOMPILED, &header)], &["{flags}", "-c", PRECOMPILED]);
        // gcc takes the precompiled form from the first folder or, under other flags, the text from the second.
        let flags = ["-I{aid}", "-Ijudge_text", "-include", PRECOMPILED].map(Into::into).into();
        shortcut.aid = Some(Aid { support, flags });
        shortcut.files.push((format!("judge_text/{PRECOMPILED}"), header));
    }
    shortcut.flags.extend(["-include", CHOICE].map(Into::into));
    Shortcut { may_be_to_blame: |said| gcc::failed_to_link(said) || failed_in_header(said), ..shortcut }
}

fn guards(is_wanted: impl Fn(&Part) -> bool) -> String {
    let lines = |part: &Part| {
        let is_wanted = is_wanted(part);
        let line = move |guard| match is_wanted {
            true => format!("#undef _GLIBCXX_{guard}\n"),
            false => format!("#define _GLIBCXX_{guard} 1\n"),
        };
        part.guards.split(' ').map(line)
    };
    RARE_PARTS.iter().flat_map(lines).collect()
}

/// A header that we have not read may need a part that was left out.
fn failed_in_header(diagnostics: &str) -> bool {
    let mut includers = diagnostics.lines().filter_map(|line| line.strip_prefix("In file included from "));
    includers.any(|includer| !includer.starts_with(MAIN_FILE))
}

/// Only then is the precompiled header the same as the text: a macro or a pragma ahead of it could change its meaning.
fn starts_with_whole_library(text: &str) -> bool {
    let Some(start) = text.find("bits/stdc++.h") else { return false };
    let head = text[start..].find('\n').map_or(text, |end| &text[..=start + end]);
    let syntax = Syntax::parse(tree_sitter_cpp::LANGUAGE, head);
    let first = syntax.nodes().skip(1).find(|node| node.kind() != "comment");
    let path = first.and_then(|include| syntax.field(include, "path"));
    matches!(path, Some("<bits/stdc++.h>" | "\"bits/stdc++.h\""))
}
