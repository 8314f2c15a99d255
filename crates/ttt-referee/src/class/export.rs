//! The names that Canvas and Moodle give to the submissions in a download.

use std::path::Path;

/// What the name of a file or a folder says.
#[derive(Debug, PartialEq, Eq)]
pub struct ExportName<'a> {
    pub student: &'a str,
    pub id: &'a str,
    /// The number that Canvas gives the file, or nothing.
    pub number: &'a str,
    /// The name that the student gave the file. It is empty for a folder of Moodle's.
    pub original: &'a str,
}

/// Reads `Name_id_assignsubmission_file`. After one more `_`, a file has its original name.
pub fn moodle(name: &str) -> Option<ExportName<'_>> {
    let (start, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = start.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    let original = rest.split_once('_').map_or("", |(_kind, original)| original);
    Some(ExportName { student, id, number: "", original })
}

/// Reads `name_[LATE_]id_number_original`, or `name_[LATE_]id_text.html` for text that was typed
/// in. In anonymous grading there is no name, and the id is `anon_` and some letters.
pub fn canvas(name: &str) -> Option<ExportName<'_>> {
    let anonymous = name.strip_prefix("LATE_").unwrap_or(name).strip_prefix("anon_");
    let (student, (id, rest)) = if let Some(rest) = anonymous {
        ("anon", rest.split_once('_')?)
    } else {
        name.match_indices('_').find_map(|(at, _)| {
            let parts = name[at + 1..].split_once('_').filter(|(id, _)| is_number(id))?;
            Some((name[..at].trim_end_matches("_LATE"), parts))
        })?
    };
    let (number, original) = match rest.split_once('_') {
        Some((number, original)) if is_number(number) && !original.is_empty() => (number, original),
        _ if ["text.html", "link.html"].contains(&rest) => ("", rest),
        _ => return None,
    };
    Some(ExportName { student, id, number, original })
}

/// Canvas calls a file that is uploaded again `game-1.c`. This gives `game.c`.
pub fn without_upload_number(name: &str) -> Option<String> {
    let extension = Path::new(name).extension()?.to_str()?;
    let stem = Path::new(name).file_stem()?.to_str()?;
    let (plain, number) = stem.rsplit_once('-')?;
    (is_number(number) && !plain.is_empty()).then(|| format!("{plain}.{extension}"))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(name: Option<ExportName<'_>>) -> String {
        name.map(|name| [name.student, name.id, name.original].join("|")).unwrap_or_default()
    }

    #[test]
    fn canvas_names_are_taken_apart() {
        for (name, expected) in [
            ("ann_101_9001_my_game_2_b.c", "ann|101|my_game_2_b.c"),
            ("de_la_cruz_LATE_102_9002_a.py", "de_la_cruz|102|a.py"),
            ("LATE_anon_x8Kq2_9003_a.py", "anon|x8Kq2|a.py"),
            ("cat_103_text.html", "cat|103|text.html"),
            ("lab_3_game.py", ""),
            ("game.py", ""),
        ] {
            assert_eq!(parts(canvas(name)), expected, "{name}");
        }
    }

    #[test]
    fn moodle_names_are_taken_apart() {
        for (name, expected) in [
            ("Ann B_11_assignsubmission_file", "Ann B|11|"),
            ("Ann_B_11_assignsubmission_file_", "Ann_B|11|"),
            ("Ann B_11_assignsubmission_file_my_game.c", "Ann B|11|my_game.c"),
            ("Ann B_assignsubmission_file", ""),
        ] {
            assert_eq!(parts(moodle(name)), expected, "{name}");
        }
    }

    #[test]
    fn only_a_number_is_taken_off_a_name() {
        let names = ["game-12.c", "tic-tac.c", "-1.c"].map(without_upload_number);
        assert_eq!(names, [Some("game.c".to_owned()), None, None]);
    }
}
