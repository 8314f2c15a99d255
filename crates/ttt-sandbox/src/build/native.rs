//! C and C++. Each file is compiled alone, and each one that has a `main` is linked with whichever
//! of the others it needs.

use std::path::{Path, PathBuf};

use super::{
    dir::{BuildDir, Candidate, argument, message_from},
    tool::Tool,
};
use crate::{
    error::BuildError,
    run::{ClockUse, Program, folder::give_all_rights},
    source::Language,
};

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
    /// What `nm` lists: each name that it defines or uses, after a letter that says which.
    symbols: String,
    /// The command that compiled it, with any flags that it needed.
    compiler: Tool,
}

impl ObjectFile {
    /// On macOS, every name begins with an underscore.
    fn has(&self, letter: char, name: &str) -> bool {
        let spellings = [format!(" {letter} {name}"), format!(" {letter} _{name}")];
        self.symbols.lines().any(|line| spellings.iter().any(|symbol| line.ends_with(symbol)))
    }
}

pub fn build(dir: &BuildDir, sources: &[PathBuf]) -> Result<Vec<Candidate>, BuildError> {
    for (name, text) in WINDOWS_HEADERS {
        dir.write(&format!("windows/{name}"), text)?;
    }
    let mut included = Vec::new();
    for source in sources {
        included.extend(gather_includes(dir, source)?);
    }
    let mut objects = Vec::new();
    let mut candidates = Vec::new();
    // A file that another one includes must not be compiled a second time.
    for (index, source) in sources.iter().enumerate().filter(|(_, file)| !included.contains(file)) {
        match compile(dir, source, dir.out.join(format!("{index}.o"))) {
            Ok(object) => objects.push(object),
            Err(error) => candidates.push(Candidate { main: source.clone(), built: Err(error) }),
        }
    }
    let (mains, parts): (Vec<_>, Vec<_>) = objects.iter().partition(|file| file.has('T', "main"));
    for main in mains {
        candidates.push(Candidate { main: main.source.clone(), built: link(dir, main, &parts) });
    }
    Ok(candidates)
}

/// The compiler for a file, with the arguments that name the file. Beginners' programs often rely on
/// undefined behaviour that the optimiser would expose, so we ask for none.
fn compiler_for(dir: &BuildDir, source: &Path) -> Result<Tool, BuildError> {
    // Without `-x`, a compiler would take `GAME.C` for C++.
    let (name, language) = if is_cpp(source) { ("c++", "c++") } else { ("cc", "c") };
    let folders = ["include", "headers"].into_iter().filter(|name| dir.files.join(name).is_dir());
    Ok(Tool::find(name)?
        .with(["-iquote", ".", "-idirafter", ".", "-x", language])
        .with(folders.flat_map(|folder| ["-I", folder]))
        .with(["-idirafter".into(), dir.out.join("windows").into(), argument(source)]))
}

fn is_cpp(source: &Path) -> bool {
    Language::of(source) == Some(Language::Cpp)
}

/// Asks the compiler what a file includes, and adds those files that stand beside the submission.
fn gather_includes(dir: &BuildDir, source: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let language = if is_cpp(source) { Language::Cpp } else { Language::C };
    loop {
        let rule = dir.run(&compiler_for(dir, source)?.with(["-w", "-M", "-MG", "-MT", "rule"]))?;
        let includes: Vec<_> = words_of_rule(&rule.stdout).into_iter().skip(2).collect();
        let mut wanted = includes.clone();
        wanted.retain(|file| language.can_import(file) && dir.submission.may_use(file));
        if !dir.add(&dir.submission, wanted)? {
            return Ok(includes);
        }
    }
}

/// The words of a rule for `make`: its target, the source, and then what that includes.
fn words_of_rule(rule: &str) -> Vec<PathBuf> {
    let rule =
        rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    rule.split_ascii_whitespace().map(|word| path_clean::clean(word.replace('\0', " "))).collect()
}

