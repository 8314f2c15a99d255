//! Which files a confined program may use. Landlock enforces this: see `landlock(7)`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope, path_beneath_rules,
};

use super::Policy;

/// The newest version of Landlock whose rights we use. An older kernel enforces those that it has,
/// and `calls.rs` makes up for the rest.
const VERSION: ABI = ABI::V6;

const SYSTEM: [&str; 11] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/nix/store",
    "/proc",
    "/sys",
];
/// These are readable even if the user works in them.
const ESSENTIAL: [&str; 4] = ["/usr/bin", "/usr/lib", "/usr/include", "/usr/share"];
/// The system's own secrets, which root could read without any capability.
const SECRETS: [&str; 6] = [
    "/etc/shadow",
    "/etc/shadow-",
    "/etc/gshadow",
    "/etc/gshadow-",
    "/etc/ssh",
    "/etc/ssl/private",
];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// The files and folders beneath which a program may read everything.
pub fn readable(policy: &Policy) -> Vec<PathBuf> {
    let mut private = real_paths(&policy.private, &SECRETS);
    private.retain(|path| !ESSENTIAL.iter().any(|folder| Path::new(folder).starts_with(path)));
    let mut readable = Vec::new();
    for root in real_paths(&policy.readable, &SYSTEM) {
        add_without(root, &private, &mut readable);
    }
    readable.sort();
    readable.dedup_by(|later, earlier| later.starts_with(earlier));
    readable
}

fn real_paths(paths: &[PathBuf], more: &[&str]) -> Vec<PathBuf> {
    let all = paths.iter().map(PathBuf::as_path).chain(more.iter().map(Path::new));
    all.flat_map(fs::canonicalize).collect()
}

/// Landlock has no rule that takes a right away. So in place of a folder that holds something
/// private, we allow all else that it holds.
fn add_without(root: PathBuf, private: &[PathBuf], readable: &mut Vec<PathBuf>) {
    if private.contains(&root) || root.is_symlink() {
        return;
    }
    if !private.iter().any(|path| path.starts_with(&root)) {
        return readable.push(root);
    }
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        add_without(entry.path(), private, readable);
    }
}

/// Restricts this thread, and gives the version of Landlock that does so, if any does.
pub fn restrict(readable: &[PathBuf], writable: &[PathBuf]) -> Result<Option<ABI>, RulesetError> {
    let everything = AccessFs::from_all(VERSION);
    let status = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .add_rules(path_beneath_rules(writable, everything))?
        .restrict_self()?;
    let LandlockStatus::Available { effective_abi, .. } = status.landlock else { return Ok(None) };
    Ok((status.ruleset != RulesetStatus::NotEnforced).then_some(effective_abi))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_is_cut_out_of_a_readable_one_but_may_hold_another() {
        let top = tempfile::tempdir().unwrap();
        let top = top.path().canonicalize().unwrap();
        for folder in ["tools", "class/venv", "class/ann"] {
            fs::create_dir_all(top.join(folder)).unwrap();
        }
        std::os::unix::fs::symlink(top.join("class"), top.join("link")).unwrap();
        let mut readable = readable(&Policy {
            readable: vec![top.clone(), top.join("class/venv")],
            private: vec![top.join("class")],
            ..Policy::default()
        });
        readable.retain(|path| path.starts_with(&top));
        assert_eq!(readable, [top.join("class/venv"), top.join("tools")]);
    }
}
