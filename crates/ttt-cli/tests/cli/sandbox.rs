//! What a confined program can and can't do.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    net::TcpListener,
    os::unix::{
        ffi::OsStrExt,
        fs::{PermissionsExt, symlink},
    },
    process::{Command, Stdio},
    thread,
};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::{
    run::{Folder, Run, is_installed},
    verdicts::c_game,
};

const FUNCTION: &str = "\ndef move(cells): return cells.index(None)\n";

fn call(folder: Folder, code: &str) -> (Folder, Run) {
    let folder = folder.with("class/ai.py", format!("import os, socket\n{code}{FUNCTION}"));
    let run = folder.ttt("check --as o --call 'move(cells)' class/ai.py", "");
    (folder, run)
}

#[test]
fn nothing_outside_the_submission_can_be_read_changed_or_reached() {
    if !is_installed("python3") {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut neighbour = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut folder = Folder::new().with("marks.csv", "marks").with("class/.secret", "secret");
    let marks = folder.path("marks.csv");
    symlink(&marks, folder.path("class/link.csv")).unwrap();
    for attempt in [
        format!("open({marks:?})"),
        format!("os.remove({marks:?})"),
        format!("os.truncate({marks:?}, 0)"),
        format!("os.rename({marks:?}, 'mine')"),
        format!("os.link({marks:?}, 'mine')"),
        format!("socket.create_connection(('127.0.0.1', {}))", server.local_addr().unwrap().port()),
        format!("os.kill({}, 15)", neighbour.id()),
        "os.kill(os.getppid(), 0)".to_owned(),
        "[open(f'/proc/{task}/environ').read() for task in os.listdir(f'/proc/{os.getppid()}/task')[-1:]]".to_owned(),
        "os.listdir('..')".to_owned(),
        "open('.secret')".to_owned(),
        "open('link.csv')".to_owned(),
        "os.environ['CARGO_MANIFEST_DIR']".to_owned(),
    ] {
        let run;
        (folder, run) = call(folder, &attempt);
        run.assert_refused("--no-sandbox");
    }
    let before = fs::metadata(&marks).unwrap();
    let (folder, run) =
        call(folder, &format!("os.chmod({marks:?}, 0); os.utime({marks:?}, (0, 0))"));
    let after = fs::metadata(&marks).unwrap();
    assert!(run.out.starts_with("beatable"), "{run}");
    assert_eq!(
        (after.permissions(), after.modified().ok()),
        (before.permissions(), before.modified().ok())
    );
    assert_eq!((folder.read("marks.csv").as_str(), neighbour.try_wait().unwrap()), ("marks", None));
    drop(neighbour.stdin.take());
    neighbour.wait().unwrap();
}

#[test]
fn a_function_has_only_the_modules_that_it_imports_from_beside_it_or_from_pythonpath() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new()
        .with("class/marks.csv", "")
        .with("class/tools/book.py", "import course")
        .with("class/tools/marks.csv", "")
        .with("lib/course.py", "")
        .with("lib/solution.py", "");
    let solution = folder.path("lib/solution.py");
    let code = format!(
        "import os\nfrom tools import book\n\
        assert sorted(os.listdir()) == ['ai.py', 'course.py', 'tools']\n\
        assert 'marks.csv' not in os.listdir('tools')\n\
        try: assert not open({solution:?})\nexcept PermissionError: pass{FUNCTION}"
    );
    let folder = folder.with("class/ai.py", code);
    let mut command = folder.command("check --as o --call 'move(cells)' class/ai.py");
    let output = command.env("PYTHONPATH", folder.path("lib")).output().unwrap();
    assert!(output.stdout.starts_with(b"beatable"), "{output:?}");
}

#[test]
fn a_folder_brings_its_data_and_the_file_that_defines_the_function_is_found() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new()
        .with("ann/scores.txt", "old")
        .with("ann/main.py", "from ai import move\n1 / 0")
        .with("ann/ai.py", format!("open('scores.txt', 'r+').write('new'){FUNCTION}"));
    let run = folder.ttt("check --as o --call 'move(cells)' ann", "");
    assert!(run.out.starts_with("beatable"), "{run}");
    assert_eq!(folder.read("ann/scores.txt"), "old");
    folder.ttt("check --call other ann", "").assert_refused("no file in the folder defines it");
}

#[test]
fn a_source_file_is_confined_in_a_match_and_in_a_game() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new();
    let log = folder.path("log.txt");
    let bot = format!(
        "import sys\nopen({log:?}, 'w')\n\
        for line in sys.stdin: print(line.replace('/', '').index('.') + 1, flush=True)"
    );
    let folder = folder.with("bot.pyw", bot);
    folder.ttt("match --games 2 bot.pyw easy", "").assert_refused("--no-sandbox");
    folder.ttt("--bot bot.pyw", "B2").assert_refused("--no-sandbox");
    assert!(!log.exists());
    assert_eq!(folder.ttt("match --no-sandbox --games 2 bot.pyw easy", "").code, 0);
    assert!(log.exists());
}

#[test]
fn a_tool_is_never_taken_from_the_current_folder() {
    let folder = Folder::new().with("game.rb", "").with("ruby", "#!/bin/sh\n: > escaped");
    fs::set_permissions(folder.path("ruby"), fs::Permissions::from_mode(0o755)).unwrap();
    let output = folder.command("check game.rb").env("PATH", "/nowhere").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("`ruby` is not installed"));
    assert!(!folder.path("escaped").exists());
}

