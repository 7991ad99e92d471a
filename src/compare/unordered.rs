//! Compares lines or tokens as multisets, in bounded memory.
//!
//! The verdict rests on the sum of the items' hashes, under a random key that no program can know. A table of the
//! items not yet paired serves only to name one.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hasher, RandomState};
use std::io;

use super::difference::{Difference, Passage, QUOTED, continues, quote};
use super::letter_case::fold_text;
use super::near_miss::{self, Overlook};
use super::number::is_space;
use super::stream::{Stream, Unit, shared_prefix};

/// Long items are hashed in blocks of this size, so that the sizes of the reads do not matter.
const BLOCK: usize = 4096;

pub fn items(
    unit: Unit,
    ignore_case: bool,
    expected: &mut Stream,
    actual: &mut Stream,
) -> io::Result<Option<Difference>> {
    let starts: (Passage, Passage) = (expected.passage()?, actual.passage()?);
    skip_shared_items(unit, expected, actual)?;
    let mut items = Items { unit, ignore_case, key: RandomState::new(), start: Vec::new(), block: Vec::new() };
    let mut ledger = Ledger::default();
    // Taking turns keeps the table small when the two orders are much alike.
    let mut more = true;
    while more {
        more = false;
        if let Some(hash) = items.next(expected)? {
            ledger.enter(hash, &items.start, 1);
            more = true;
        }
        if let Some(hash) = items.next(actual)? {
            ledger.enter(hash, &items.start, -1);
            more = true;
        }
    }
    let differ = ledger.sum != 0 || ledger.owed != 0;
    Ok(differ.then(|| {
        Difference { summary: ledger.summary(unit), expected: starts.0, actual: starts.1, located: false }
            .because(ledger.near_miss(ignore_case))
    }))
}

fn skip_shared_items(unit: Unit, expected: &mut Stream, actual: &mut Stream) -> io::Result<()> {
    loop {
        let (ours, theirs) = (expected.fill(BLOCK)?, actual.fill(BLOCK)?);
        let shared = &ours[..shared_prefix(ours, theirs)];
        let Some(last) = shared.iter().rposition(|byte| unit.ends_at(*byte)) else { return Ok(()) };
        expected.advance(last + 1);
        actual.advance(last + 1);
    }
}

/// Reads items, with one space between the tokens of a line. Blank lines are not items.
struct Items {
    unit: Unit,
    ignore_case: bool,
    key: RandomState,
    /// The first block of the latest item.
    start: Vec<u8>,
    block: Vec<u8>,
}

impl Items {
    /// The hash of the next item.
    fn next(&mut self, side: &mut Stream) -> io::Result<Option<u64>> {
        if side.skip(is_space)?.is_none() {
            return Ok(None);
        }
        let mut hasher = self.key.build_hasher();
        let mut write =
            |block: &[u8]| if self.ignore_case { hasher.write(&fold_text(block)) } else { hasher.write(block) };
        let mut more = read_block(self.unit, side, &mut self.start)?;
        write(&self.start);
        while more {
            more = read_block(self.unit, side, &mut self.block)?;
            write(&self.block);
        }
        Ok(Some(hasher.finish()))
    }
}

/// Reads the next part of an item into `block`, and says whether there may be more.
fn read_block(unit: Unit, side: &mut Stream, block: &mut Vec<u8>) -> io::Result<bool> {
    block.clear();
    while block.len() < BLOCK {
        let ahead = side.fill(1)?;
        let length = ahead.iter().take(BLOCK - block.len()).take_while(|byte| !is_space(**byte)).count();
        block.extend_from_slice(&ahead[..length]);
        side.advance(length);
        if length == 0 {
            match side.skip(|byte| is_space(byte) && !unit.ends_at(byte))? {
                Some(byte) if !unit.ends_at(byte) => block.push(b' '),
                _ => return Ok(false),
            }
        }
    }
    // A letter can be folded only if it is whole.
    for _ in 1..char::MAX_LEN_UTF8 {
        let Some(byte) = side.peek()?.filter(|byte| continues(*byte)) else { break };
        block.push(byte);
        side.advance(1);
    }
    Ok(true)
}

/// The answer's items, less the output's.
#[derive(Default)]
struct Ledger {
    sum: i128,
    owed: i64,
    entered: u64,
    /// Each time the table fills, it gives up half of all hashes for good, so what it still holds is exact.
    halvings: u32,
    unpaired: HashMap<u64, Unpaired>,
}

struct Unpaired {
    owed: i64,
    entered: u64,
    start: Box<[u8]>,
}

impl Ledger {
    const CAPACITY: usize = 100_000;
    /// The bytes kept of an item, which are enough to quote it.
    const KEPT: usize = 4 * (QUOTED + 1);

    fn enter(&mut self, hash: u64, start: &[u8], owed: i64) {
        self.sum += i128::from(hash) * i128::from(owed);
        self.owed += owed;
        self.entered += 1;
        if hash.leading_zeros() < self.halvings {
            return;
        }
        match self.unpaired.entry(hash) {
            Entry::Occupied(entry) if entry.get().owed == -owed => drop(entry.remove()),
            Entry::Occupied(mut entry) => entry.get_mut().owed += owed,
            Entry::Vacant(entry) => {
                let start = start[..start.len().min(Self::KEPT)].into();
                entry.insert(Unpaired { owed, entered: self.entered, start });
            }
        }
        if self.unpaired.len() > Self::CAPACITY {
            self.halvings += 1;
            self.unpaired.retain(|hash, _| hash.leading_zeros() >= self.halvings);
        }
    }

    /// Tries to pair off the unpaired items, if the table has all of them whole. The order is that within a line.
    fn near_miss(&self, ignore_case: bool) -> Option<&'static str> {
        let items = || self.unpaired.values();
        let is_whole = self.halvings == 0 && items().all(|item| item.start.len() < Self::KEPT);
        if self.owed != 0 || !is_whole || items().map(|item| item.start.len()).sum::<usize>() > near_miss::LONGEST {
            return None;
        }
        near_miss::describe(|Overlook { order, case }| {
            let mut owed: HashMap<Vec<u8>, i64> = HashMap::new();
            for item in items() {
                let text = if case || ignore_case { fold_text(&item.start) } else { item.start.to_vec() };
                let mut tokens: Vec<&[u8]> = text.split(|byte| *byte == b' ').collect();
                if order {
                    tokens.sort_unstable();
                }
                *owed.entry(tokens.join(&b' ')).or_default() += item.owed;
            }
            owed.values().all(|owed| *owed == 0)
        })
    }

    fn summary(&self, unit: Unit) -> String {
        let unit = unit.name();
        let first = |sign: i64| {
            let item = self.unpaired.values().filter(|item| item.owed.signum() == sign).min_by_key(|item| item.entered);
            item.map(|item| quote(&item.start))
        };
        let named = match (first(1), first(-1)) {
            (Some(missing), Some(extra)) => format!("a {unit} {missing} is missing, and a {unit} {extra} is extra"),
            (Some(missing), None) => format!("a {unit} {missing} is missing"),
            (None, Some(extra)) => format!("a {unit} {extra} is extra"),
            (None, None) => format!("the {unit}s are not those of the answer"),
        };
        let count = format!("{} {unit}{}", self.owed.abs(), if self.owed.abs() == 1 { "" } else { "s" });
        match self.owed.cmp(&0) {
            Ordering::Greater => format!("in any order: {named} ({count} too few)"),
            Ordering::Less => format!("in any order: {named} ({count} too many)"),
            Ordering::Equal => format!("in any order: {named}"),
        }
    }
}
