//! A console game that takes the first empty square: `console-game [MILLISECONDS LOG]`. With those
//! arguments, it sleeps before each move and adds a byte to the log. `console-game two` is a game
//! for two people.

use std::{
    env,
    fs::File,
    io::{self, Write},
    thread,
    time::Duration,
};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn is_over(cells: &[u8]) -> bool {
    let mut lines = LINES.iter().map(|line| line.map(|at| cells[at]));
    !cells.contains(&b'.') || lines.any(|line| line == *b"XXX" || line == *b"OOO")
}

fn main() -> io::Result<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    let mut cells = [b'.'; 9];
    let mut mark = b'X';
    for line in io::stdin().lines() {
        let typed =
            line?.parse::<usize>().ok().and_then(|number| cells.get_mut(number.checked_sub(1)?));
        let Some(cell @ b'.') = typed else { continue };
        *cell = mark;
        if args == ["two"] {
            mark = if mark == b'X' { b'O' } else { b'X' };
        } else if let Some(at) = cells.iter().position(|&cell| cell == b'.')
            && !is_over(&cells)
        {
            if let [pause, log] = &args[..] {
                thread::sleep(Duration::from_millis(pause.parse().map_err(io::Error::other)?));
                File::options().append(true).open(log)?.write_all(b".")?;
            }
            cells[at] = b'O';
        }
        io::stdout().write_all(&[&cells[..3], &cells[3..6], &cells[6..], b""].join(&b'\n'))?;
        if is_over(&cells) {
            break;
        }
    }
    Ok(())
}
