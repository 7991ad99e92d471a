fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let (mut low, mut high) = (1, lines.next().unwrap().parse::<i32>().unwrap());
    loop {
        let guess = (low + high) / 2;
        // Rust flushes stdout at the end of each line.
        println!("{guess}");
        match lines.next().as_deref() {
            Some("higher") => low = guess + 1,
            Some("lower") => high = guess - 1,
            _ => return,
        }
    }
}
