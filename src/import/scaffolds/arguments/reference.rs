use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [from, to] = &arguments[..] else {
        eprintln!("usage: program FROM TO");
        return ExitCode::from(1);
    };
    let Ok(text) = std::fs::read_to_string(from) else {
        eprintln!("cannot read {from}");
        return ExitCode::from(2);
    };
    std::fs::write(to, text.to_uppercase()).unwrap();
    println!("{}", text.lines().count());
    ExitCode::SUCCESS
}
