// The side and the opening decide the game, and after them any safe stone will do. editorial.md derives the rule.

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap).skip(1);
    let values = lines.next().unwrap();
    let mut heap: Vec<Option<usize>> = values.split(' ').map(|word| Some(word.parse::<usize>().unwrap() % 3)).collect();
    let [zeros, ones, twos] = [0, 1, 2].map(|rest| heap.iter().filter(|stone| **stone == Some(rest)).count());
    let (rarer, commoner) = if ones < twos { (1, 2) } else { (2, 1) };
    let (is_alice, opening) =
        if zeros % 2 == 0 { (ones > 0 && twos > 0, rarer) } else { (ones.abs_diff(twos) > 2, commoner) };
    println!("{}", if is_alice { "Alice" } else { "Bob" });
    let mut sum = 0;
    for turn in 0..heap.len() {
        let place = if (turn % 2 == 0) == is_alice {
            let suits = |rest| if turn == 0 { rest == opening } else { (sum + rest) % 3 != 0 };
            let place = heap.iter().position(|stone| stone.is_some_and(suits)).unwrap();
            println!("{}", place + 1);
            place
        } else {
            lines.next().unwrap().parse::<usize>().unwrap() - 1
        };
        sum += heap[place].take().unwrap();
        if sum % 3 == 0 {
            break;
        }
    }
}