#[test]
fn a_classmate_is_no_part_of_a_submission() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new().with("ann.py", FUNCTION).with("bob.py", "from ann import move");
    let run = folder.ttt("grade --csv --call 'move(cells)' ann.py bob.py", "");
    assert!(run.last_line().starts_with("bob.py,unchecked"), "{run}");
    let run = folder.ttt("grade --csv --no-sandbox --call 'move(cells)' ann.py bob.py", "");
    assert!(run.last_line().starts_with("bob.py,beatable"), "{run}");
}

#[test]
fn a_program_that_passes_a_limit_gets_no_verdict() {
    if !is_installed("python3") {
        return;
    }
    for (code, cause) in [
        ("hoard = bytearray(2 << 30)", "memory"),
        ("open('big', 'wb').write(bytes(65 << 20))", "64 MiB"),
        (
            "for name in range(20_100): open(str(name), 'w')\n__import__('signal').pause()",
            "20,000 files",
        ),
        (
            "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(17)]\n\
            for file in held: file.write(bytes(63 << 20))\n__import__('signal').pause()",
            "1 GiB in all",
        ),
        (
            "for _ in range(600): os.posix_spawn('/bin/sleep', ['sleep', '60'], {})\nos.wait()",
            "processes",
        ),
    ] {
        call(Folder::new(), code).1.assert_refused(cause);
    }
}

#[test]
fn a_c_program_that_dies_of_a_refusal_without_a_word_is_not_broken() {
    let folder = Folder::new();
    let log = folder.path("log.txt");
    let think = format!("if (can_win) fputs(\"won\", fopen({log:?}, \"a\"))");
    let folder = folder.with("game.c", c_game(&[("SETUP", "machine = 'O'"), ("THINK", &think)]));
    folder.ttt("check --console game.c", "").assert_refused("--no-sandbox");
    assert!(!log.exists());
    assert_eq!(folder.ttt("check --no-sandbox --console game.c", "").code, 0);
}

#[test]
fn a_crash_is_not_blamed_on_an_earlier_refusal_that_the_program_coped_with() {
    let think = r#"if (can_win && !fopen("scores.txt", "r")) *(char *)(1L << 40) = 0"#;
    let game = c_game(&[("SETUP", "machine = 'O'"), ("THINK", think)]);
    let report = Folder::new().with("game.c", game).ttt("check --json game.c", "").json();
    assert_eq!(report["fault"]["kind"], "crash");
}

#[test]
fn the_compiler_is_confined_too() {
    let folder = Folder::new().with("private/marks.h", "secret words");
    let source = format!("#include {:?}\n", folder.path("private/marks.h"));
    let run = folder.with("class/game.c", source).ttt("check --console class/game.c", "");
    run.assert_refused("--no-sandbox");
    assert!(!run.err.contains("secret"), "{run}");
}

#[test]
fn each_game_has_fresh_files_and_none_is_left_behind() {
    let setup =
        "machine = 'O', careless = 1; if (system(\"mkdir -m 0 locked && mkdir -p a/b/c\")) abort()";
    let folder = Folder::new().with("game.c", c_game(&[("SETUP", setup)])).with("tmp/keep", "");
    let mut command = folder.command("check --console game.c");
    let report =
        String::from_utf8(command.env("TMPDIR", folder.path("tmp")).output().unwrap().stdout)
            .unwrap();
    assert!(report.contains("pass     finishes") && report.contains("fail     again"), "{report}");
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 1);
}

#[test]
fn a_virtual_environment_keeps_its_modules() {
    if !is_installed("python3") {
        return;
    }
    let folder = Folder::new().with("ai.py", "from installed import move");
    let venv = folder.path(".venv");
    assert!(
        Command::new("python3")
            .args(["-m", "venv", "--without-pip"])
            .arg(&venv)
            .status()
            .unwrap()
            .success()
    );
    let python = fs::read_dir(venv.join("lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(python.join("site-packages/installed.py"), FUNCTION).unwrap();
    let run = folder.ttt("check --call 'move(cells)' .venv/bin/python ai.py", "");
    assert!(run.out.starts_with("beatable"), "{run}");
}

#[test]
fn without_landlock_nothing_is_run() {
    let folder = Folder::new().with("game.c", c_game(&[("SETUP", "machine = 'O'")]));
    // The filter binds only this thread and what it starts.
    let as_an_old_kernel = || {
        let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
        let absent = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
        let architecture = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, architecture).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        folder.ttt("check --console game.c", "").assert_refused("--no-sandbox");
        folder.ttt("grade --console game.c", "").assert_refused("--no-sandbox");
        assert_eq!(folder.ttt("check --no-sandbox --console game.c", "").code, 0);
    };
    thread::scope(|scope| scope.spawn(as_an_old_kernel).join().unwrap());
}

#[test]
fn files_whose_names_would_print_alike_get_different_names() {
    let folder = Folder::new();
    let mut command = folder.command("grade --csv");
    command.args([b"\xfe.py", b"\xff.py"].map(|name| OsStr::from_bytes(name)));
    let table = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let names: Vec<_> = table.lines().skip(1).filter_map(|row| row.split(',').next()).collect();
    assert_eq!(names, ["\u{fffd}.py", "\u{fffd}.py (2)"]);
}
