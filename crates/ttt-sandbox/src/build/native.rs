//! C and C++. Each file is compiled alone, and each one that has a `main` is linked with whichever
//! of the others it needs.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use ttt_text::echo;

use super::{
    dir::{BuildDir, Built, Candidate, ToolOutput, argument, message_from},
    tool::Tool,
};
use crate::{
    error::{BuildError, RunError},
    run::{ClockUse, folder::give_all_rights},
    source::{Language, simplified},
};

const RUNTIME: &str = include_str!("runtime.c");
/// Our stand-ins for the headers of Windows, under each name that they are included by.
const WINDOWS_HEADERS: [(&str, &str); 3] = [
    ("conio.h", include_str!("windows/conio.h")),
    ("windows.h", include_str!("windows/windows.h")),
    ("Windows.h", include_str!("windows/windows.h")),
];
/// A program that includes one of these needs a library that we don't link.
const LIBRARY_HEADERS: [&str; 6] =
    ["curses.h", "ncurses.h", "readline.h", "SDL.h", "gl.h", "Graphics.hpp"];

/// A source file that has been compiled.
struct ObjectFile {
    source: PathBuf,
    path: PathBuf,
    /// Each name that it defines or uses, after the letter by which `nm` says which.
    symbols: Vec<String>,
    includes: Vec<PathBuf>,
}

impl ObjectFile {
    /// On macOS, every name begins with an underscore.
    fn has(&self, letter: char, name: &str) -> bool {
        let spellings = [format!("{letter} {name}"), format!("{letter} _{name}")];
        spellings.iter().any(|symbol| self.symbols.contains(symbol))
    }

    fn has_main(&self) -> bool {
        self.has('T', "main")
    }
}

