//! The `submissions` folder: each known solution under the verdict that Kattis will give it.

use serde_json::json;

use super::drivers;
use super::export::Export;
use super::names::Names;
use super::programs::obstacle;
use crate::event::Event;
use crate::export::ExportError;
use crate::verdict::Verdict;
use crate::workspace::Submission;

/// Kattis counts running out of memory as a crash, and has no folder for the other verdicts.
const FOLDERS: [(Verdict, &str); 5] = [
    (Verdict::Accepted, "accepted"),
    (Verdict::WrongAnswer, "wrong_answer"),
    (Verdict::TimeLimit, "time_limit_exceeded"),
    (Verdict::RuntimeError, "run_time_error"),
    (Verdict::MemoryLimit, "run_time_error"),
];

impl Export<'_> {
    pub(super) fn add_solutions(&mut self, solutions: &[Submission]) -> Result<(), ExportError> {
        let (scores, mut names, mut used) = (self.scores(solutions)?, Names::default(), Vec::new());
        for (place, solution) in solutions.iter().enumerate() {
            let source = &solution.source;
            let files = match (obstacle(source), &self.problem.signature) {
                (Some(cause), _) => Err(cause.into()),
                (None, None) => Ok(source.language.kattis().standalone(source)),
                (None, Some(_)) if self.languages.iter().all(|allowed| allowed.code() != source.language.code()) => {
                    Err("the assignment does not allow its language".into())
                }
                (None, Some(signature)) => drivers::solution(source, signature).map_err(String::from),
            };
            let earns = scores.get(place).is_some_and(|score| *score > 0.0);
            match files.and_then(|files| Ok((files, self.folder_for(solution, earns)?))) {
                Ok((files, folder)) => {
                    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
                    self.add_program(&format!("submissions/{folder}"), &stem, &mut names, &source.language, files);
                    used.push(folder);
                }
                Err(cause) => self.package.note(format!("{} is left out: {cause}", source.path.display())),
            }
        }
        if !used.contains(&"accepted") {
            self.package.note("there is no accepted solution, which Kattis requires; add a reference");
        }
        // Our folders name the first failure, and say nothing of the cases after it.
        let failing = FOLDERS[1..4].iter().filter(|(_, folder)| used.contains(folder));
        let rules: Vec<_> =
            failing.map(|(_, folder)| (*folder, json!({"permitted": ["AC", "WA", "TLE", "RTE"]}))).collect();
        if !self.is_legacy() && !rules.is_empty() {
            self.add_yaml("submissions/submissions.yaml", &rules);
        }
        Ok(())
    }

    /// In the legacy format a solution that earns any points is accepted, so only running it tells its folder.
    fn scores(&self, solutions: &[Submission]) -> Result<Vec<f64>, ExportError> {
        let mut scores = Vec::new();
        if self.is_legacy() && self.problem.has_points() {
            self.judge.judge(solutions, &mut |event| {
                if let Event::Judged(result) = event {
                    scores.push(result.score);
                }
            })?;
        }
        Ok(scores)
    }

    fn folder_for(&self, solution: &Submission, earns: bool) -> Result<&'static str, String> {
        let mut folders: Vec<&str> =
            FOLDERS.iter().filter(|(verdict, _)| solution.expected.allows(*verdict)).map(|(_, name)| *name).collect();
        folders.dedup();
        match folders[..] {
            ["accepted"] => Ok("accepted"),
            [first, ..] if first != "accepted" && earns => Ok("partially_accepted"),
            [only] => Ok(only),
            [first, ..] if first != "accepted" && !self.is_legacy() => Ok("rejected"),
            _ => Err(format!("the format has no folder for {}", solution.expected)),
        }
    }
}
