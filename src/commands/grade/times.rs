//! Reads the times in an assignment and its sheets. One that could mean two instants is refused.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;

/// Beside ISO 8601: Moodle's worksheet in English, and what spreadsheets write with only one meaning.
const FORMATS: [&str; 7] = [
    "%A, %d %B %Y, %I:%M %p",
    "%A, %B %d, %Y, %I:%M %p",
    "%A, %d %B %Y, %H:%M",
    "%d %b %Y %H:%M",
    "%Y-%m-%d %H:%M",
    "%Y/%m/%d %H:%M",
    "%Y/%m/%d %H:%M:%S",
];

/// What a date with no time of day stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BareDate {
    Start,
    End,
    Refused,
}

/// `zone` is for a time that names no offset. This machine's own zone is never used.
pub fn parse(text: &str, zone: Option<&TimeZone>, bare: BareDate) -> Result<Timestamp, String> {
    let text = text.trim();
    if let Ok(instant) = text.replace(" UTC", "Z").replace(" +", "+").replace(" -", "-").parse() {
        return Ok(instant);
    }
    let local = match (text.contains(':'), bare) {
        (true, _) => {
            text.parse().ok().or_else(|| FORMATS.iter().find_map(|format| DateTime::strptime(format, text).ok()))
        }
        (false, BareDate::Start) => text.parse().ok().map(|date: Date| date.to_datetime(Time::MIN)),
        (false, BareDate::End) => text.parse().ok().map(|date: Date| date.to_datetime(Time::MAX)),
        (false, BareDate::Refused) => None,
    };
    let local =
        local.ok_or_else(|| format!("`{text}` is not a time that has one meaning; write it as 2030-01-31 23:59"))?;
    let zone = zone.ok_or_else(|| {
        format!("`{text}` has no time zone; add an offset such as +01:00, or give the assignment a `timezone`")
    })?;
    zone.to_timestamp(local).map_err(|cause| format!("`{text}`: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_the_same_instant() {
        let zone = TimeZone::fixed(jiff::tz::offset(1));
        for text in [
            "2030-01-07T22:05:00Z",
            "2030-01-07 22:05:00 UTC",
            "2030-01-07 17:05:00 -0500",
            "2030-01-07 23:05",
            "7 Jan 2030 23:05",
            "Monday, 7 January 2030, 11:05 PM",
            "Monday, January 7, 2030, 11:05 PM",
        ] {
            let instant = parse(text, Some(&zone), BareDate::Refused).map(|instant| instant.to_string());
            assert_eq!(instant.as_deref(), Ok("2030-01-07T22:05:00Z"), "{text}");
        }
        for text in ["01/07/2030 23:05", "2030-01-07", "soon"] {
            assert!(parse(text, Some(&zone), BareDate::Refused).is_err(), "{text}");
        }
        assert!(parse("2030-01-07 23:05", None, BareDate::End).is_err());
    }
}
