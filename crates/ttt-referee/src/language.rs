//! The languages that we know how to run.

use std::path::Path;

/// In a command, these stand for the folder that is built in, for the source files, and for where
/// the program starts: its main file, or in Java its main class.
pub const OUT: &str = "{out}";
pub const SOURCES: &str = "{sources}";
pub const MAIN: &str = "{main}";

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// The command that compiles it, if it is compiled.
    pub compile: Option<&'static str>,
    pub run: &'static str,
}

pub const PYTHON: Language =
    Language { name: "Python", extensions: &["py"], compile: None, run: "python3 -B {main}" };

/// A game is too short to gain from the JVM's better compiler or its parallel collector.
pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    compile: Some(
        "javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Xmx256m -nowarn -Xmaxerrs 2 -proc:none -encoding UTF-8 -XDstringConcat=inline -d {out} {sources}",
    ),
    run: "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp {out} {main}",
};

/// C and C++ are compiled without optimisation, because beginners' programs often rely on undefined
/// behaviour that the optimiser would expose.
static LANGUAGES: [Language; 6] = [
    PYTHON,
    JAVA,
    Language { name: "JavaScript", extensions: &["js", "mjs"], compile: None, run: "node {main}" },
    Language { name: "Ruby", extensions: &["rb"], compile: None, run: "ruby {main}" },
    Language {
        name: "C",
        extensions: &["c"],
        compile: Some("cc -w -fmax-errors=2 -o {out}/game {sources} -lm"),
        run: "{out}/game",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        compile: Some("c++ -w -fmax-errors=2 -o {out}/game {sources}"),
        run: "{out}/game",
    },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?;
        LANGUAGES
            .iter()
            .find(|it| it.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }
}
