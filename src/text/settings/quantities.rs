//! Times and sizes as settings spell them. Both need a unit, since a bare `256` could mean anything.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use serde::de::{self, Deserialize, Deserializer, Visitor};

/// Such as `"1s"`, `"1.5s"` or `"500ms"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(with = "String", extend("pattern" = r"^\s*[0-9.].*[A-Za-z]\s*$"))]
pub struct Time(pub Duration);

/// Such as `"256MiB"` or `"1GB"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(with = "String", extend("pattern" = r"^\s*[0-9.].*[A-Za-z]\s*$"))]
pub struct Size(pub ByteSize);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Quantity {
            wanted: "a time from 1ms to 24h in quotes, such as \"1s\", \"1.5s\" or \"500ms\"",
            parse: |text| {
                let time = humantime::parse_duration(&text.to_lowercase()).ok()?;
                (Duration::from_millis(1)..=Duration::from_hours(24)).contains(&time).then_some(Self(time))
            },
        })
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(Quantity {
            wanted: "a size of up to 1TiB in quotes, such as \"256MiB\" or \"1GiB\"",
            parse: |text| {
                let size: ByteSize = text.parse().ok()?;
                (text.ends_with(char::is_alphabetic) && size <= ByteSize::tib(1)).then_some(Self(size))
            },
        })
    }
}

struct Quantity<T> {
    wanted: &'static str,
    parse: fn(&str) -> Option<T>,
}

impl<T> Visitor<'_> for Quantity<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.wanted)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text.trim()).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
