//! Recognises what languages print when a program fails.

use anstream::adapter::strip_str;
use ttt_text::echo;

use crate::error::{RunError, SandboxError};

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
const MISSING_MARKERS: [&str; 16] = [
    ": No such file or directory",
    "Cannot run program ",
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

/// Each of these says that the system refused a program something.
const DENIAL_MARKERS: [&str; 14] = [
    "Function not implemented",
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
    "[errno]: Cannot allocate memory",
    "MemoryError",
    "std::bad_alloc",
    "JavaScript heap out of memory",
    "allocation failed",
];
const DISK_MARKERS: [&str; 2] = ["File too large", "EFBIG"];
const FULL_DISK_MARKERS: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
/// Node says one of these of a script that was written for a browser.
const BROWSER_MARKERS: [&str; 4] = [
    "ReferenceError: document is not defined",
    "ReferenceError: window is not defined",
    "ReferenceError: prompt is not defined",
    "ReferenceError: alert is not defined",
];
/// Python shows this frame when a variable is not in the environment.
const MISSING_VARIABLE: &str = "raise KeyError(key) from None";

/// Whether a program's output holds the report of an uncaught error.
pub fn is_in(output: &str) -> bool {
    ERROR_MARKERS.iter().any(|marker| output.contains(marker))
}

/// The cause that a failed program's output names, if that lies outside the program.
pub(crate) fn outside_cause(output: &str, is_confined: bool) -> Option<RunError> {
    // `build/runtime.c` passes `errno` on in a code. Colours may stand in the middle of a message.
    let output = &strip_str(&output.replace("\x1b]errno;", "\n[errno]: ")).to_string();
    if is_disk_full(output) {
        Some(RunError::DiskFull)
    } else if line_with(output, &BROWSER_MARKERS).is_some() {
        Some(RunError::WebPage)
    } else if let Some(error) = sandbox_error(output).filter(|_| is_confined) {
        Some(RunError::Blocked(error))
    } else {
        let message = line_with(output, &MISSING_MARKERS)?;
        Some(RunError::MissingPart { message, is_confined })
    }
}

pub(crate) fn is_disk_full(output: &str) -> bool {
    line_with(output, &FULL_DISK_MARKERS).is_some()
}

/// What a failed program's output says that it ran into, if a sandbox could be the cause.
fn sandbox_error(output: &str) -> Option<SandboxError> {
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
    Some(echo::long(line.trim().trim_start_matches("[errno]: ")))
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

    #[test]
    fn colours_change_nothing() {
        let report = "\x1b[1;35mImportError\x1b[0m: \x1b[35mno winsound\x1b[0m\r\n";
        let cause = outside_cause(report, true);
        assert!(
            matches!(cause, Some(RunError::MissingPart { message, .. }) if message == "ImportError: no winsound")
        );
    }
}
