pub struct Tally {
    total: i32,
}

impl Tally {
    pub fn new(start: i32) -> Self {
        Self { total: start }
    }

    pub fn add(&mut self, amount: i32) {
        self.total += amount;
    }

    pub fn total(&self) -> i32 {
        self.total
    }
}
