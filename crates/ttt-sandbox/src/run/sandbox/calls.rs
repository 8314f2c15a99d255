//! Which system calls a confined program may not make. These are the ways to do harm that need no
//! capability, and that some version of Landlock does not stop: see `seccomp(2)`.

use std::collections::BTreeMap;

use landlock::ABI;
use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

/// With the last two, a program could also hide open files from the limit on disk, in a message to itself.
const NETWORK: &[c_long] =
    &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_sendmsg, libc::SYS_sendmmsg];
/// These reach other processes, or change things that outlast the program.
const OTHER_PROCESSES: &[c_long] = &[
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];
/// Each of these acts on the process in its first argument, where 0 is the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];
/// Each of these signals the process or the thread in its first argument.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// A program sends one of these only to itself, in order to crash.
const CRASH_SIGNALS: &[i32] =
    &[libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP];
/// These would get round the filters or the limits. Programs can do without them, so we answer as
/// a kernel that lacks them does.
const ABSENT: &[c_long] = &[
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
    libc::SYS_clone3,
    libc::SYS_pidfd_open,
    libc::SYS_pidfd_send_signal,
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_fallocate,
    libc::SYS_userfaultfd,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
];
/// These change a file's mode, owner, times or attributes, which Landlock does not cover. A filter
/// can't see which file is meant, so they all seem to succeed, and do nothing.
const IGNORED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
/// The older forms of those, which only x86-64 still has.
#[cfg(target_arch = "x86_64")]
const ALSO_IGNORED: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const ALSO_IGNORED: &[c_long] = &[];

/// The number of the newest call that these lists were checked against. All later ones are absent,
/// and so are those of the x32 interface, which have far higher numbers.
const NEWEST_CALL: u32 = 450;
/// The `fcntl` command that names a thread to be signalled when a file is ready.
const F_SETOWN_EX: i32 = 15;

/// For each call, the cases in which it is matched. An empty list matches it always.
type Cases = BTreeMap<c_long, Vec<SeccompRule>>;

/// Restricts this thread, on a kernel with this version of Landlock.
pub fn restrict(landlock: ABI) -> Result<(), Error> {
    apply_filter(&newer_calls_are_absent())?;
    apply(always(ABSENT), errno(libc::ENOSYS))?;
    apply(always(&[IGNORED, ALSO_IGNORED].concat()), errno(0))?;
    // Where no signal is allowed, `abort` must still end the program, and not fail with an error.
    if landlock < ABI::V6 {
        let crashes = Cases::from([
            (libc::SYS_kill, when_any(1, !0, CRASH_SIGNALS)?),
            (libc::SYS_tkill, when_any(1, !0, CRASH_SIGNALS)?),
            (libc::SYS_tgkill, when_any(2, !0, CRASH_SIGNALS)?),
        ]);
        apply(crashes, SeccompAction::KillProcess)?;
    }
    apply(denied(landlock)?, errno(libc::EACCES))
}

