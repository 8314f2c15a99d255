//! C and C++. Each file is compiled alone, and each one that has a `main` is linked with whichever
//! of the others it needs.

use std::{
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use super::{
    dir::{BuildDir, Candidate, ToolOutput, argument, message_from},
    tool::Tool,
};
use crate::{
    error::BuildError,
    run::{ClockUse, Program, folder::give_all_rights},
    source::{Language, simplified},
};

const RUNTIME: &str = include_str!("runtime.c");
/// Our stand-ins for the headers of Windows, under each name that they are included by.
const WINDOWS_HEADERS: [(&str, &str); 3] = [
    ("conio.h", include_str!("windows/conio.h")),
    ("windows.h", include_str!("windows/windows.h")),
    ("Windows.h", include_str!("windows/windows.h")),
];
/// The standard headers that other compilers bring in through others, so that authors forget them.
const C_HEADERS: &str = "ctype.h limits.h stdbool.h stdio.h stdlib.h string.h time.h";
const CPP_HEADERS: &str = "algorithm array cctype climits cmath cstdint cstdio cstdlib cstring ctime functional iomanip limits memory numeric sstream stdexcept string tuple utility vector";
/// How the compiler begins to tell of an error that no other compiler would let pass.
const SYNTAX_ERRORS: [&str; 15] = [
    "expected ';'",
    "expected ','",
    "expected ')' before ';'",
    "expected ')' before '{'",
    "expected '}'",
    "expected ']'",
    "expected expression",
    "expected primary-expression",
    "expected declaration",
    "expected identifier or '('",
    "expected unqualified-id",
    "expected statement",
    "missing terminating",
    "unterminated",
    "'else' without",
];

/// A source file that has been compiled.
struct ObjectFile {
    source: PathBuf,
    path: PathBuf,
    /// Each name that it defines or uses, after the letter by which `nm` says which.
    symbols: Vec<String>,
    /// The flags that it needed.
    flags: Vec<String>,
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
    for (name, text) in WINDOWS_HEADERS {
        dir.write(&format!("windows/{name}"), text)?;
    }
    let mut lists = Vec::new();
    for source in sources {
        lists.push(gather_includes(dir, source)?);
    }
    let mut objects = Vec::new();
    let mut candidates = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        // A file that another one includes must not be compiled a second time.
        if lists.iter().any(|list| list.contains(source)) {
            continue;
        }
        match compile(dir, source, &format!("{index}.o")) {
            Ok(object) => objects.push(object),
            Err(error) => candidates.push(Candidate { main: source.clone(), built: Err(error) }),
        }
    }
    let (mains, parts): (Vec<_>, Vec<_>) = objects.iter().partition(|object| object.has_main());
    for main in mains {
        candidates.push(Candidate { main: main.source.clone(), built: program(dir, main, &parts) });
    }
    Ok(candidates)
}

/// The compiler for a file, and the arguments that name the file. Beginners' programs often rely on
/// undefined behaviour that the optimiser would expose, so we ask for none.
fn compiler_for(dir: &BuildDir, source: &Path) -> Result<(Tool, Vec<OsString>), BuildError> {
    // Without `-x`, a compiler would take `GAME.C` for C++.
    let (compiler, language) = if is_cpp(source) { ("c++", "c++") } else { ("cc", "c") };
    let mut args = ["-iquote", ".", "-idirafter", ".", "-x", language].map(OsString::from).to_vec();
    for folder in ["include", "headers"].iter().filter(|name| dir.files().join(name).is_dir()) {
        args.push(format!("-I{folder}").into());
    }
    args.extend(["-idirafter".into(), dir.out().join("windows").into(), argument(source)]);
    Ok((Tool::find(compiler)?, args))
}

fn run_compiler(
    dir: &BuildDir,
    source: &Path,
    more: &[impl AsRef<OsStr>],
) -> Result<ToolOutput, BuildError> {
    let (compiler, mut args) = compiler_for(dir, source)?;
    args.extend(more.iter().map(|arg| arg.as_ref().to_owned()));
    dir.run(&compiler, &args)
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
        dir.add(&dir.submission, wanted)?;
    }
}

/// The words of a rule for `make`: its target, the source, and then what that includes.
fn words_of_rule(rule: &str) -> Vec<PathBuf> {
    let rule =
        rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words = rule.split_ascii_whitespace();
    words.map(|word| simplified(Path::new(&word.replace('\0', " ")))).collect()
}

