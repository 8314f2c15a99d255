//! What we know of the interpreters of Python, JavaScript and Ruby.

use std::path::Path;

use crate::source::Language;

/// The name of Python 3. On Windows, its installer makes no `python3`.
pub const PYTHON_COMMAND: &str = if cfg!(windows) { "python" } else { "python3" };

pub struct Interpreter {
    pub language: Language,
    /// The command that we run.
    pub command: &'static str,
    /// What a user may call it, apart from any version at the end.
    names: &'static [&'static str],
    /// The arguments that make it print its own path, and then each folder of modules. Its name on
    /// the PATH is often a script that looks for it, which takes longer than a whole game.
    pub locate: &'static [&'static str],
    /// The variable that tells it of those folders, when it has no home folder to find them by.
    pub variable: &'static str,
    /// The arguments that make it list what the files after them import.
    pub list_imports: &'static [&'static str],
    /// The arguments that make it check the syntax of the file after them.
    pub check_syntax: &'static [&'static str],
    /// An interpreter that is older than this version lacks syntax that is now in common use.
    pub recent: [u32; 2],
    /// The name and the text of the code that skips its sleeps.
    pub skip_sleeps: (&'static str, &'static str),
    /// What may be added to the name of a module to make the name of its file.
    pub endings: &'static [&'static str],
}

pub const PYTHON: Interpreter = Interpreter {
    language: Language::Python,
    command: PYTHON_COMMAND,
    names: &["python", "pypy"],
    locate: &["-E", "-c", "import sys; print('\\n'.join([sys.executable] + sys.path))"],
    variable: "PYTHONPATH",
    list_imports: &["-I", "-X", "utf8", "-c", include_str!("imports.py")],
    check_syntax: &["-I", "-X", "utf8", "-W", "ignore", "-c", include_str!("syntax.py")],
    recent: [3, 8],
    skip_sleeps: ("sitecustomize.py", include_str!("shortcuts/sitecustomize.py")),
    endings: &[".py", "/__init__.py"],
};

const NODE: Interpreter = Interpreter {
    language: Language::JavaScript,
    command: "node",
    names: &["node", "nodejs"],
    locate: &[
        "-p",
        "[process.execPath].concat(require('module').globalPaths.filter(path => /node[^/]*$/.test(path))).join('\\n')",
    ],
    variable: "NODE_PATH",
    list_imports: &["--expose-internals", "-e", include_str!("imports.js")],
    check_syntax: &["--check"],
    recent: [16, 0],
    skip_sleeps: ("skip_sleeps.cjs", include_str!("shortcuts/skip_sleeps.cjs")),
    endings: &["", ".js", "/index.js"],
};

const RUBY: Interpreter = Interpreter {
    language: Language::Ruby,
    command: "ruby",
    names: &["ruby"],
    locate: &["-e", "puts RbConfig.ruby, Gem.path"],
    variable: "GEM_PATH",
    list_imports: &["-e", include_str!("imports.rb")],
    check_syntax: &["-c"],
    recent: [3, 1],
    skip_sleeps: ("skip_sleeps.rb", include_str!("shortcuts/skip_sleeps.rb")),
    endings: &["", ".rb"],
};

impl Interpreter {
    pub fn of(language: Language) -> Option<Self> {
        [PYTHON, NODE, RUBY].into_iter().find(|interpreter| interpreter.language == language)
    }

    pub fn called(name: &Path) -> Option<Self> {
        let name = name.file_stem()?.to_str()?.trim_end_matches(|last: char| last.is_ascii_digit());
        [PYTHON, NODE, RUBY].into_iter().find(|interpreter| interpreter.names.contains(&name))
    }
}
