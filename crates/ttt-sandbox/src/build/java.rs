//! Java. A program starts in a class that has a `main` method.

use std::{fs, path::PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{
    dir::{BuildDir, Candidate, ToolOutput, message_from},
    tool::Tool,
};
use crate::{
    error::BuildError,
    run::{ClockUse, Program, Shortcut},
    source::{extension, read_text},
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

/// These stand in the compiler's message for a syntax error.
const SYNTAX_ERRORS: [&str; 8] = [
    " expected",
    "illegal start of",
    "unclosed",
    "reached end of file",
    "not a statement",
    "' without '",
    "orphaned",
    "missing method body",
];
/// A line that has one of these may be written for a newer Java than this one.
const NEWER_SYNTAX: [&str; 11] = [
    "void main(",
    "record ",
    "sealed ",
    "yield ",
    "\"\"\"",
    " instanceof ",
    " when ",
    "import module",
    "->",
    "::",
    " _ ",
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
struct Unit {
    original: PathBuf,
    copy: PathBuf,
}

pub fn build(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Candidate>, BuildError> {
    let mut units = copy(dir, sources)?;
    let mut candidates = Vec::new();
    let mut left_out = Vec::new();
    // A file with errors may be no part of the game, so the others are compiled again without it.
    while !units.is_empty() {
        let output = compile(dir, &mut units)?;
        if output.has_succeeded {
            candidates.extend(programs(dir, units)?);
            break;
        }
        let (failed, others): (Vec<_>, Vec<_>) =
            units.into_iter().partition(|unit| errors_in(unit, &output).next().is_some());
        let main = failed.first().unwrap_or_else(|| &others[0]).original.clone();
        if !left_out.iter().any(|unit| is_missed(unit, &output)) {
            candidates.push(Candidate { main, built: Err(blame(dir, &failed, &output)) });
        }
        units = if failed.is_empty() { Vec::new() } else { others };
        left_out.extend(failed);
    }
    Ok(candidates)
}

/// Copies each source as UTF-8 into a folder of its own, since two may have the same name. A file
/// without a class gives its name to one, so the name must be an identifier.
fn copy(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Unit>, BuildError> {
    let mut units = Vec::new();
    for (index, original) in sources.iter().enumerate() {
        let stem = original.file_stem().unwrap_or_default().to_string_lossy();
        let is_identifier =
            stem.starts_with(char::is_uppercase) && stem.chars().all(|c| c.is_ascii_alphanumeric());
        let name = if is_identifier { stem.into_owned() } else { format!("Main{index}") };
        let text = read_text(&dir.submission.root.join(original))?;
        let copy = dir.write(&format!("src/{index}/{name}.java"), &text)?;
        units.push(Unit { original: original.clone(), copy });
    }
    Ok(units)
}

/// Compiles the units, and renames those that the compiler wants renamed.
fn compile(dir: &BuildDir, units: &mut [Unit]) -> Result<ToolOutput, BuildError> {
    let output = run_javac(dir, "classes", units)?;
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
    if has_renamed { run_javac(dir, "classes", units) } else { Ok(output) }
}

/// Compiles the units into a fresh folder with this name.
fn run_javac(dir: &BuildDir, folder: &str, units: &[Unit]) -> Result<ToolOutput, BuildError> {
    let classes = dir.out.join(folder);
    let _ = fs::remove_dir_all(&classes);
    fs::create_dir(&classes)?;
    let javac = jdk_tool("javac")?.with(JAVAC_OPTIONS).with(["-cp"]).with([&classes]);
    dir.run(&javac.with(["-d"]).with([classes]).with(units.iter().map(|unit| &unit.copy)))
}

fn jdk_tool(name: &str) -> Result<Tool, BuildError> {
    Ok(Tool::find(name)?.with(JVM_OPTIONS.map(|option| format!("-J{option}"))))
}

/// What the compiler says of each error in a unit. It knows the unit by its folder, because it may
/// spell a name that is not ASCII in another way.
fn errors_in<'a>(unit: &Unit, output: &'a ToolOutput) -> impl Iterator<Item = &'a str> + use<'a> {
    let folder = unit.copy.with_file_name("").display().to_string();
    let lines = output.stderr.lines();
    lines.filter_map(move |line| Some(line.strip_prefix(&folder)?.split_once(": error: ")?.1))
}

fn blame(dir: &BuildDir, failed: &[Unit], output: &ToolOutput) -> BuildError {
    let stderr = failed.iter().fold(output.stderr.clone(), |text, unit| {
        text.replace(&*unit.copy.to_string_lossy(), &unit.original.to_string_lossy())
    });
    let message = message_from(&stderr, |line| line.contains(": error: "));
    let first = failed.iter().flat_map(|unit| errors_in(unit, output)).next().unwrap_or_default();
    // Each error is followed by the line of source that has it.
    let mut quoted =
        stderr.lines().zip(stderr.lines().skip(1)).filter(|(error, _)| error.contains(": error: "));
    let may_be_newer = quoted.any(|(_, line)| {
        let code = line.split("//").next().unwrap_or_default();
        NEWER_SYNTAX.iter().any(|words| code.contains(words))
    });
    let is_syntax = SYNTAX_ERRORS.iter().any(|words| first.contains(words)) && !may_be_newer;
    dir.failure("javac", message, is_syntax)
}

/// Whether the compiler can't find the class of a unit that was left out.
fn is_missed(unit: &Unit, output: &ToolOutput) -> bool {
    let missed = output.stderr.lines().filter(|line| line.starts_with("  symbol:"));
    let mut missed = missed.filter_map(|line| line.split_whitespace().last());
    missed.any(|name| unit.original.file_stem() == Some(name.as_ref()))
}

/// A program for each compiled class that has a `main` method.
fn programs(dir: &BuildDir, units: Vec<Unit>) -> Result<Vec<Candidate>, BuildError> {
    let [folder, host, hosted] = ["classes", "host", "hosted"].map(|name| dir.out.join(name));
    let files = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
    let files = files.map(DirEntry::into_path);
    let classes: Vec<_> = files.filter(|file| extension(file) == "class").collect();
    if classes.is_empty() {
        return Ok(Vec::new());
    }
    let listing = dir.run(&jdk_tool("javap")?.with(["-p"]).with(&classes))?.stdout;
    let mains = main_classes(&listing);
    let mut java = Tool::find("java")?.with(JVM_OPTIONS).with(["-cp"]);
    for name in ["cmd", "cmd.exe", "cls"] {
        dir.write(&format!("bin/{name}"), include_str!("windows/cmd.sh"))?;
    }
    java.readable.push(dir.out.join("bin"));
    let has_host = !mains.is_empty() && dir.wants_shortcut() && build_host(dir, units).is_some();
    let host = java.with([host, "ttt_referee.Host".into(), hosted]);
    let clock = ClockUse::of_files(&classes);
    let mut candidates = Vec::new();
    for class in mains {
        let shortcut = has_host.then(|| Shortcut::Host(host.with([class]).args));
        let program = dir.program(&java.with([&folder]).with([class]))?;
        let main = PathBuf::from(class.replace('.', "/") + ".java");
        candidates.push(Candidate { main, built: Ok(Program { shortcut, clock, ..program }) });
    }
    Ok(candidates)
}

/// Compiles the host, and a copy of the game that calls it to exit and to sleep. If that fails, the
/// game is started in the ordinary way.
fn build_host(dir: &BuildDir, mut units: Vec<Unit>) -> Option<()> {
    for unit in &units {
        let mut text = fs::read_to_string(&unit.copy).ok()?;
        for (call, hosted) in HOSTED_CALLS {
            text = text.replace(call, &format!("ttt_referee.Host.{hosted}"));
        }
        fs::write(&unit.copy, text).ok()?;
    }
    let copy = dir.write("Host.java", include_str!("shortcuts/Host.java")).ok()?;
    units.push(Unit { original: PathBuf::new(), copy });
    run_javac(dir, "hosted", &units).ok().filter(|output| output.has_succeeded)?;
    // The game's classes must not be on the JVM's own path, where they would be loaded only once.
    fs::create_dir(dir.out.join("host")).ok()?;
    fs::rename(dir.out.join("hosted/ttt_referee"), dir.out.join("host/ttt_referee")).ok()
}

/// The classes that Java can start, in the listing of `javap`. Since Java 25, `main` need not be
/// static or take arguments, so a class may also inherit it from one that can have no instance.
fn main_classes(listing: &str) -> Vec<&str> {
    let (mut mains, mut abstract_mains, mut concrete) = (Vec::new(), Vec::new(), Vec::new());
    for (heading, members) in listing.split("\n}").filter_map(|class| class.split_once('{')) {
        let words: Vec<_> = heading.split([' ', '\n', '<', ',']).collect();
        let mut from_keyword =
            words.iter().skip_while(|word| !["class", "interface"].contains(word));
        let Some(&name) = from_keyword.nth(1) else { continue };
        let is_abstract = words.contains(&"abstract") || words.contains(&"interface");
        for member in members.lines().filter(|member| is_main(member)) {
            let needs_a_subclass = is_abstract && !member.contains("static ");
            if needs_a_subclass { &mut abstract_mains } else { &mut mains }.push(name);
        }
        concrete.extend((!is_abstract).then_some((name, words)));
    }
    concrete.retain(|(_, words)| words.iter().any(|base| abstract_mains.contains(base)));
    mains.extend(concrete.iter().map(|&(heir, _)| heir));
    mains.sort_unstable();
    mains.dedup();
    mains
}

fn is_main(member: &str) -> bool {
    let forms =
        [" void main()", " void main(java.lang.String[])", " void main(java.lang.String...)"];
    forms.iter().any(|form| member.contains(form)) && !member.contains("private ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_of_main_is_found() {
        let listing = "Compiled from \"Game.java\"\n\
            class a.Cell<T> {\n  private void main();\n  void main(int);\n}\n\
            final class Compact {\n  void main();\n  void main(java.lang.String[]);\n}\n\
            abstract class Base {\n  protected void main();\n}\n\
            class Heir extends Base {\n}\n\
            public final class a.Game {\n  \
            public static void main(java.lang.String...) throws java.io.IOException;\n}\n";
        assert_eq!(super::main_classes(listing), ["Compact", "Heir", "a.Game"]);
    }
}
