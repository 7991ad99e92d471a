//! A Kattis package's time limit, if it states one, and the margins by which its solutions bound it.

use std::path::Path;
use std::time::Duration;

use crate::event::Remark;
use crate::problem::{ProblemError, Timing};
use crate::settings::SettingsFile;

/// In seconds for a time, and as a factor for a margin.
const MOST: f64 = 3600.0;

/// The keys under `limits` in problem.yaml that are about time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys {
    pub time_limit: Option<f64>,
    pub time_resolution: Option<f64>,
    pub time_multipliers: Option<Multipliers>,
    pub time_multiplier: Option<f64>,
    pub time_safety_margin: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Multipliers {
    pub ac_to_time_limit: Option<f64>,
    pub time_limit_to_tle: Option<f64>,
}

/// Gives the problem's time limit, which is only a stand-in if the timing is open.
pub(super) fn load(
    folder: &Path,
    legacy: bool,
    keys: Keys,
    remarks: &mut Vec<Remark>,
) -> Result<(Duration, Timing), ProblemError> {
    let checked = |key: &str, value: Option<f64>, least: f64| match value {
        Some(value) if !(least..=MOST).contains(&value) => {
            let message = format!("`{key}` is {value}; give a number from {least} to {MOST}");
            Err(ProblemError::in_file(folder.join("problem.yaml"), message))
        }
        _ => Ok(value),
    };
    let multipliers = keys.time_multipliers.unwrap_or_default();
    let multiplier = checked("ac_to_time_limit", multipliers.ac_to_time_limit, 1.0)?;
    let multiplier = multiplier.or(checked("time_multiplier", keys.time_multiplier, 1.0)?);
    let margin = checked("time_limit_to_tle", multipliers.time_limit_to_tle, 1.0)?;
    let margin = margin.or(checked("time_safety_margin", keys.time_safety_margin, 1.0)?);
    let resolution = checked("time_resolution", keys.time_resolution, 0.001)?.unwrap_or(1.0);
    let own = checked("time_limit", keys.time_limit, 0.001)?;
    if let Some(limit) = own.filter(|limit| !legacy && (limit / resolution - (limit / resolution).round()).abs() > 1e-6)
    {
        remarks.push(Remark::warning(format!(
            "`time_limit` is {limit}, which is not a multiple of `time_resolution`, {resolution}; change one of them"
        )));
    }
    let stated = if own.is_some() { own } else { contest_limit(folder)? };
    let timing = Timing {
        open: stated.is_none(),
        multiplier: multiplier.unwrap_or(if legacy { 5.0 } else { 2.0 }),
        margin: margin.unwrap_or(if legacy { 2.0 } else { 1.5 }),
        resolution: Duration::from_secs_f64(resolution),
        // The format sets no rule for a limit that comes from outside it.
        strict: !legacy && stated == own,
    };
    Ok((Duration::from_secs_f64(stated.unwrap_or(resolution)), timing))
}

/// The limit that contest systems keep beside problem.yaml.
fn contest_limit(folder: &Path) -> Result<Option<f64>, ProblemError> {
    type Finder = fn(&str) -> Option<&str>;
    let in_ini: Finder =
        |text| text.lines().find_map(|line| line.trim().strip_prefix("timelimit")?.trim_start().strip_prefix('='));
    let whole: Finder = |text| Some(text).filter(|text| !text.trim().is_empty());
    for (name, find) in [(".timelimit", whole), ("domjudge-problem.ini", in_ini)] {
        let path = folder.join(name);
        if !path.is_file() {
            continue;
        }
        let file = SettingsFile::read(&path)?;
        let Some(value) = find(file.text()) else { continue };
        let seconds = value.trim().trim_matches(['\'', '"']).parse().ok().filter(|time| (0.001..=MOST).contains(time));
        let advice = || format!("the time limit should be a number of seconds up to {MOST}, such as 2.5");
        return seconds.map(Some).ok_or_else(|| ProblemError::in_file(path, advice()));
    }
    Ok(None)
}