pub fn build(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Candidate>, BuildError> {
    fs::create_dir_all(windows_folder(dir))?;
    for (name, text) in WINDOWS_HEADERS {
        fs::write(windows_folder(dir).join(name), text)?;
    }
    let mut lists = Vec::new();
    for source in sources {
        lists.push(gather_includes(dir, source)?);
    }
    let mut objects = Vec::new();
    let mut candidates = Vec::new();
    for (index, (source, includes)) in sources.iter().zip(&lists).enumerate() {
        // A file that another one includes must not be compiled a second time.
        if lists.iter().any(|list| list.contains(source)) {
            continue;
        }
        match compile(dir, source, includes, &format!("{index}.o"))? {
            Ok(object) => objects.push(object),
            Err(built) => candidates.push(Candidate { main: source.clone(), built }),
        }
    }
    let (mut mains, mut parts): (Vec<_>, Vec<_>) =
        objects.iter().partition(|object| object.has_main());
    // With no `main` anywhere, the linker's message says so.
    if mains.is_empty() && candidates.is_empty() {
        mains.extend(parts.pop());
    }
    for main in mains {
        candidates
            .push(Candidate { main: main.source.clone(), built: program(dir, main, &parts)? });
    }
    Ok(candidates)
}

/// The compiler for a file, and the arguments that name the file. Beginners' programs often rely on
/// undefined behaviour that the optimiser would expose, so we ask for none.
fn compiler_for(dir: &BuildDir, source: &Path) -> Result<(Tool, Vec<OsString>), BuildError> {
    // Without `-x`, a compiler would take `GAME.C` for C++.
    let (compiler, language) = if is_cpp(source) { ("c++", "c++") } else { ("cc", "c") };
    let mut args = ["-iquote", ".", "-x", language].map(OsString::from).to_vec();
    for folder in ["include", "headers"].iter().filter(|name| dir.files().join(name).is_dir()) {
        args.push(format!("-I{folder}").into());
    }
    args.extend(["-idirafter".into(), windows_folder(dir).into(), argument(source)]);
    Ok((Tool::find(compiler)?, args))
}

fn run_compiler(dir: &BuildDir, source: &Path, more: &[&str]) -> Result<ToolOutput, BuildError> {
    let (compiler, mut args) = compiler_for(dir, source)?;
    args.extend(more.iter().map(OsString::from));
    dir.run(&compiler, &args)
}

fn windows_folder(dir: &BuildDir) -> PathBuf {
    dir.out().join("windows")
}

/// Such a program may fail to build only because our headers hold so little of Windows.
fn is_for_windows(dir: &BuildDir, includes: &[PathBuf]) -> bool {
    includes.iter().any(|file| file.starts_with(windows_folder(dir)))
}

fn is_cpp(source: &Path) -> bool {
    Language::of(source) == Some(Language::Cpp)
}

/// Asks the compiler what a file includes, and adds those files that stand beside the submission.
fn gather_includes(dir: &BuildDir, source: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let language = if is_cpp(source) { Language::Cpp } else { Language::C };
    let mut asked_for = Vec::new();
    loop {
        let rule = run_compiler(dir, source, &["-w", "-M", "-MG", "-MT", "rule"])?.stdout;
        let includes: Vec<_> = words_of_rule(&rule).into_iter().skip(2).collect();
        let mut wanted = includes.clone();
        wanted.retain(|file| {
            !dir.files().join(file).exists()
                && !asked_for.contains(file)
                && language.can_import(file)
                && dir.submission.may_use(file)
        });
        if wanted.is_empty() {
            return Ok(includes);
        }
        asked_for.extend_from_slice(&wanted);
        dir.add(wanted)?;
    }
}

/// The words of a rule for `make`: its target, the source, and then what that includes.
fn words_of_rule(rule: &str) -> Vec<PathBuf> {
    let rule =
        rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words = rule.split_ascii_whitespace();
    words.map(|word| simplified(Path::new(&word.replace('\0', " ")))).collect()
}

/// The inner error is what to report for this file, if it can't be compiled.
fn compile(
    dir: &BuildDir,
    source: &Path,
    includes: &[PathBuf],
    name: &str,
) -> Result<Result<ObjectFile, Built>, BuildError> {
    if let Some(header) = includes.iter().find(|file| !dir.files().join(file).exists()) {
        let message = format!("{} includes {}", echo::path(source), echo::path(header));
        let is_confined = dir.is_confined();
        return Ok(Err(Built::Refused(RunError::MissingPart { message, is_confined }.into())));
    }
    let path = dir.out().join(name);
    let (compiler, mut args) = compiler_for(dir, source)?;
    args.extend(["-w", "-fmax-errors=2", "-c", "-o"].map(OsString::from));
    args.push(path.clone().into());
    let output = dir.run(&compiler, &args)?;
    if !output.has_succeeded {
        let built = blame(dir, compiler, &output.stderr);
        return Ok(Err(match built {
            // An error of grammar is the author's, but an unknown name may be one of Windows'.
            Built::NotCompiled(message)
                if is_for_windows(dir, includes) && !is_about_grammar(&message) =>
            {
                Built::Refused(BuildError::NeedsWindows(message))
            }
            built => built,
        }));
    }
    let listed = dir.run(&Tool::find("nm")?, &["-g".as_ref(), path.as_os_str()])?.stdout;
    let symbols = listed.lines().filter_map(|line| {
        let mut words = line.split_whitespace().rev();
        let name = words.next()?;
        Some(format!("{} {name}", words.next()?))
    });
    let includes = includes.to_vec();
    Ok(Ok(ObjectFile { source: source.to_owned(), path, symbols: symbols.collect(), includes }))
}

/// The author is to blame only for an error that the compiler finds at a line of the program.
fn blame(dir: &BuildDir, compiler: Tool, stderr: &str) -> Built {
    let message = message_from(stderr, is_error_at_a_line);
    match stderr.lines().find(|line| is_error_at_a_line(line)) {
        Some(line) if line.contains("fatal error: ") && line.ends_with(": Permission denied") => {
            let is_confined = dir.is_confined();
            Built::Refused(RunError::MissingPart { message: echo::long(line), is_confined }.into())
        }
        Some(_) => Built::NotCompiled(message),
        None => Built::Refused(BuildError::ToolFailed { tool: compiler.name, message }),
    }
}

/// Whether the first error is a missing semicolon, comma or closing bracket.
fn is_about_grammar(message: &[String]) -> bool {
    let error = message.first().and_then(|line| line.split_once(": error: expected "));
    let Some((wanted, _)) = error.and_then(|(_, rest)| rest.split_once(" before ")) else {
        return false;
    };
    wanted.trim_start_matches(['\'', '‘']).starts_with([';', ',', ')', '}'])
}

/// Whether this is a line such as `game.c:3:14: error: ...`. Quoted source is indented.
fn is_error_at_a_line(line: &str) -> bool {
    let place = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "));
    !line.starts_with(' ')
        && place.is_some_and(|(place, _)| place.ends_with(|last: char| last.is_ascii_digit()))
}

fn program(dir: &BuildDir, main: &ObjectFile, parts: &[&ObjectFile]) -> Result<Built, BuildError> {
    let executable = main.path.with_extension("game");
    if let Some(message) = link(dir, main, parts, &executable)? {
        return explain_link_error(dir, main, parts, message);
    }
    // A confined linker can't change a file's mode.
    give_all_rights(&executable)?;
    let clock = if parts.iter().chain([&main]).any(|object| object.has('U', "time")) {
        ClockUse::Shifted
    } else {
        ClockUse::of_files(parts.iter().chain([&main]).map(|object| &object.path))
    };
    // It needs the libraries that came with its compiler.
    let (compiler, _) = compiler_for(dir, &main.source)?;
    let mut program = dir.program(&Tool { executable, ..compiler }, Vec::new())?;
    program.clock = clock;
    Ok(Built::Program(program))
}

/// Links a program, and gives the linker's message if that fails.
fn link(
    dir: &BuildDir,
    main: &ObjectFile,
    parts: &[&ObjectFile],
    executable: &Path,
) -> Result<Option<Vec<String>>, BuildError> {
    let runtime = dir.out().join("runtime.c");
    fs::write(&runtime, RUNTIME)?;
    let mut args = vec![OsString::from(&main.path)];
    if !parts.is_empty() {
        // From an archive, the linker takes only the parts that are needed.
        let archive = OsString::from(executable.with_extension("a"));
        let members = parts.iter().map(|part| part.path.clone().into());
        let words: Vec<_> = ["rcs".into(), archive.clone()].into_iter().chain(members).collect();
        dir.run(&Tool::find("ar")?, &words)?;
        args.push(archive);
    }
    if is_main_void(dir, main)? {
        args.extend(["-DMAIN_IS_VOID", "-Wl,--wrap=main"].map(OsString::from));
    }
    // `-x` comes last, since `c++` leaves out its own library if `-x` comes before the object.
    args.extend(["-w".into(), "-x".into(), "c".into(), runtime.into()]);
    args.extend(["-lm".into(), "-ldl".into(), "-pthread".into(), "-o".into(), executable.into()]);
    let has_cpp = parts.iter().chain([&main]).any(|object| is_cpp(&object.source));
    let output = dir.run(&Tool::find(if has_cpp { "c++" } else { "cc" })?, &args)?;
    let stderr = output.stderr.replace(&format!("{}/", dir.out().display()), "");
    Ok((!output.has_succeeded).then(|| message_from(&stderr, |_| true)))
}

fn is_main_void(dir: &BuildDir, main: &ObjectFile) -> Result<bool, BuildError> {
    if !cfg!(target_os = "linux") || is_cpp(&main.source) {
        return Ok(false);
    }
    let warnings = run_compiler(dir, &main.source, &["-fsyntax-only", "-Wmain"])?.stderr;
    Ok(warnings
        .lines()
        .any(|line| line.contains("warning: return type of") && line.contains("-Wmain")))
}

/// A name that is defined nowhere is the author's error, unless it is in a library, or in a file
/// beside the one that was handed in.
fn explain_link_error(
    dir: &BuildDir,
    main: &ObjectFile,
    parts: &[&ObjectFile],
    message: Vec<String>,
) -> Result<Built, BuildError> {
    let mut includes = parts.iter().chain([&main]).flat_map(|object| &object.includes);
    let needs_library =
        includes.any(|file| LIBRARY_HEADERS.iter().any(|name| file.ends_with(name)));
    let is_about_a_name = message.iter().any(|line| {
        ["undefined", "Undefined", "multiple definition", "duplicate symbol"]
            .iter()
            .any(|words| line.contains(words))
    });
    Ok(if needs_library || !is_about_a_name {
        Built::Refused(BuildError::ToolFailed { tool: "ld".to_owned(), message })
    } else if parts.iter().chain([&main]).any(|object| is_for_windows(dir, &object.includes)) {
        Built::Refused(BuildError::NeedsWindows(message))
    } else if dir.submission.file.is_some() && links_with_neighbours(dir, main)? {
        Built::Refused(BuildError::NeedsNeighbours(message))
    } else {
        Built::NotCompiled(message)
    })
}

/// The program that this makes is never run, because the neighbours may be somebody else's.
fn links_with_neighbours(dir: &BuildDir, own: &ObjectFile) -> Result<bool, BuildError> {
    let mut files = dir.submission.neighbours();
    files.retain(|file| Language::C.can_import(file) || Language::Cpp.can_import(file));
    dir.add(files.clone())?;
    files.retain(|file| Language::of(file).is_some() && *file != own.source);
    let mut objects = Vec::new();
    for (index, file) in files.iter().enumerate() {
        objects.extend(compile(dir, file, &[], &format!("neighbour-{index}.o"))?);
    }
    if !own.has_main() {
        return Ok(objects.iter().any(ObjectFile::has_main));
    }
    let parts: Vec<_> = objects.iter().filter(|object| !object.has_main()).collect();
    let executable = dir.out().join("with-neighbours");
    Ok(!parts.is_empty() && link(dir, own, &parts, &executable)?.is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_may_have_spaces_in_its_names_and_go_on_over_lines() {
        let words = words_of_rule("rule: my\\ game.c \\\n ./a/../it's.h\n");
        assert_eq!(words, ["rule:", "my game.c", "it's.h"].map(PathBuf::from));
    }

    #[test]
    fn only_an_error_at_a_line_is_the_authors() {
        assert!(is_error_at_a_line("game.c:1:10: error: expected ')'"));
        assert!(!is_error_at_a_line("    1 | puts(\"game.c:1: error: out of memory\");"));
        assert!(!is_error_at_a_line("cc: fatal error: Killed signal terminated program cc1"));
    }
}
