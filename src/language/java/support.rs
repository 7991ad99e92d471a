//! The launcher and the harness, which are compiled once for all builds.

use crate::language::adapter::Support;
use crate::language::layout::owned;

const SUPPORT: [(&str, &str); 11] = [
    ("Launcher.java", include_str!("judge/Launcher.java")),
    ("Harness.java", include_str!("judge/Harness.java")),
    ("Json.java", include_str!("judge/Json.java")),
    ("Decoder.java", include_str!("judge/Decoder.java")),
    ("Encoder.java", include_str!("judge/Encoder.java")),
    ("Nodes.java", include_str!("judge/Nodes.java")),
    ("Shapes.java", include_str!("judge/Shapes.java")),
    ("Staging.java", include_str!("judge/Staging.java")),
    ("ListNode.java", include_str!("judge/ListNode.java")),
    ("TreeNode.java", include_str!("judge/TreeNode.java")),
    ("Pair.java", include_str!("judge/Pair.java")),
];

pub fn support() -> Support {
    support_of(&SUPPORT, &[])
}

pub(super) fn support_of(files: &[(&str, &str)], more_options: &[&str]) -> Support {
    let options = ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xmx768m"];
    let options = options
        .into_iter()
        .chain(["-proc:none", "-XDstringConcat=inline", "-d", "."])
        .chain(more_options.iter().copied());
    Support {
        files: files.iter().copied().map(owned).collect(),
        arguments: options.chain(files.iter().map(|(name, _)| *name)).map(Into::into).collect(),
        compiler: None,
        needed_to_run: true,
    }
}