fn denied(landlock: ABI) -> Result<Cases, BackendError> {
    let mut cases = always(&[NETWORK, OTHER_PROCESSES].concat());
    for &call in ONLY_ON_ITSELF {
        cases.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    // In the process group of another program, a process would outlive its own.
    cases.insert(libc::SYS_setpgid, vec![when(1, SeccompCmpOp::Ne, 0)?]);
    // A pair of datagram sockets could send to any socket that has a name.
    let datagrams = [libc::SOCK_DGRAM, libc::SOCK_RAW];
    cases.insert(libc::SYS_socketpair, when_any(1, 0xf, &datagrams)?);
    cases.insert(libc::SYS_fcntl, when_any(1, !0, &[libc::F_SETOWN, F_SETOWN_EX])?);
    // The second byte of a request says what it is for: a file's flags, or a socket's owner.
    cases.insert(libc::SYS_ioctl, when_any(1, 0xff00, &[0x6600, 0x5800, 0x9400, 0x8900])?);
    let escapes = [libc::CLONE_PARENT, libc::CLONE_NEWUSER].map(|flag| when_bits(0, flag, flag));
    cases.insert(libc::SYS_clone, escapes.into_iter().collect::<Result<_, _>>()?);

    // Before version 6, Landlock lets a program signal anyone. From then on, this thread is the
    // only stranger within its reach.
    let ours = [rustix::process::getpid().as_raw_pid(), rustix::thread::gettid().as_raw_pid()];
    for &call in SIGNALS {
        cases.insert(call, if landlock < ABI::V6 { Vec::new() } else { when_any(0, !0, &ours)? });
    }
    // Before version 3, it lets a program truncate a file without opening it for writing.
    if landlock < ABI::V3 {
        let mask = libc::O_ACCMODE | libc::O_TRUNC;
        let flags = [libc::O_RDONLY | libc::O_TRUNC, mask];
        cases.insert(libc::SYS_truncate, Vec::new());
        cases.insert(libc::SYS_openat, when_any(2, mask, &flags)?);
        #[cfg(target_arch = "x86_64")]
        cases.insert(libc::SYS_open, when_any(1, mask, &flags)?);
    }
    Ok(cases)
}

fn always(calls: &[c_long]) -> Cases {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The cases in which the bits of an argument that `mask` picks have any of these values.
fn when_any(argument: u8, mask: i32, values: &[i32]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| when_bits(argument, mask, value)).collect()
}

fn when_bits(argument: u8, mask: i32, value: i32) -> Result<SeccompRule, BackendError> {
    when(argument, SeccompCmpOp::MaskedEq(mask.cast_unsigned().into()), value)
}

fn when(argument: u8, comparison: SeccompCmpOp, value: i32) -> Result<SeccompRule, BackendError> {
    let value = value.cast_unsigned().into();
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?;
    SeccompRule::new(vec![condition])
}

const fn errno(number: i32) -> SeccompAction {
    SeccompAction::Errno(number.cast_unsigned())
}

/// Takes this action in place of making these calls.
fn apply(cases: Cases, action: SeccompAction) -> Result<(), Error> {
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(cases, SeccompAction::Allow, action, architecture)?;
    apply_filter(&BpfProgram::try_from(filter)?)
}

/// `seccompiler` can't compare a call's number with a bound, so this filter is written out.
fn newer_calls_are_absent() -> [sock_filter; 4] {
    const LOAD_THE_NUMBER: u16 = 0x20;
    const JUMP_IF_GREATER: u16 = 0x25;
    const RETURN: u16 = 0x06;
    [
        sock_filter { code: LOAD_THE_NUMBER, jt: 0, jf: 0, k: 0 },
        sock_filter { code: JUMP_IF_GREATER, jt: 0, jf: 1, k: NEWEST_CALL },
        sock_filter { code: RETURN, jt: 0, jf: 0, k: errno(libc::ENOSYS).into() },
        sock_filter { code: RETURN, jt: 0, jf: 0, k: SeccompAction::Allow.into() },
    ]
}

#[cfg(test)]
mod tests {
    use std::{fs, process::Command, thread};

    use rustix::{
        fs::{Mode, OFlags, open},
        process::{getppid, test_kill_process},
    };

    use super::*;

    #[test]
    fn the_filters_make_up_for_what_the_first_landlock_lacks() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "marks").unwrap();
        thread::scope(|scope| {
            scope.spawn(|| {
                restrict(ABI::V1).unwrap();
                assert!(open(file.path(), OFlags::RDONLY | OFlags::TRUNC, Mode::empty()).is_err());
                assert!(test_kill_process(getppid().unwrap()).is_err());
            });
        });
        assert_eq!(fs::read_to_string(&file).unwrap(), "marks");
    }

    #[test]
    fn a_program_that_may_not_signal_itself_can_still_abort() {
        let abort = || {
            restrict(ABI::V4).unwrap();
            Command::new("sh").args(["-c", "ulimit -c 0; kill -ABRT $$; exit 0"]).status().unwrap()
        };
        assert_eq!(thread::spawn(abort).join().unwrap().code(), None);
    }
}
