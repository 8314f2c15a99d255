//! Recognises what languages print when a program fails.

use ttt_text::echo;

use crate::error::SandboxError;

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
const MISSING_MARKERS: [&str; 15] = [
    "\x1b]errno;No such file",
    "NoSuchFileException: ",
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

/// Each of these says that the system refused a program something. Those that begin with an escape
/// code come from `build/runtime.c`.
const DENIAL_MARKERS: [&str; 15] = [
    "\x1b]errno;Permission denied",
    "\x1b]errno;Operation not permitted",
    ": Permission denied",
    ": Operation not permitted",
    "(Permission denied)",
    "[Errno 13]",
    "[Errno 1]",
    "Invalid cross-device link",
    "EACCES",
    "EPERM",
    "AccessDeniedException",
    "gaierror: ",
    "URLError: ",
    "UnknownHostException",
    "EAI_AGAIN",
];
const MEMORY_MARKERS: [&str; 5] = [
    "\x1b]errno;Cannot allocate memory",
    "MemoryError",
    "std::bad_alloc",
    "JavaScript heap out of memory",
    "allocation failed",
];
const DISK_MARKERS: [&str; 2] = ["File too large", "EFBIG"];
/// Python shows this frame when a variable is not in the environment.
const MISSING_VARIABLE: &str = "raise KeyError(key) from None";

/// Whether a program's output holds the report of an uncaught error.
pub fn is_in(output: &str) -> bool {
    ERROR_MARKERS.iter().any(|marker| output.contains(marker))
}

/// The line of a failed program's output that says that a module, a library or a file of its own
/// is missing. That is no fault of its author's.
pub fn missing_part(output: &str) -> Option<String> {
    line_with(output, &MISSING_MARKERS)
}

/// What a failed program's output says that it ran into, if a sandbox could be the cause.
pub fn sandbox_error(output: &str) -> Option<SandboxError> {
    let lacks_a_variable = output.contains(MISSING_VARIABLE)
        || output.lines().any(|line| line.contains("<frozen os>") && line.ends_with("__getitem__"));
    if line_with(output, &MEMORY_MARKERS).is_some() {
        Some(SandboxError::Memory)
    } else if line_with(output, &DISK_MARKERS).is_some() {
        Some(SandboxError::Disk)
    } else if lacks_a_variable {
        line_with(output, &["KeyError: "]).map(SandboxError::Denied)
    } else {
        line_with(output, &DENIAL_MARKERS).map(SandboxError::Denied)
    }
}

/// The first line that has one of these markers, safe to print. A traceback indents the source
/// code that it quotes, so an indented line does not count.
fn line_with(output: &str, markers: &[&str]) -> Option<String> {
    let mut lines = output.lines().filter(|line| !line.starts_with("    "));
    let line = lines.find(|line| markers.iter().any(|marker| line.contains(marker)))?;
    let message = line.rsplit("\x1b]errno;").next().unwrap_or(line);
    Some(echo::long(message.trim().trim_end_matches('\x07')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_line_of_source_is_no_obstacle_but_the_error_below_it_may_be() {
        let quoted = "Traceback:\n    print('MemoryError: Permission denied', 1 / 0)\n";
        assert_eq!(sandbox_error(&format!("{quoted}ZeroDivisionError")), None);
        assert_eq!(sandbox_error(&format!("{quoted}MemoryError")), Some(SandboxError::Memory));
    }
}
