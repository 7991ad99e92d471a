struct Tally {
    total: i32,
}

impl Tally {
    fn new(start: i32) -> Self {
        Self { total: start }
    }

    fn add(&mut self, amount: i32) {
        self.total += amount;
    }

    fn total(&self) -> i32 {
        self.total
    }
}
