//! A bot that plays the first empty square at once. If it is given a number as an argument, it
//! counts up to that number before each move, to use some processor time.

use std::{env, hint::black_box, io};

fn main() -> io::Result<()> {
    let work: u64 = env::args().nth(1).and_then(|work| work.parse().ok()).unwrap_or(0);
    for line in io::stdin().lines() {
        let taken =
            line?.bytes().filter(|&cell| cell != b'/').take_while(|&cell| cell != b'.').count();
        (0..work).for_each(|count| _ = black_box(count));
        println!("{}", taken + 1);
    }
    Ok(())
}
