//! A child process, whose three pipes each have a thread so that none of them can block ours.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use sim::OutsideCommand;

const LONGEST_LINE_BYTES: u64 = 256 * 1024;
/// Lines that may wait in each direction. A bot that writes more is made to wait.
const UNSENT_LINES: usize = 256;
const UNREAD_LINES: usize = 32;
/// How much of the end of its standard error is kept.
const LAST_WORDS_BYTES: usize = 600;
/// How long it has to exit by itself.
const GRACE: Duration = Duration::from_millis(50);
const EXITED: &str = "it exited";

pub(crate) struct Process {
    child: Child,
    input: SyncSender<String>,
    /// A component has to be `Sync`, and a receiver is not.
    output: Mutex<Receiver<Result<String, String>>>,
    last_words: Arc<Mutex<VecDeque<u8>>>,
    listener: JoinHandle<()>,
    /// Whether it has been through its protocol's greeting.
    pub(crate) greeted: bool,
}

impl Process {
    pub(crate) fn start(command: &OutsideCommand) -> io::Result<Self> {
        let (program, arguments) = command.0.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, so that whatever it starts is stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, unsent) = mpsc::sync_channel::<String>(UNSENT_LINES);
        thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (unread, output) = mpsc::sync_channel(UNREAD_LINES);
        thread::spawn(move || read_lines(stdout, &unread));
        let last_words = Arc::<Mutex<_>>::default();
        let kept = Arc::clone(&last_words);
        let listener = thread::spawn(move || keep_the_end(stderr, &kept));
        Ok(Self {
            child,
            input,
            output: Mutex::new(output),
            last_words,
            listener,
            greeted: false,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn send(&self, line: &str) -> Result<(), String> {
        self.input
            .try_send(format!("{line}\n"))
            .map_err(|error| match error {
                TrySendError::Full(_) => "it does not read its input".into(),
                TrySendError::Disconnected(_) => EXITED.into(),
            })
    }

    /// Its next line, if that comes within `wait`.
    pub(crate) fn receive(&mut self, wait: Duration) -> Result<Option<String>, String> {
        match self
            .output
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .recv_timeout(wait)
        {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(EXITED.into()),
        }
    }

    /// Stops it, and gives the end of its standard error.
    pub(crate) fn last_words(mut self) -> String {
        self.kill();
        wait_briefly(|| self.listener.is_finished());
        let mut bytes = self
            .last_words
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(bytes.make_contiguous())
            .trim()
            .to_owned()
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        // SAFETY: `killpg` touches no memory. The child has not been waited for, so its id, which is
        // its group's, still belongs to it.
        unsafe {
            libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
        }
        self.child.kill().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.send(r#"{"type":"quit"}"#).is_ok() {
            wait_briefly(|| self.listener.is_finished());
        }
        self.kill();
        self.child.wait().ok();
    }
}

fn wait_briefly(done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() && start.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn read_lines(output: impl Read, unread: &SyncSender<Result<String, String>>) {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while (&mut output)
        .take(LONGEST_LINE_BYTES)
        .read_until(b'\n', &mut bytes)
        .is_ok_and(|length| length > 0)
    {
        let line = match bytes.len() as u64 {
            LONGEST_LINE_BYTES => Err(format!(
                "it wrote a line of over {} KiB",
                LONGEST_LINE_BYTES / 1024
            )),
            _ => Ok(String::from_utf8_lossy(&bytes)
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned()),
        };
        if unread.send(line).is_err() {
            return;
        }
        bytes.clear();
    }
}

fn keep_the_end(mut errors: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&buffer[..length]);
        let extra = kept.len().saturating_sub(LAST_WORDS_BYTES);
        kept.drain(..extra);
    }
}
