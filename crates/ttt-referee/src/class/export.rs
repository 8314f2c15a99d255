//! The names that Canvas, Moodle and Blackboard give to the submissions in a download.

use std::{collections::BTreeMap, sync::LazyLock};

use regex::{Captures, Regex};

/// What the name of a file or a folder at the top of a download says.
#[derive(Clone, Debug, Default)]
pub struct ExportName<'a> {
    pub platform: Platform,
    pub student: &'a str,
    pub id: &'a str,
    /// Canvas's number for the file, or the date of the attempt in Blackboard.
    version: &'a str,
    /// The name that the student gave the file. It is empty for a folder.
    pub original: String,
    /// The folder in which Moodle looks for this student's feedback.
    pub feedback_folder: Option<String>,
    /// Whether it is a part of an attempt that the student has followed with another.
    pub is_superseded: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    #[default]
    None,
    Canvas,
    Moodle,
    Blackboard,
}

impl<'a> ExportName<'a> {
    pub fn parse(name: &'a str, is_file: bool) -> Option<Self> {
        moodle(name).or_else(|| blackboard(name).or_else(|| canvas(name)).filter(|_| is_file))
    }
}

/// Reads each name, given whether it is that of a file. Some things show only in all of them together.
pub fn parse_all<'a>(
    names: impl Iterator<Item = (&'a str, bool)>,
) -> BTreeMap<&'a str, ExportName<'a>> {
    let parsed: Vec<_> =
        names.map(|(name, is_file)| (name, is_file, ExportName::parse(name, is_file))).collect();
    let from = |platform| {
        parsed.iter().filter_map(move |(.., export)| {
            export.as_ref().filter(|export| export.platform == platform)
        })
    };
    // The members of a group share a file and its number. If two different files have one number, the
    // names only look like Canvas's.
    let mut files = BTreeMap::new();
    let is_canvas = from(Platform::Canvas).all(|file| {
        file.version.is_empty()
            || *files.entry(file.version).or_insert(&file.original) == &file.original
    });
    let mut namesakes = BTreeMap::<_, usize>::new();
    for file in from(Platform::Canvas) {
        *namesakes.entry((file.id, as_uploaded(&file.original))).or_default() += 1;
    }
    let last_attempts: BTreeMap<_, _> =
        from(Platform::Blackboard).map(|file| (file.student, file.version)).collect();
    let title = shared_title(&last_attempts.keys().copied().collect::<Vec<_>>());

    let mut exports = BTreeMap::new();
    for (name, is_file, export) in &parsed {
        let original =
            if *is_file { name.trim_start_matches('.').to_owned() } else { String::new() };
        let export =
            export.clone().filter(|export| is_canvas || export.platform != Platform::Canvas);
        let mut export =
            export.unwrap_or(ExportName { student: name, original, ..ExportName::default() });
        if export.platform == Platform::Canvas
            && namesakes[&(export.id, as_uploaded(&export.original))] == 1
        {
            export.original = as_uploaded(&export.original);
        } else if export.platform == Platform::Blackboard {
            export.is_superseded = export.version != last_attempts[export.student];
            export.student = &export.student[title..];
        }
        exports.insert(*name, export);
    }
    exports
}

/// The length of the title that begins each `Title_user`. Either part may have underscores.
fn shared_title(names: &[&str]) -> usize {
    let Some(first) = names.first() else { return 0 };
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| names.iter().all(|name| name.starts_with(&first[..end]))).unwrap_or(0)
}

/// Reads `Name_id_assignsubmission_file`. After one more `_`, a file has its original name. The
/// default group has no id.
fn moodle(name: &str) -> Option<ExportName<'_>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        form(
            r"(?<start>(?<student>.*?)(_(?<id>\d*))?)_assignsubmission_[^_]*((?<last>_)(?<file>.*))?",
        )
    });
    let parts = FORM.captures(name)?;
    let folder = format!("{}_assignsubmission_file{}", &parts["start"], part(&parts, "last"));
    Some(ExportName { feedback_folder: Some(folder), ..export_name(Platform::Moodle, &parts) })
}

/// Reads `Title_user_attempt_DATE_original`, where the word `attempt` may be translated. The receipt
/// for an attempt has `.txt` after its date.
fn blackboard(name: &str) -> Option<ExportName<'_>> {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        form(r"(?<student>.*?_.*?)_[^_]*_(?<version>\d{4}(-\d\d){5})(_(?<file>.*)|\.(?<page>txt))")
    });
    Some(export_name(Platform::Blackboard, &FORM.captures(name)?))
}