fn compile(dir: &BuildDir, source: &Path, name: &str) -> Result<ObjectFile, BuildError> {
    let path = dir.out().join(name);
    let compile_with = |flags: &[String]| {
        let usual = ["-w", "-fmax-errors=20", "-c", "-o"].map(OsStr::new);
        let args = flags.iter().map(OsStr::new).chain(usual).chain([path.as_os_str()]);
        run_compiler(dir, source, &args.collect::<Vec<_>>())
    };
    let mut flags = Vec::new();
    let first = compile_with(&flags)?;
    if !first.has_succeeded {
        let mut stderr = String::new();
        for lenient in lenient_flags(source, &first.stderr) {
            let output = compile_with(&lenient)?;
            if output.has_succeeded {
                flags = lenient;
                break;
            }
            stderr = output.stderr;
        }
        if flags.is_empty() {
            let message = message_from(&first.stderr, is_error_at_a_line);
            // The last flags are for the newest standard, so an error that they keep is no new syntax.
            return Err(if has_syntax_error(&first.stderr) && has_syntax_error(&stderr) {
                BuildError::Syntax(message)
            } else {
                dir.tool_failed(&compiler_for(dir, source)?.0, message)
            });
        }
    }
    let listed = dir.run(&Tool::find("nm")?, &["-g".as_ref(), path.as_os_str()])?.stdout;
    let symbols = listed.lines().filter_map(|line| {
        let mut words = line.split_whitespace().rev();
        let name = words.next()?;
        Some(format!("{} {name}", words.next()?))
    });
    Ok(ObjectFile { source: source.to_owned(), path, symbols: symbols.collect(), flags })
}

/// Flags that make this compiler accept what others do, for a file that has failed with this message.
/// The first add the headers that the message suggests. The second add all the usual ones, whose names
/// may clash with the program's own, and ask for the newest standard.
fn lenient_flags(source: &Path, stderr: &str) -> [Vec<String>; 2] {
    let suggested = stderr.lines().filter(|line| !line.starts_with(' '));
    let suggested =
        suggested.filter_map(|line| Some(line.split_once("#include <")?.1.split_once('>')?.0));
    let (older, newest, usual) = if is_cpp(source) {
        ("-std=gnu++14", "-std=gnu++2b", CPP_HEADERS)
    } else {
        ("-std=gnu17", "-std=gnu2x", C_HEADERS)
    };
    let flags = |standard: &str, headers: Vec<&str>| {
        let headers = headers.into_iter().flat_map(|header| ["-include", header]);
        [standard, "-fpermissive"].into_iter().chain(headers).map(str::to_owned).collect()
    };
    [
        flags(older, suggested.clone().collect()),
        flags(newest, suggested.chain(usual.split(' ')).collect()),
    ]
}

/// Whether the first error in a message is one of syntax.
fn has_syntax_error(stderr: &str) -> bool {
    let first = stderr.lines().find(|line| is_error_at_a_line(line)).unwrap_or_default();
    let first = first.replace(['‘', '’'], "'");
    SYNTAX_ERRORS.iter().any(|words| first.contains(&format!(": error: {words}")))
}

/// Whether this is a line such as `game.c:3:14: error: ...`. Quoted source is indented.
fn is_error_at_a_line(line: &str) -> bool {
    let place = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "));
    !line.starts_with(' ')
        && place.is_some_and(|(place, _)| place.ends_with(|last: char| last.is_ascii_digit()))
}

fn program(
    dir: &BuildDir,
    main: &ObjectFile,
    parts: &[&ObjectFile],
) -> Result<Program, BuildError> {
    let executable = main.path.with_extension("game");
    let (compiler, _) = compiler_for(dir, &main.source)?;
    if let Some(message) = link(dir, main, parts, &executable)? {
        return Err(dir.tool_failed(&compiler, message));
    }
    // A confined linker can't change a file's mode.
    give_all_rights(&executable)?;
    let clock = if parts.iter().chain([&main]).any(|object| object.has('U', "time")) {
        ClockUse::Shifted
    } else {
        ClockUse::of_files(parts.iter().chain([&main]).map(|object| &object.path))
    };
    // It needs the libraries that came with its compiler.
    Ok(Program { clock, ..dir.program(&Tool { executable, ..compiler }, Vec::new())? })
}

/// Links a program, and gives the linker's message if that fails.
fn link(
    dir: &BuildDir,
    main: &ObjectFile,
    parts: &[&ObjectFile],
    executable: &Path,
) -> Result<Option<Vec<String>>, BuildError> {
    let runtime = dir.write("runtime.c", RUNTIME)?;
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
    let flags = [&main.flags[..], &["-fsyntax-only", "-Wmain"].map(str::to_owned)].concat();
    let warnings = run_compiler(dir, &main.source, &flags)?.stderr;
    Ok(warnings
        .lines()
        .any(|line| line.contains("warning: return type of") && line.contains("-Wmain")))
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
    fn an_unknown_name_is_no_syntax_error_even_if_it_leads_to_one() {
        let semicolon = "game.c:2:9: error: expected ‘;’ before ‘window’\n";
        assert!(has_syntax_error(semicolon));
        assert!(!has_syntax_error(&format!("game.c:2:4: error: ‘HWND’ undeclared\n{semicolon}")));
        // This is all that g++ says of `Game(CString name)`.
        assert!(!has_syntax_error("game.cpp:1:27: error: expected ‘)’ before ‘name’"));
    }

    #[test]
    fn only_an_error_at_a_line_is_the_authors() {
        assert!(is_error_at_a_line("game.c:1:10: error: expected ')'"));
        assert!(!is_error_at_a_line("    1 | puts(\"game.c:1: error: out of memory\");"));
        assert!(!is_error_at_a_line("cc: fatal error: Killed signal terminated program cc1"));
    }
}
