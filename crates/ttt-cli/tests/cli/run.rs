//! Runs `ttt` in a folder of its own, where the test bot is on the `PATH`.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fmt, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use serde_json::Value;
use tempfile::TempDir;

pub const TTT: &str = env!("CARGO_BIN_EXE_ttt");

const TIMEOUT: Duration = Duration::from_secs(240);

/// Whether a test that needs this program can run. Where `CI` is set, it must.
pub fn is_installed(program: &str) -> bool {
    let is_found =
        Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success());
    if !is_found {
        assert!(env::var_os("CI").is_none(), "the tests need {program}");
        // Written directly, because `eprintln!` is hidden when a test passes.
        let _ = writeln!(io::stderr(), "skipped: {program} is not installed");
    }
    is_found
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn test_bot() -> PathBuf {
    let path = Path::new(TTT).with_file_name("examples").join(format!("test-bot{EXE_SUFFIX}"));
    assert!(path.exists(), "run `cargo build --examples`, or `cargo test` without `--test`");
    path
}

pub struct Folder(TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs `ttt` with arguments as a shell would split them, and one line for each typed word.
pub fn ttt(args: &str, typed: &str) -> Run {
    Folder::new().ttt(args, typed)
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// With a copy of each starter bot.
    pub fn with_starters(self) -> Self {
        for entry in fs::read_dir(root().join("docs/bots")).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), self.0.path().join(entry.file_name())).unwrap();
            }
        }
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &str) -> Command {
        let mut folders = vec![test_bot().parent().unwrap().to_owned()];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut command = Command::new(TTT);
        command.args(shlex::split(args).unwrap()).current_dir(&self.0);
        command.env("PATH", env::join_paths(folders).unwrap()).env("TERM", "xterm");
        command.env("XDG_CONFIG_HOME", self.path("settings"));
        command.env("XDG_DATA_HOME", self.path("data")).env("APPDATA", self.path("data"));
        // A test program that panics would otherwise spend most of its time on a backtrace.
        command.env_remove("RUST_BACKTRACE");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn ttt(&self, args: &str, typed: &str) -> Run {
        self.pipe(args, typed.split_whitespace().flat_map(|word| [word, "\n"]).collect::<String>())
    }

    pub fn pipe(&self, args: &str, input: impl Into<Vec<u8>>) -> Run {
        let command = snapbox::cmd::Command::from_std(self.command(args)).timeout(TIMEOUT);
        let output = command.stdin(snapbox::Data::binary(input)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON in {self}"))
    }

    pub fn last_line(&self) -> &str {
        self.out.lines().last().unwrap_or_default()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.err.contains(cause), "expected `{cause}` in {self}");
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[exit {}]\n{}", self.out, self.code, self.err)
    }
}

/// Each command, followed by all that it prints.
pub fn transcript<'a>(commands: impl IntoIterator<Item = &'a str>) -> String {
    commands
        .into_iter()
        .map(|args| format!("$ ttt {args}\n{}", ttt(args, "")))
        .collect::<Vec<_>>()
        .join("\n")
}
