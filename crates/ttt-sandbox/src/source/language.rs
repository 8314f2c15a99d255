//! The languages that we know how to run.

use std::path::Path;

/// A language that we can build and run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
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
            "py" => Some(Self::Python),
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
            (Self::C | Self::Cpp, "h" | "hpp" | "hh" | "hxx" | "inc" | "tpp")
            | (Self::JavaScript, "json") => true,
            _ => Self::of(file) == Some(self),
        }
    }
}

/// A file's extension, in lower case.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
