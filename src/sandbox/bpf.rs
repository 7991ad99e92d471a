//! Compiles a list of system calls, and of tests on their arguments, to a seccomp filter in classic BPF.
//!
//! The kernel compiles a filter again for each program that installs it, which for a tiny case is much of the cost. So
//! the code is kept short: one instruction for a call, about one for a test, and return instructions that all share.

use std::collections::BTreeMap;
use std::io;
use std::mem::offset_of;

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_K, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_KILL_PROCESS, c_int,
    c_long, c_ulong, seccomp_data, sock_filter, sock_fprog,
};

/// `AUDIT_ARCH_*` from `linux/audit.h`. Each architecture numbers the calls in its own way. All are little-endian.
const ARCHITECTURE: u32 = cfg_select! {
    target_arch = "x86_64" => 0xc000_003e,
    target_arch = "aarch64" => 0xc000_00b7,
    target_arch = "riscv64" => 0xc000_00f3,
};

/// As it installs a filter, the kernel runs it once for each call. A binary search makes that quick, but the code longer.
const LONGEST_LINEAR_SEARCH: usize = 16;

/// A test on the argument with this index.
///
/// It looks at the low half alone, as the kernel does for these arguments. A test of all 64 bits could be stepped around.
#[derive(Clone, Copy, Debug)]
pub enum Test {
    Is(usize, c_int),
    IsNot(usize, c_int),
    /// Every one of these bits is set.
    Has(usize, c_int),
    /// None of these bits is set.
    Lacks(usize, c_int),
}

impl Test {
    fn argument(self) -> usize {
        let (Self::Is(index, _) | Self::IsNot(index, _) | Self::Has(index, _) | Self::Lacks(index, _)) = self;
        index
    }
}

/// Calls, each with the uses of it that match. A use is a list of tests that all hold.
#[derive(Clone, Debug, Default)]
pub struct Uses(BTreeMap<c_long, Vec<Vec<Test>>>);

impl Uses {
    pub fn always(&mut self, calls: &[c_long]) {
        calls.iter().for_each(|call| self.when(*call, []));
    }

    pub fn when(&mut self, call: c_long, tests: impl IntoIterator<Item = Test>) {
        self.0.entry(call).or_default().push(tests.into_iter().collect());
    }

    /// Each action is a `SECCOMP_RET_*` value. A call through another architecture's entry kills the process.
    pub fn compile(&self, matched: u32, otherwise: u32) -> io::Result<Filter> {
        let mut code = Assembler::default();
        let (matched, otherwise) = (code.returns(matched), code.returns(otherwise));
        let mut entries = Vec::new();
        for (call, uses) in &self.0 {
            entries.push((*call as u32, code.any_of(uses, matched, otherwise)?));
        }
        let search = code.search(&entries, otherwise)?;
        let known = code.load(offset_of!(seccomp_data, nr), search)?;
        let foreign = code.returns(SECCOMP_RET_KILL_PROCESS);
        let check = code.jump(BPF_JEQ, ARCHITECTURE, known, foreign)?;
        code.load(offset_of!(seccomp_data, arch), check)?;
        Ok(Filter(code.0.into_iter().rev().collect()))
    }
}

/// BPF jumps only forwards, so this writes a program from its last instruction to its first.
#[derive(Default)]
struct Assembler(Vec<sock_filter>);

/// An instruction, by the number of those that follow it in the program.
type Label = usize;

impl Assembler {
    /// Goes to the label of the call whose number is loaded. `entries` are in order of number.
    fn search(&mut self, entries: &[(u32, Label)], otherwise: Label) -> io::Result<Label> {
        if entries.len() <= LONGEST_LINEAR_SEARCH {
            return entries.iter().try_fold(otherwise, |next, (call, entry)| self.jump(BPF_JEQ, *call, *entry, next));
        }
        let (low, high) = entries.split_at(entries.len() / 2);
        let (if_high, if_low) = (self.search(high, otherwise)?, self.search(low, otherwise)?);
        self.jump(BPF_JGE, high[0].0, if_high, if_low)
    }

    fn any_of(&mut self, uses: &[Vec<Test>], matched: Label, otherwise: Label) -> io::Result<Label> {
        if uses.iter().any(Vec::is_empty) {
            return Ok(matched);
        }
        let load_offset = |argument| offset_of!(seccomp_data, args) + argument * size_of::<u64>();
        // If all the tests are on one argument, it is loaded once.
        let mut arguments = uses.iter().flatten().map(|test| test.argument());
        let shared = arguments.next().filter(|first| arguments.all(|other| other == *first));
        let mut next_use = otherwise;
        for tests in uses.iter().rev() {
            let mut next = matched;
            for test in tests.iter().rev() {
                next = self.test(*test, next, next_use)?;
                if shared.is_none() {
                    next = self.load(load_offset(test.argument()), next)?;
                }
            }
            next_use = next;
        }
        shared.map_or(Ok(next_use), |argument| self.load(load_offset(argument), next_use))
    }

