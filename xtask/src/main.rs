//! The project's own commands, which run as `cargo xtask COMMAND`.

mod goals;

use std::{env, ffi::OsString, path::Path, process::Command, thread};

use anyhow::{Context, Result, bail, ensure};

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ci"] => ci(),
        ["bench"] => bench(""),
        ["bench", filter] => bench(filter),
        ["tune"] => tune("gomoku", "tactical"),
        ["tune", "ultimate"] => tune("ultimate", "ultimate"),
        ["judge"] => cargo("run --locked --release --package ttt-tune --bin judge", &[]),
        _ => {
            bail!("usage: cargo xtask ci | bench [FILTER] | tune [ultimate] | judge")
        }
    }
}

fn ci() -> Result<()> {
    cargo("fmt --all --check", &[])?;
    cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings", &[])?;
    cargo("check --locked --package ttt-core --no-default-features", &[])?;
    // Many tests wait for another program, so a core has time for two of them.
    let threads = (2 * thread::available_parallelism()?.get()).to_string();
    let variables =
        [("INSTA_UPDATE", "no"), ("INSTA_FORCE_PASS", "0"), ("RUST_TEST_THREADS", &threads)];
    // One command, so that nothing is built twice with different features. The workspace turns on
    // every feature of the libraries. This also runs two examples.
    cargo("test --locked --workspace --exclude ttt-bench", &variables)?;
    cargo("doc --locked --no-deps --all-features", &[("RUSTDOCFLAGS", "-D warnings")])
}

/// Trains the network for a game, and rewrites the weights in the folder of its engine.
fn tune(game: &str, folder: &str) -> Result<()> {
    let weights = format!("crates/ttt-ai/src/engine/{folder}/weights.bin");
    cargo(
        &format!("run --locked --release --package ttt-tune --bin ttt-tune {game} {weights}"),
        &[],
    )
}

fn bench(filter: &str) -> Result<()> {
    // A ratio is only fair within one run, so the results of earlier runs are deleted.
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    let results = std::path::absolute(target)?.join("criterion");
    if results.exists() {
        std::fs::remove_dir_all(&results)?;
    }
    let home = results.to_str().context("the target folder's name is not UTF-8")?;
    cargo("build --locked --release --package ttt-cli", &[])?;
    let command = format!("bench --locked --package ttt-bench --features peer -- {filter}");
    cargo(&command, &[("CRITERION_HOME", home)])?;
    goals::check(&results, !filter.is_empty())
}

fn cargo_program() -> OsString {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into())
}

fn cargo(args: &str, variables: &[(&str, &str)]) -> Result<()> {
    eprintln!("$ cargo {args}");
    let mut command = Command::new(cargo_program());
    let status = command.args(args.split_whitespace()).envs(variables.iter().copied()).status()?;
    ensure!(status.success(), "`cargo {args}` failed");
    Ok(())
}
