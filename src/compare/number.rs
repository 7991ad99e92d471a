//! Decides whether two numbers are close enough.

/// A longer token is text. Every digit of any double fits, with room to spare.
pub const LONGEST_NUMBER: usize = 2048;

/// The error allowed: absolute, or relative to the answer. Either one is enough.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
    /// Numbers that share this many decimal places are within the absolute error.
    places: usize,
    /// Numbers that share this many digits after the first are within the relative error.
    digits: usize,
    /// An integer may be a count or a residue, for which a relative error would let its neighbours pass.
    guards_integers: bool,
}

impl Tolerance {
    pub fn new(error: f64) -> Self {
        Self { guards_integers: true, ..Self::for_all_numbers(error, error) }
    }

    /// It treats an integer like any other number.
    pub fn for_all_numbers(absolute: f64, relative: f64) -> Self {
        let [places, digits] = [absolute, relative].map(|error| {
            (0..=22).find(|places| 1.0 / 10f64.powi(*places) <= error).map_or(usize::MAX, |places| places as usize)
        });
        Self { absolute, relative, places, digits, guards_integers: false }
    }

    /// The furthest that an output may lie from `expected`.
    pub fn margin(self, expected: f64) -> f64 {
        let allowed = self.absolute.max(self.relative * expected.abs());
        // Decimals that are exactly the tolerance apart can be a little further apart once they are doubles.
        let rounding = 2.0 * f64::EPSILON * expected.abs() + 4.0 * f64::EPSILON * allowed;
        allowed + rounding.min(allowed)
    }

    pub fn allows(self, expected: f64, actual: f64) -> bool {
        (expected - actual).abs() <= self.margin(expected)
    }

    /// Whether both tokens are numbers, and close enough.
    #[inline]
    pub fn accepts(self, answer: &[u8], output: &[u8]) -> bool {
        let (Some(expected), Some(actual)) = (parse(answer), parse(output)) else { return false };
        if !self.allows(expected, actual) {
            return false;
        }
        match self.guards_integers && unsigned(answer).iter().all(u8::is_ascii_digit) {
            false => true,
            true if expected.abs() < 1e9 => (expected - actual).abs() < 0.5,
            true => expected.signum() == actual.signum() && nearest_integer(output) == nearest_integer(answer),
        }
    }

    /// A short cut for plain decimals that part only after enough digits, which needs no parsing.
    ///
    /// `behind` ends with what the two tokens share, and the others start with the rest of each. If that proves them
    /// close, returns the lengths of the two rests.
    #[inline]
    pub fn accepts_by_prefix(self, behind: &[u8], answer: &[u8], output: &[u8]) -> Option<(usize, usize)> {
        let places = last_digits(behind)?;
        let behind = behind[..behind.len() - places].strip_suffix(b".")?;
        let (behind, whole) = behind.split_at(behind.len() - last_digits(behind)?);
        let is_relatively_close = *whole.first()? != b'0' && places + whole.len() > self.digits;
        let starts_token = behind.strip_suffix(b"-").unwrap_or(behind).last().is_none_or(|byte| is_space(*byte));
        if !starts_token || places < self.places && !is_relatively_close {
            return None;
        }
        let rest = |text: &[u8]| {
            let length = non_digits(*text.first_chunk()?).trailing_zeros() as usize / 8;
            is_space(*text.get(length)?).then_some(length)
        };
        Some((rest(answer)?, rest(output)?))
    }

    /// Why two tokens were not accepted, if both are numbers.
    pub fn explain(self, answer: &[u8], output: &[u8]) -> Option<String> {
        let (expected, actual) = (parse(answer)?, parse(output)?);
        Some(match self.allows(expected, actual) {
            true => "the answer is an integer, so the output must round to it".into(),
            false => self.excess(expected, actual),
        })
    }

    pub fn excess(self, expected: f64, actual: f64) -> String {
        let (allowed, scale) = match self.relative * expected.abs() > self.absolute {
            true => (self.relative, expected.abs()),
            false => (self.absolute, 1.0),
        };
        format!("an error of {:.2e}, where {allowed:e} is allowed", (expected - actual).abs() / scale)
    }
}

/// How many digits end `text`, up to sixteen.
#[inline]
fn last_digits(text: &[u8]) -> Option<usize> {
    Some(non_digits(*text.last_chunk()?).leading_zeros() as usize / 8)
}

/// The top bit of each byte that is not a digit. A loop would mispredict its end on most numbers.
#[inline]
fn non_digits(bytes: [u8; 16]) -> u128 {
    const EACH: u128 = u128::MAX / 0xff;
    let values = u128::from_le_bytes(bytes) ^ (EACH * 0x30);
    (((values & (EACH * 0x7f)) + EACH * (0x80 - 10)) | values) & (EACH * 0x80)
}

/// A finite decimal number, with an optional sign and exponent.
#[inline]
fn parse(token: &[u8]) -> Option<f64> {
    let number: f64 = fast_float2::parse(token).ok()?;
    let mut mantissa = token.iter().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    // What is too small for a double is still not zero.
    let vanished = number == 0.0 && mantissa.any(|digit| (b'1'..=b'9').contains(digit));
    let number = if vanished { f64::from_bits(1).copysign(number) } else { number };
    (number.is_finite() && token.len() <= LONGEST_NUMBER).then_some(number)
}

fn unsigned(number: &[u8]) -> &[u8] {
    match number {
        [b'+' | b'-', rest @ ..] => rest,
        _ => number,
    }
}

/// The digits of the integer nearest to a finite number's magnitude, worked out in decimal because doubles skip
/// integers above 2^53. There is none for a tie, or below 0.1.
fn nearest_integer(number: &[u8]) -> Option<Vec<u8>> {
    let number = str::from_utf8(unsigned(number)).ok()?;
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits: Vec<u8> = whole.bytes().chain(fraction.bytes()).skip_while(|digit| *digit == b'0').collect();
    let point = digits.len() as isize - fraction.len() as isize + isize::from(exponent.parse::<i16>().ok()?);
    let point = usize::try_from(point).ok()?;
    digits.resize(digits.len().max(point + 1), b'0');
    let fraction = digits.split_off(point);
    if fraction[0] == b'5' && fraction[1..].iter().all(|digit| *digit == b'0') {
        return None;
    }
    if fraction[0] >= b'5' {
        let kept = digits.iter().rposition(|digit| *digit != b'9');
        digits[kept.map_or(0, |index| index + 1)..].fill(b'0');
        match kept {
            Some(index) => digits[index] += 1,
            None => digits.insert(0, b'1'),
        }
    }
    Some(digits)
}

/// Space, tab, LF, VT, FF and CR. The standard library's `is_ascii_whitespace` leaves out VT.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
