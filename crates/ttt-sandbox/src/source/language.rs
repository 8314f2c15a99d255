//! The languages that we know how to run.

use std::path::Path;

use crate::error::{BuildError, RunError};

/// The languages that we can only name, each with its extensions.
const OTHER_LANGUAGES: [(&str, &str); 27] = [
    ("Assembly", "asm s"),
    ("BASIC", "bas"),
    ("Batch", "bat cmd"),
    ("C#", "cs"),
    ("Clojure", "clj"),
    ("Dart", "dart"),
    ("Elixir", "ex exs"),
    ("F#", "fs fsx"),
    ("Fortran", "f f90"),
    ("Go", "go"),
    ("Haskell", "hs"),
    ("Julia", "jl"),
    ("Kotlin", "kt kts"),
    ("Lisp", "lisp rkt scm"),
    ("Lua", "lua"),
    ("OCaml", "ml"),
    ("Pascal", "pas"),
    ("Perl", "pl"),
    ("PHP", "php"),
    ("PowerShell", "ps1"),
    ("R", "r"),
    ("Rust", "rs"),
    ("Scala", "scala"),
    ("Shell", "sh"),
    ("Swift", "swift"),
    ("TypeScript", "ts"),
    ("Visual Basic", "vb"),
];

/// A language that we can build and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Python,
    JavaScript,
    Ruby,
    Java,
    C,
    Cpp,
}

impl Language {
    /// The language of a source file, going by its extension in either case.
    pub fn of(file: &Path) -> Option<Self> {
        match extension(file).as_str() {
            "py" | "pyw" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            "rb" => Some(Self::Ruby),
            "java" => Some(Self::Java),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            _ => None,
        }
    }

    /// Whether a program in this language could import or include the file.
    pub fn can_import(self, file: &Path) -> bool {
        match (self, extension(file).as_str()) {
            (Self::C | Self::Cpp, "h" | "hpp" | "hh" | "hxx" | "inc" | "tpp") => true,
            (Self::JavaScript, "json") => file.ends_with("package.json"),
            _ => Self::of(file) == Some(self),
        }
    }
}

/// Why a file can't be run, if it is a web page or is written in another language.
pub fn unsupported(file: &Path) -> Option<BuildError> {
    let extension = extension(file);
    if ["html", "htm", "jsx", "tsx"].contains(&&*extension) {
        return Some(RunError::WebPage.into());
    }
    let mut languages = OTHER_LANGUAGES.into_iter();
    let (name, _) = languages.find(|(_, all)| all.split(' ').any(|known| known == extension))?;
    Some(BuildError::OtherLanguage(name))
}

/// A file's extension, in lower case.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
