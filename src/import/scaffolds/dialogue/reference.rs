use std::io::Write;

fn main() {
    loop {
        print!("Number: ");
        std::io::stdout().flush().unwrap();
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        if let Ok(number @ 1..=12) = line.trim().parse::<i32>() {
            return println!("{}", number * number);
        }
        // Every whole line on stdout would be an answer that submissions must give.
        eprintln!("That is not from 1 to 12.");
    }
}
