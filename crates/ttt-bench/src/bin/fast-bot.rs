//! A bot that takes no time to think: it plays the first empty square.

use std::io;

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let taken =
            line?.bytes().filter(|&cell| cell != b'/').take_while(|&cell| cell != b'.').count();
        println!("{}", taken + 1);
    }
    Ok(())
}
