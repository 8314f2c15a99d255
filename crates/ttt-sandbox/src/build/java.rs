//! Java. A program starts in a class that has a `main` method.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use ttt_text::echo;

use super::{
    dir::{BuildDir, Built, Candidate, ToolOutput, message_from},
    tool::Tool,
};
use crate::{
    error::{BuildError, RunError},
    run::{ClockUse, Shortcut},
    source::{Language, extension, read_text},
};

/// A game is too short to gain from the JVM's better compiler or its parallel collector. The heap
/// must fit within the sandbox's limit on memory.
pub const JVM_OPTIONS: [&str; 4] =
    ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx640m"];
const JAVAC_OPTIONS: [&str; 6] = [
    "-J-Duser.language=en",
    "-nowarn",
    "-proc:none",
    "-encoding",
    "UTF-8",
    "-XDstringConcat=inline",
];

/// A game's calls, and what they become in the copy of it that the host plays.
const HOSTED_CALLS: [(&str, &str); 4] = [
    ("System.exit(", "exit("),
    ("Thread.sleep(", "sleep(java.util.concurrent.TimeUnit.MILLISECONDS, "),
    ("TimeUnit.MILLISECONDS.sleep(", "sleep(TimeUnit.MILLISECONDS, "),
    ("TimeUnit.SECONDS.sleep(", "sleep(TimeUnit.SECONDS, "),
];

/// A source file, and the copy of it that is compiled. Java ties a public class to the name of its
/// file, which beginners often ignore, so the copy may have another name.
#[derive(Clone)]
struct Unit {
    original: PathBuf,
    copy: PathBuf,
}

