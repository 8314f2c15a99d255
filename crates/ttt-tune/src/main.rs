//! Fits an engine's weights to self-play. With no argument it prints those for five in a row as
//! source code, and with the name of a file it writes those for Ultimate there.

mod adam;
mod evaluation;
mod opening;
mod ordering;
mod self_play;
mod table;
mod tune;
mod ultimate;

fn main() -> std::io::Result<()> {
    if let Some(path) = std::env::args_os().nth(1) {
        return ultimate::tune(path.as_ref());
    }
    print!("{}", table::source(&tune::tune(&tune::GENERATIONS)));
    Ok(())
}