/// Reads `name_[LATE_]id_number_original`, or `name_[LATE_]id_text.html` for text that was typed
/// in. In anonymous grading there is no name, and the id is `anon_` and some letters.
fn canvas(name: &str) -> Option<ExportName<'_>> {
    static FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"(LATE_)?(?<student>anon)_(?<id>[^_]*)", r"(?<student>.*?)(_LATE)?_(?<id>\d+)"].map(
            |who| {
                form(&format!(
                    r"{who}_((?<version>\d+)_(?<file>.+)|(?<page>text\.html|link\.html))"
                ))
            },
        )
    });
    Some(export_name(Platform::Canvas, &FORMS.iter().find_map(|form| form.captures(name))?))
}

/// A page that the platform itself wrote holds no program, so it gets the name of a hidden file.
fn export_name<'a>(platform: Platform, parts: &Captures<'a>) -> ExportName<'a> {
    let [student, id, version, file, page] =
        ["student", "id", "version", "file", "page"].map(|name| part(parts, name));
    let original = if page.is_empty() { file.to_owned() } else { format!(".{page}") };
    ExportName { platform, student, id, version, original, ..ExportName::default() }
}

/// Each time that Canvas copies a file to where its name is taken, it adds a number to the name, or
/// from the eighth time a UUID. This takes them all off again.
fn as_uploaded(name: &str) -> String {
    static FORM: LazyLock<Regex> = LazyLock::new(|| {
        form(r"(?<stem>.+?)(-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})*(?<end>\.[^.]*)?")
    });
    FORM.replace(name, "$stem$end").into_owned()
}

/// A pattern that a whole name must match.
fn form(pattern: &str) -> Regex {
    Regex::new(&format!("(?s)^{pattern}$")).expect("the pattern is valid")
}

fn part<'a>(parts: &Captures<'a>, name: &str) -> &'a str {
    parts.name(name).map_or("", |part| part.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The student, the id and the original name of each file that counts.
    fn parts(names: &[&str]) -> Vec<String> {
        let exports = parse_all(names.iter().map(|&name| (name, true)));
        let exports = names.iter().map(|name| &exports[name]).filter(|name| !name.is_superseded);
        exports.map(|name| [name.student, name.id, &name.original].join("|")).collect()
    }

    #[test]
    fn each_platforms_names_are_taken_apart() {
        for (name, expected) in [
            ("ann_101_9001_my_game_2_b.c", "ann|101|my_game_2_b.c"),
            ("de_la_cruz_LATE_102_9002_a.py", "de_la_cruz|102|a.py"),
            ("LATE_anon_x8Kq2_9003_a.py", "anon|x8Kq2|a.py"),
            ("cat_103_text.html", "cat|103|.text.html"),
            ("lab_3_game.py", "lab_3_game.py||lab_3_game.py"),
            ("Ann B_11_assignsubmission_file", "Ann B|11|"),
            ("Ann_B_11_assignsubmission_file_", "Ann_B|11|"),
            ("Ann B_11_assignsubmission_file_my_game.c", "Ann B|11|my_game.c"),
            ("Default group_assignsubmission_file_game.c", "Default group||game.c"),
            ("Ann B__assignsubmission_file_game.c", "Ann B||game.c"),
            ("Lab 3_ann12_attempt_2026-10-01-12-00-00_my_game.c", "ann12||my_game.c"),
            ("Lab_3_1234_intento_2026-10-01-12-00-00.txt", "1234||.txt"),
        ] {
            assert_eq!(parts(&[name]), [expected]);
        }
    }

    #[test]
    fn what_canvas_adds_to_a_name_is_taken_off() {
        let names =
            ["game-1-12.c", "a-3f0c2c1e-7b1a-4c55-9d0e-5a6b7c8d9e0f-1.h", "tic-tac.c", "-1.c"];
        assert_eq!(names.map(as_uploaded), ["game.c", "a.h", "tic-tac.c", "-1.c"]);
    }

    #[test]
    fn two_files_of_one_student_keep_the_numbers_that_tell_them_apart() {
        assert_eq!(parts(&["ann_1_8_a.c", "ann_1_9_a-1.c"]), ["ann|1|a.c", "ann|1|a-1.c"]);
    }

    #[test]
    fn a_group_shares_a_number_but_different_files_do_not() {
        assert_eq!(parts(&["ann_1_9_a.c", "bob_2_9_a.c"]), ["ann|1|a.c", "bob|2|a.c"]);
        assert_eq!(
            parts(&["hw_1_9_a.c", "hw_1_9_b.c"]),
            ["hw_1_9_a.c||hw_1_9_a.c", "hw_1_9_b.c||hw_1_9_b.c"]
        );
    }

    #[test]
    fn blackboards_users_may_have_underscores_and_only_their_last_attempts_count() {
        let names = [
            "Lab_3_ann_lee_attempt_2026-10-01-12-00-00_old.c",
            "Lab_3_ann_lee_attempt_2026-10-02-09-00-00_new.c",
            "Lab_3_bob_lee_attempt_2026-10-01-12-00-00_game.c",
        ];
        assert_eq!(parts(&names), ["ann_lee||new.c", "bob_lee||game.c"]);
    }
}
