//! The names that Canvas, Moodle and Blackboard give to the submissions in a download.

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::Itertools;
use regex::Regex;

/// What the name of a file or a folder at the top of a download says.
#[derive(Default)]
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

/// The forms of the names, in the order in which they are tried. A `page` is one that the platform
/// itself wrote.
static FORMS: LazyLock<[(Platform, Regex); 4]> = LazyLock::new(|| {
    // `Name_id_assignsubmission_file`. After one more `_`, a file has its original name. The default
    // group has no id.
    let moodle =
        r"(?<start>(?<student>.*?)(_(?<id>\d*))?)_assignsubmission_[^_]*((?<last>_)(?<file>.*))?";
    // `Title_user_attempt_DATE_original`, where the word `attempt` may be translated. The receipt for
    // an attempt has `.txt` after its date.
    let blackboard =
        r"(?<student>.*?_.*?)_[^_]*_(?<version>\d{4}(-\d\d){5})(_(?<file>.*)|\.(?<page>txt))";
    // `name_[LATE_]id_number_original`, or `name_[LATE_]id_text.html` for text that was typed in. In
    // anonymous grading there is no name, and the id is `anon_` and some letters.
    let canvas = r"((?<version>\d+)_(?<file>.+)|(?<page>text\.html|link\.html))";
    [
        (Platform::Moodle, form(moodle)),
        (Platform::Blackboard, form(blackboard)),
        (Platform::Canvas, form(&format!("(LATE_)?(?<student>anon)_(?<id>[^_]*)_{canvas}"))),
        (Platform::Canvas, form(&format!(r"(?<student>.*?)(_LATE)?_(?<id>\d+)_{canvas}"))),
    ]
});

impl<'a> ExportName<'a> {
    /// Only Moodle names folders.
    pub fn parse(name: &'a str, is_file: bool) -> Option<Self> {
        let mut forms = FORMS.iter().filter(|form| is_file || form.0 == Platform::Moodle);
        let (platform, parts) = forms.find_map(|form| Some((form.0, form.1.captures(name)?)))?;
        let part = |name| parts.name(name).map_or("", |part| part.as_str());
        let [student, id, version, file, page] =
            ["student", "id", "version", "file", "page"].map(part);
        // A page holds no program, so it gets the name of a hidden file.
        let original = if page.is_empty() { file.to_owned() } else { format!(".{page}") };
        let feedback_folder = (platform == Platform::Moodle)
            .then(|| format!("{}_assignsubmission_file{}", part("start"), part("last")));
        Some(Self { platform, student, id, version, original, feedback_folder, ..Self::default() })
    }

    /// A name that no platform gave is that of a student, and of their file.
    fn plain(name: &'a str, is_file: bool) -> Self {
        let original = if is_file { name.trim_start_matches('.') } else { "" };
        Self { student: name, original: original.to_owned(), ..Self::default() }
    }
}

/// Reads each name, given whether it is that of a file. Some things show only in all of them together.
pub fn parse_all<'a>(
    names: impl Iterator<Item = (&'a str, bool)>,
) -> BTreeMap<&'a str, ExportName<'a>> {
    let parse = |(name, is_file)| {
        let export = ExportName::parse(name, is_file);
        (name, export.unwrap_or_else(|| ExportName::plain(name, is_file)))
    };
    let mut exports: BTreeMap<_, _> = names.map(parse).collect();
    let from = |platform| exports.values().filter(move |export| export.platform == platform);
    // The members of a group share a file and its number. If two different files have one number, the
    // names only look like Canvas's.
    let numbered = from(Platform::Canvas).filter(|file| !file.version.is_empty());
    let files = numbered.unique_by(|file| (file.version, &file.original));
    let is_canvas = files.map(|file| file.version).all_unique();
    let namesakes = from(Platform::Canvas).counts_by(|file| (file.id, as_uploaded(&file.original)));
    let last_attempts: BTreeMap<_, _> =
        from(Platform::Blackboard).map(|file| (file.student, file.version)).collect();
    let title = shared_title(&last_attempts.keys().copied().collect_vec());

    for (name, export) in &mut exports {
        match export.platform {
            Platform::Canvas if !is_canvas => *export = ExportName::plain(name, true),
            Platform::Canvas if namesakes[&(export.id, as_uploaded(&export.original))] == 1 => {
                export.original = as_uploaded(&export.original);
            }
            Platform::Blackboard => {
                export.is_superseded = export.version != last_attempts[export.student];
                export.student = &export.student[title..];
            }
            _ => {}
        }
    }
    exports
}

/// The length of the title that begins each `Title_user`. Either part may have underscores.
fn shared_title(names: &[&str]) -> usize {
    let Some(first) = names.first() else { return 0 };
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| names.iter().all(|name| name.starts_with(&first[..end]))).unwrap_or(0)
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
