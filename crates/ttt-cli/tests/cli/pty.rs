//! Runs `ttt` on a real pseudo-terminal, and reads the screen as a terminal would show it.

use std::{
    io::{Read, Write},
    process::{Child, Command, ExitStatus},
    time::{Duration, Instant},
};

use pty_process::blocking::{self, Pty};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    process::{Pid, Signal, kill_process},
    termios::{LocalModes, tcgetattr},
};

pub struct Terminal {
    pty: Pty,
    child: Child,
    parser: vt100::Parser,
}

impl Terminal {
    pub fn start(command: &Command) -> Self {
        let (pty, pts) = blocking::open().unwrap();
        pty.resize(pty_process::Size::new(24, 80)).unwrap();
        let folder = command.get_current_dir().unwrap();
        // The full screen keeps files in the user's folders. On macOS only `HOME` moves those.
        let mut on_pty = blocking::Command::new(command.get_program())
            .args(command.get_args())
            .current_dir(folder)
            .env("HOME", folder)
            .env("XDG_CONFIG_HOME", folder.join("settings"))
            .env("XDG_DATA_HOME", folder.join("data"));
        for (name, value) in command.get_envs() {
            on_pty = match value {
                Some(value) => on_pty.env(name, value),
                None => on_pty.env_remove(name),
            };
        }
        Self { child: on_pty.spawn(pts).unwrap(), pty, parser: vt100::Parser::new(24, 80, 0) }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.pty.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.screen().contents().contains(text) {
            let is_open = self.read();
            assert!(
                is_open && Instant::now() < deadline,
                "no `{text}` in\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// Reads all that is still to come, and says how the program ended.
    pub fn finish(&mut self) -> ExitStatus {
        while self.read() {}
        self.child.wait().unwrap()
    }

    /// Closes the terminal, and says how the program ended.
    #[cfg(target_os = "linux")]
    pub fn hang_up(&mut self) -> ExitStatus {
        self.pty = blocking::open().unwrap().0;
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.child.try_wait().unwrap().is_none() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        self.child.wait().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        tcgetattr(&self.pty).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Takes in what comes within a second, and says whether more may come.
    fn read(&mut self) -> bool {
        let second = Timespec { tv_sec: 1, tv_nsec: 0 };
        if poll(&mut [PollFd::new(&self.pty, PollFlags::IN)], Some(&second)) != Ok(1) {
            return true;
        }
        let mut bytes = [0; 4096];
        let length = self.pty.read(&mut bytes).unwrap_or(0);
        self.parser.process(&bytes[..length]);
        length > 0
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::TERM).finish();
        }
    }
}