    fn test(&mut self, test: Test, holds: Label, fails: Label) -> io::Result<Label> {
        match test {
            Test::Is(_, value) => self.jump(BPF_JEQ, value as u32, holds, fails),
            Test::IsNot(_, value) => self.jump(BPF_JEQ, value as u32, fails, holds),
            Test::Lacks(_, bits) => self.jump(BPF_JSET, bits as u32, fails, holds),
            Test::Has(_, bits) => {
                let mut set = (0..u32::BITS).map(|place| 1 << place).filter(|bit| bits as u32 & bit != 0);
                set.try_fold(holds, |next, bit| self.jump(BPF_JSET, bit, next, fails))
            }
        }
    }

    fn returns(&mut self, action: u32) -> Label {
        self.push(BPF_RET | BPF_K, action, [0, 0])
    }

    fn load(&mut self, offset: usize, next: Label) -> io::Result<Label> {
        if next + 1 != self.0.len() {
            self.jump(BPF_JEQ, 0, next, next)?;
        }
        Ok(self.push(BPF_LD | BPF_W | BPF_ABS, offset as u32, [0, 0]))
    }

    fn jump(&mut self, comparison: u32, operand: u32, if_so: Label, if_not: Label) -> io::Result<Label> {
        let distance = |target: Label| {
            u8::try_from(self.0.len() - 1 - target).map_err(|_| io::Error::other("a seccomp filter is too long"))
        };
        let distances = [distance(if_so)?, distance(if_not)?];
        Ok(self.push(BPF_JMP | comparison | BPF_K, operand, distances))
    }

    fn push(&mut self, code: u32, k: u32, [jt, jf]: [u8; 2]) -> Label {
        self.0.push(sock_filter { code: code as u16, jt, jf, k });
        self.0.len() - 1
    }
}

#[derive(Clone)]
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// Puts `value` in place of a number that only the tests hold.
    pub fn replace(&mut self, placeholder: c_int, value: c_int) {
        self.0.iter_mut().filter(|step| step.k == placeholder as u32).for_each(|step| step.k = value as u32);
    }

    /// Confines the calling thread, and gives the call's result. It does not allocate, so it is safe before `execve`.
    pub fn install(&self, flags: c_ulong) -> io::Result<c_int> {
        let program = sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        // SAFETY: the call only reads `program` and the instructions that it points at.
        match unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program) } {
            ..0 => Err(io::Error::last_os_error()),
            result => Ok(result as c_int),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const MATCHED: u32 = 1;
    const OTHERWISE: u32 = 2;

    /// Interprets the filter as the kernel does, on a `seccomp_data` whose arguments have all their high bits set.
    fn action(filter: &Filter, architecture: u32, call: c_long, arguments: [c_int; 3]) -> u32 {
        let mut words = vec![call as u32, architecture, 0, 0];
        words.extend(arguments.iter().flat_map(|low| [*low as u32, u32::MAX]));
        let (mut place, mut loaded) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = filter.0[place];
            let branch = |holds| usize::from(if holds { jt } else { jf });
            place += 1;
            match code {
                0x06 => return k,
                0x20 => loaded = words[k as usize / 4],
                0x15 => place += branch(loaded == k),
                0x35 => place += branch(loaded >= k),
                0x45 => place += branch(loaded & k != 0),
                other => panic!("unknown instruction {other:#x}"),
            }
        }
    }

    fn any_test() -> impl Strategy<Value = Test> {
        (0..4_usize, 0..3_usize, -1..4)
            .prop_map(|(kind, index, value)| [Test::Is, Test::IsNot, Test::Has, Test::Lacks][kind](index, value))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_filter_matches_exactly_the_listed_uses(
            listed in vec((0..30 as c_long, vec(any_test(), 0..3)), 0..40),
            arguments in [-1..4, -1..4, -1..4],
        ) {
            let mut uses = Uses::default();
            listed.iter().for_each(|(call, tests)| uses.when(*call, tests.clone()));
            let filter = uses.compile(MATCHED, OTHERWISE).unwrap();
            let holds = |test: &Test| match *test {
                Test::Is(index, value) => arguments[index] == value,
                Test::IsNot(index, value) => arguments[index] != value,
                Test::Has(index, bits) => arguments[index] & bits == bits,
                Test::Lacks(index, bits) => arguments[index] & bits == 0,
            };
            for call in 0..31 {
                let matches = listed.iter().any(|(own, tests)| *own == call && tests.iter().all(holds));
                prop_assert_eq!(action(&filter, ARCHITECTURE, call, arguments), if matches { MATCHED } else { OTHERWISE });
                prop_assert_eq!(action(&filter, ARCHITECTURE + 1, call, arguments), SECCOMP_RET_KILL_PROCESS);
            }
        }
    }

    #[test]
    fn a_jump_that_is_too_long_is_an_error() {
        let mut uses = Uses::default();
        uses.always(&Vec::from_iter(0..300));
        assert!(uses.compile(MATCHED, OTHERWISE).is_err());
    }
}
