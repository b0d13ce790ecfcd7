//! Signals, while the program waits with no time limit for a bot that never answers.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

/// It notes its own id and that of its child, and neither of them ever reads or ends.
const BOT: &str = "import os, subprocess, time
child = subprocess.Popen(['sleep', '600'])
with open('new', 'w') as file: print(os.getpid(), child.pid, file=file)
os.rename('new', 'ids')
time.sleep(600)";

/// Starts a program that ignores one signal, whichever the tests themselves were told to ignore.
const STARTER: &str = "import os, signal, sys
for name in ['SIGINT', 'SIGTERM', 'SIGHUP']:
    signal.signal(getattr(signal, name), signal.SIG_IGN if name == sys.argv[1] else signal.SIG_DFL)
os.execv(sys.argv[2], sys.argv[2:])";

struct Waiting {
    program: Child,
    bots: String,
    folder: TempDir,
}

impl Waiting {
    fn start(command: &str, ignored: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bot.py"), BOT).unwrap();
        let program = Command::new("python3")
            .args(["-c", STARTER, ignored, env!("CARGO_BIN_EXE_arcade")])
            .args(command.split(' '))
            .args(["--seat", "rookie", "--seat", "exec:python3 bot.py"])
            .args(["--bot-timeout", "0", "--jobs", "1"])
            .env("ARCADE_DATA_DIR", folder.path())
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let bots = eventually(|| fs::read_to_string(folder.path().join("ids")).ok());
        Self {
            program,
            bots,
            folder,
        }
    }

    fn send(&self, signal: &str) {
        let id = self.program.id();
        let kill = format!("import os, signal; os.kill({id}, signal.{signal})");
        let status = Command::new("python3").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }

    /// Checks that the program ends, and leaves neither a child nor a replay.
    fn end(mut self) -> Output {
        eventually(|| self.program.try_wait().unwrap());
        for id in self.bots.split_whitespace() {
            eventually(|| has_ended(id).then_some(()));
        }
        assert!(!self.folder.path().join("kept").exists());
        self.program.wait_with_output().unwrap()
    }
}

fn has_ended(id: &str) -> bool {
    let state = match fs::read_to_string(format!("/proc/{id}/stat")) {
        Ok(stat) => stat.rsplit(") ").next().unwrap().into(),
        Err(_) if cfg!(target_os = "linux") => Vec::new(),
        Err(_) => {
            let listed = Command::new("ps").args(["-o", "stat=", "-p", id]).output();
            listed.unwrap().stdout
        }
    };
    matches!(state.trim_ascii().first(), None | Some(b'Z'))
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let found = (0..6000).find_map(|_| {
        sleep(Duration::from_millis(10));
        look()
    });
    found.expect("it never happened")
}

#[test]
fn one_ctrl_c_stops_any_run_with_its_bots_and_counts_no_forfeit() {
    for (command, status, words) in [
        ("match pong --record kept", 1, "interrupted after 0 of 1"),
        ("match tetris", 1, "interrupted after 0 of 1"),
        ("tournament pong", 0, "0 matches from seed"),
        ("tune pong", 1, "interrupted after 0 generations"),
    ] {
        let waiting = Waiting::start(command, "");
        waiting.send("SIGINT");
        let ended = waiting.end();
        let said = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
        assert_eq!(ended.status.code(), Some(status), "{said}");
        assert!(said.contains(words) && !said.contains("forfeit"), "{said}");
    }
}

#[test]
fn a_signal_that_ends_the_program_ends_its_bots() {
    for (signal, number) in [("SIGTERM", 15), ("SIGHUP", 1)] {
        let waiting = Waiting::start("match pong --record kept", "");
        waiting.send(signal);
        let ended = waiting.end();
        assert_eq!(
            (ended.status.signal(), ended.stdout.len()),
            (Some(number), 0)
        );
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for signal in ["SIGHUP", "SIGINT"] {
        let waiting = Waiting::start("match pong", signal);
        waiting.send(signal);
        waiting.send("SIGTERM");
        assert_eq!(waiting.end().status.signal(), Some(15));
    }
}