pub fn build(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Candidate>, BuildError> {
    let mut units = copy(dir, sources)?;
    let mut candidates = Vec::new();
    // A file with errors may be no part of the game, so the others are compiled again without it.
    while !units.is_empty() {
        let output = compile(dir, &mut units)?;
        if output.has_succeeded {
            candidates.extend(programs(dir, &units)?);
            break;
        }
        let (failed, others): (Vec<_>, Vec<_>) =
            units.into_iter().partition(|unit| errors_in(unit, &output).next().is_some());
        let Some(first) = failed.first() else {
            let message = message_from(&output.stderr, |_| true);
            return Err(BuildError::ToolFailed { tool: "javac".to_owned(), message });
        };
        let built = blame(dir, &failed, &output);
        candidates.push(Candidate { main: first.original.clone(), built });
        units = others;
    }
    Ok(candidates)
}

/// Copies each source as UTF-8 into a folder of its own, since two may have the same name.
fn copy(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Unit>, BuildError> {
    let mut units = Vec::new();
    for (index, original) in sources.iter().enumerate() {
        let folder = dir.out().join("src").join(index.to_string());
        let copy = folder.join(original.file_name().unwrap_or_default()).with_extension("java");
        let text = read_text(&dir.submission.root.join(original))?;
        fs::create_dir_all(folder).and_then(|()| fs::write(&copy, text))?;
        units.push(Unit { original: original.clone(), copy });
    }
    Ok(units)
}

/// Compiles the units, and renames those that the compiler wants renamed.
fn compile(dir: &BuildDir, units: &mut [Unit]) -> Result<ToolOutput, BuildError> {
    let output = run_javac(dir, units, "classes")?;
    let mut has_renamed = false;
    for unit in &mut *units {
        let wanted = errors_in(unit, &output)
            .find_map(|error| error.split_once(" is public, should be declared in a file named "));
        if let Some((_, name)) = wanted.filter(|(_, name)| !name.contains(['/', '\\'])) {
            let renamed = unit.copy.with_file_name(name);
            fs::rename(&unit.copy, &renamed)?;
            unit.copy = renamed;
            has_renamed = true;
        }
    }
    if has_renamed { run_javac(dir, units, "classes") } else { Ok(output) }
}

fn run_javac(dir: &BuildDir, units: &[Unit], folder: &str) -> Result<ToolOutput, BuildError> {
    let classes = dir.out().join(folder);
    let _ = fs::remove_dir_all(&classes);
    fs::create_dir(&classes)?;
    let mut args = tool_options();
    args.extend(JAVAC_OPTIONS.map(OsString::from));
    args.extend(["-cp".into(), classes.clone().into(), "-d".into(), classes.into()]);
    args.extend(units.iter().map(|unit| unit.copy.clone().into()));
    dir.run(&Tool::find("javac")?, &args)
}

fn tool_options() -> Vec<OsString> {
    JVM_OPTIONS.map(|option| format!("-J{option}").into()).to_vec()
}

/// What the compiler says of each error in a unit. It knows the unit by its folder, because it may
/// spell a name that is not ASCII in another way.
fn errors_in<'a>(unit: &Unit, output: &'a ToolOutput) -> impl Iterator<Item = &'a str> + use<'a> {
    let folder = unit.copy.with_file_name("").display().to_string();
    output
        .stderr
        .lines()
        .filter_map(move |line| Some(line.strip_prefix(&folder)?.split_once(": error: ")?.1))
}

fn blame(dir: &BuildDir, failed: &[Unit], output: &ToolOutput) -> Built {
    let mut errors = failed.iter().flat_map(|unit| errors_in(unit, output));
    if let Some(error) = errors.find(|error| is_about_this_machine(error)) {
        let message = echo::long(error);
        return Built::Refused(RunError::MissingPart { message, is_confined: false }.into());
    }
    let stderr = failed.iter().fold(output.stderr.clone(), |text, unit| {
        text.replace(&*unit.copy.to_string_lossy(), &unit.original.to_string_lossy())
    });
    let message = message_from(&stderr, |line| line.contains(": error: "));
    if dir.submission.file.is_some() && misses_a_neighbour(dir, &failed[0].original, &stderr) {
        return Built::Refused(BuildError::NeedsNeighbours(message));
    }
    Built::NotCompiled(message)
}

/// Whether an error is about a library that is not installed, or a newer Java than this one.
fn is_about_this_machine(error: &str) -> bool {
    let package =
        error.strip_prefix("package ").and_then(|rest| rest.strip_suffix(" does not exist"));
    match package {
        Some(name) => {
            name.contains('.') && !name.starts_with("java.") && !name.starts_with("System")
        }
        None => error.contains("preview feature") || error.contains("not supported in -source"),
    }
}

/// Whether a name that the compiler could not find is that of a file beside this one.
fn misses_a_neighbour(dir: &BuildDir, own: &Path, stderr: &str) -> bool {
    let missed = stderr.lines().filter(|line| line.starts_with("  symbol:"));
    let missed: Vec<_> = missed.filter_map(|line| line.split_whitespace().last()).collect();
    dir.submission.neighbours().iter().any(|file| {
        file != own
            && Language::of(file) == Some(Language::Java)
            && missed.iter().any(|name| file.file_stem() == Some(name.as_ref()))
    })
}

/// A program for each compiled class that has a `main` method.
fn programs(dir: &BuildDir, units: &[Unit]) -> Result<Vec<Candidate>, BuildError> {
    let folder = dir.out().join("classes");
    let classes = class_files(&folder);
    if classes.is_empty() {
        return Ok(Vec::new());
    }
    let mut args = tool_options();
    args.push("-p".into());
    args.extend(classes.iter().map(OsString::from));
    let listing = dir.run(&Tool::find("javap")?, &args)?.stdout;
    let java = Tool::find("java")?;
    let has_host = dir.wants_shortcut() && build_host(dir, units).is_some();
    let mut candidates = Vec::new();
    for class in main_classes(&listing) {
        let jvm = |words: &[OsString]| {
            [&JVM_OPTIONS.map(OsString::from)[..], &["-cp".into()], words].concat()
        };
        let mut program = dir.program(&java, jvm(&[folder.clone().into(), class.into()]))?;
        if has_host {
            let [host, hosted] = ["host", "hosted"].map(|name| dir.out().join(name).into());
            let args = jvm(&[host, "ttt_referee.Host".into(), hosted, class.into()]);
            program.shortcut = Some(Shortcut::Host(args));
        }
        program.clock = ClockUse::of_files(&classes);
        let main = PathBuf::from(class.replace('.', "/") + ".java");
        candidates.push(Candidate { main, built: Built::Program(program) });
    }
    Ok(candidates)
}

/// Compiles the host, and a copy of the game that calls it to exit and to sleep. If that fails, the
/// game is started in the ordinary way.
fn build_host(dir: &BuildDir, units: &[Unit]) -> Option<()> {
    let out = dir.out();
    let mut units = units.to_vec();
    for unit in &units {
        let mut text = fs::read_to_string(&unit.copy).ok()?;
        for (call, hosted) in HOSTED_CALLS {
            text = text.replace(call, &format!("ttt_referee.Host.{hosted}"));
        }
        fs::write(&unit.copy, text).ok()?;
    }
    let copy = out.join("Host.java");
    fs::write(&copy, include_str!("shortcuts/Host.java")).ok()?;
    units.push(Unit { original: PathBuf::new(), copy });
    run_javac(dir, &units, "hosted").ok().filter(|output| output.has_succeeded)?;
    // The game's classes must not be on the JVM's own path, where they would be loaded only once.
    fs::create_dir(out.join("host")).ok()?;
    fs::rename(out.join("hosted/ttt_referee"), out.join("host/ttt_referee")).ok()
}

fn class_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            files.extend(class_files(&path));
        } else if extension(&path) == "class" {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Reads the listing of `javap`, in which the members of each class are indented under its heading.
fn main_classes(listing: &str) -> Vec<&str> {
    let mut mains = Vec::new();
    let mut class = None;
    for line in listing.lines() {
        if !line.starts_with(' ') {
            let mut words = line.split([' ', '<']);
            class =
                words.find(|word| ["class", "interface"].contains(word)).and_then(|_| words.next());
        } else if line.contains("static") && line.contains(" void main(java.lang.String") {
            mains.extend(class);
        }
    }
    mains
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_main_classes_are_read_from_the_listing() {
        let listing = "Compiled from \"Game.java\"\n\
            class a.Cell<T> {\n  void main();\n}\n\
            public final class a.Game extends a.Base {\n  \
            public static void main(java.lang.String...) throws java.io.IOException;\n}\n";
        assert_eq!(super::main_classes(listing), ["a.Game"]);
    }
}