fn compile(dir: &BuildDir, source: &Path, path: PathBuf) -> Result<ObjectFile, BuildError> {
    let run =
        |tool: &Tool| dir.run(&tool.with(["-w", "-fmax-errors=20", "-c", "-o"]).with([&path]));
    let strict = compiler_for(dir, source)?;
    let first = run(&strict)?;
    let (mut compiler, mut last) = (strict.clone(), first.clone());
    for flags in lenient_flags(source, &first.stderr) {
        if !last.has_succeeded {
            compiler = strict.with(flags);
            last = run(&compiler)?;
        }
    }
    if !last.has_succeeded {
        // The last flags are for the newest standard, so an error that they keep is no new syntax.
        let is_syntax = has_syntax_error(&first.stderr) && has_syntax_error(&last.stderr);
        let message = message_from(&first.stderr, is_error_at_a_line);
        return Err(dir.failure(&compiler.name, message, is_syntax));
    }
    let symbols = dir.run(&Tool::find("nm")?.with(["-g"]).with([&path]))?.stdout;
    Ok(ObjectFile { source: source.to_owned(), path, symbols, compiler })
}

/// Flags that make this compiler accept what others do, for a file that has failed with this message.
/// The first add the headers that the message suggests. The second add all the usual ones, whose names
/// may clash with the program's own, and ask for the newest standard.
fn lenient_flags<'a>(source: &Path, stderr: &'a str) -> [Vec<&'a str>; 2] {
    let suggested = stderr.lines().filter(|line| !line.starts_with(' '));
    let suggested =
        suggested.filter_map(|line| Some(line.split_once("#include <")?.1.split_once('>')?.0));
    let (older, newest, usual) = if is_cpp(source) {
        ("-std=gnu++14", "-std=gnu++2b", CPP_HEADERS)
    } else {
        ("-std=gnu17", "-std=gnu2x", C_HEADERS)
    };
    let include = |header| ["-include", header];
    let suggested: Vec<_> = suggested.flat_map(include).collect();
    let usual: Vec<_> = usual.split(' ').flat_map(include).collect();
    [
        [&[older, "-fpermissive"][..], &suggested].concat(),
        [&[newest, "-fpermissive"][..], &suggested, &usual].concat(),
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

fn link(dir: &BuildDir, main: &ObjectFile, parts: &[&ObjectFile]) -> Result<Program, BuildError> {
    let objects = [parts, &[main]].concat();
    let has_cpp = objects.iter().any(|object| is_cpp(&object.source));
    let mut linker = Tool::find(if has_cpp { "c++" } else { "cc" })?.with([&main.path]);
    if !parts.is_empty() {
        // From an archive, the linker takes only the parts that are needed.
        let archive = main.path.with_extension("a");
        let members = parts.iter().map(|part| &part.path);
        dir.run(&Tool::find("ar")?.with(["rcs"]).with([&archive]).with(members))?;
        linker = linker.with([archive]);
    }
    if is_main_void(dir, main)? {
        linker = linker.with(["-DMAIN_IS_VOID", "-Wl,--wrap=main"]);
    }
    let runtime = dir.write("runtime.c", include_str!("runtime.c"))?;
    let executable = main.path.with_extension("game");
    // `-x` comes last, since `c++` leaves out its own library if `-x` comes before the object.
    linker = linker.with(["-w", "-x", "c"]).with([runtime]);
    let output = dir.run(&linker.with(["-lm", "-ldl", "-pthread", "-o"]).with([&executable]))?;
    if !output.has_succeeded {
        let stderr = output.stderr.replace(&format!("{}/", dir.out.display()), "");
        return Err(dir.failure(&main.compiler.name, message_from(&stderr, |_| true), false));
    }
    // A confined linker can't change a file's mode.
    give_all_rights(&executable)?;
    let clock = if objects.iter().any(|object| object.has('U', "time")) {
        ClockUse::Shifted
    } else {
        ClockUse::of_files(objects.iter().map(|object| &object.path))
    };
    // It needs the libraries that came with its compiler.
    let game = Tool { executable, args: Vec::new(), ..main.compiler.clone() };
    Ok(Program { clock, ..dir.program(&game)? })
}

fn is_main_void(dir: &BuildDir, main: &ObjectFile) -> Result<bool, BuildError> {
    if !cfg!(target_os = "linux") || is_cpp(&main.source) {
        return Ok(false);
    }
    let stderr = dir.run(&main.compiler.with(["-fsyntax-only", "-Wmain"]))?.stderr;
    let says_so = |line: &str| line.contains("warning: return type of") && line.contains("-Wmain");
    Ok(stderr.lines().any(says_so))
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
