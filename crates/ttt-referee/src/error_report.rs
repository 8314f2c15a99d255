//! Recognises what languages print when a program fails.

/// Each of these stands in the report of an uncaught error: in Python, Java, Rust, Node, Go, .NET,
/// Ruby, C++, Lua and PHP, and from a shell whose program was killed.
const ERROR_MARKERS: [&str; 12] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    " panicked at ",
    "\nNode.js v",
    "\ngoroutine 1 [",
    "Unhandled exception.",
    "<main>'",
    "terminate called after throwing",
    "\nstack traceback:",
    "Fatal error: Uncaught ",
    "Segmentation fault",
    "(core dumped)",
];

/// Each of these says that something which the program needs is not on this machine.
const MISSING_MARKERS: [&str; 13] = [
    "FileNotFoundError: ",
    "FileNotFoundException: ",
    "ENOENT",
    "ModuleNotFoundError: ",
    "ImportError: ",
    "can't open file ",
    "Cannot find module ",
    "Cannot find package ",
    "NoClassDefFoundError: ",
    "Could not find or load main class ",
    "UnsupportedClassVersionError: ",
    "cannot load such file ",
    "error while loading shared libraries: ",
];

/// Whether a program's output holds the report of an uncaught error.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "it is for console games"))]
pub fn is_in(output: &str) -> bool {
    ERROR_MARKERS.iter().any(|marker| output.contains(marker))
}

/// The line of a failed program's output that says that a module, a library or a file of its own
/// is missing. That is no fault of its author's.
pub fn missing_part<'a>(lines: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut lines = lines.into_iter();
    lines.find(|line| MISSING_MARKERS.iter().any(|marker| line.contains(marker))).map(str::trim)
}
