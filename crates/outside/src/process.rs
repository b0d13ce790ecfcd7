//! A child process, whose three pipes each have a thread so that none of them can block ours.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::echo::Echo;

const LONGEST_LINE_BYTES: u64 = 256 * 1024;
/// Lines that may wait in each direction. A bot that writes more is made to wait.
const UNSENT_LINES: usize = 256;
const UNREAD_LINES: usize = 32;
/// How much of the end of its standard error is kept.
const LAST_WORDS_BYTES: usize = 16 * 1024;
const LAST_WORDS_LINES: usize = 40;
/// How long it has to exit by itself.
const GRACE: Duration = Duration::from_millis(50);
/// How long a busy machine may take to hand over what a stopped process had written.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(500);
const EXITED: &str = "it exited";
const QUIT: &str = "{\"type\":\"quit\"}\n";

/// The program's children by their ids, where the handler of a signal can reach them. It is `None`
/// once they have all been stopped.
static RUNNING: Mutex<Option<BTreeMap<u32, Running>>> = Mutex::new(Some(BTreeMap::new()));

/// A child, together with whatever it starts. Dropping it kills them.
struct Running {
    group: Box<dyn ChildWrapper>,
    input: SyncSender<String>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.group.start_kill().ok();
        // This waits for the child alone, and reaches one that has left its group.
        self.group.inner_mut().kill().ok();
    }
}

/// Stops every outside bot, and lets no other start. It is for a program that has been told to end.
pub fn stop_all_bots() {
    // Held to the end, so that no other caller goes on while a child is left.
    let mut running = lock(&RUNNING);
    let children = running.take().unwrap_or_default();
    for child in children.values() {
        child.input.try_send(QUIT.into()).ok();
    }
    wait_for(GRACE, || children.is_empty());
}

/// What to start, and how.
#[derive(Clone, PartialEq)]
pub(crate) struct Program {
    pub words: Vec<String>,
    /// Where it runs, unless that is where we do.
    pub folder: Option<PathBuf>,
    /// The name under which its standard error is shown as it comes, if it is.
    pub echo: Option<String>,
}

pub(crate) struct Process {
    /// Until it is killed.
    id: Option<u32>,
    input: SyncSender<String>,
    /// A component has to be `Sync`, and a receiver is not.
    output: Mutex<Receiver<Result<String, String>>>,
    last_words: Arc<Mutex<VecDeque<u8>>>,
    listener: JoinHandle<()>,
    /// Whether it has been through its protocol's greeting.
    pub(crate) greeted: bool,
    is_paused: bool,
}

impl Process {
    pub(crate) fn start(
        Program {
            words,
            folder,
            echo,
        }: &Program,
    ) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
        let mut command = CommandWrap::with_new(program, |command| {
            command
                .args(arguments)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
            if let Some(folder) = folder {
                command.current_dir(folder);
            }
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&RUNNING);
        let running = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let mut group = command.spawn()?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) = (
            group.stdin().take(),
            group.stdout().take(),
            group.stderr().take(),
        ) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, unsent) = mpsc::sync_channel::<String>(UNSENT_LINES);
        let id = group.id();
        running.insert(
            id,
            Running {
                group,
                input: input.clone(),
            },
        );
        thread::spawn(move || {
            unsent
                .iter()
                .try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (unread, output) = mpsc::sync_channel(UNREAD_LINES);
        thread::spawn(move || read_lines(stdout, &unread));
        let last_words = Arc::<Mutex<_>>::default();
        let kept = Arc::clone(&last_words);
        let echo = echo.clone().map(|name| Echo::new(name, io::stderr()));
        let listener = thread::spawn(move || keep_the_end(stderr, &kept, echo));
        Ok(Self {
            id: Some(id),
            input,
            output: Mutex::new(output),
            last_words,
            listener,
            greeted: false,
            is_paused: false,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.id.unwrap_or_default()
    }

    /// Stops it and all that it has started, or lets them go on. Only Unix can.
    pub(crate) fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            #[cfg(unix)]
            if let Some(child) = lock(&RUNNING).as_ref().and_then(|all| all.get(&self.id?)) {
                let signal = if is_paused {
                    libc::SIGSTOP
                } else {
                    libc::SIGCONT
                };
                child.group.signal(signal).ok();
            }
        }
    }

    pub(crate) fn send(&mut self, line: &str) -> Result<(), String> {
        self.set_paused(false);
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
            Err(RecvTimeoutError::Disconnected) => {
                // It may still be saying why.
                wait_for(GRACE, || self.listener.is_finished());
                Err(EXITED.into())
            }
        }
    }

    /// Stops it, and gives the last lines of its standard error.
    pub(crate) fn last_words(mut self) -> String {
        self.kill();
        wait_for(LAST_WORDS_WAIT, || self.listener.is_finished());
        last_lines(lock(&self.last_words).make_contiguous())
    }

    fn kill(&mut self) {
        // The id is given up, since another child may get it next.
        if let Some((running, id)) = lock(&RUNNING).as_mut().zip(self.id.take()) {
            running.remove(&id);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.set_paused(false);
        if self.input.try_send(QUIT.into()).is_ok() {
            wait_for(GRACE, || self.listener.is_finished());
        }
        self.kill();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_for(longest: Duration, done: impl Fn() -> bool) {
    let start = Instant::now();
    while !done() && start.elapsed() < longest {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Whole lines from the `end` of a text. Only a line that is too long to keep by itself is cut.
fn last_lines(end: &[u8]) -> String {
    let text = String::from_utf8_lossy(end);
    let lines: Vec<_> = text.trim_end().lines().map(str::trim_end).collect();
    let is_cut = end.len() == LAST_WORDS_BYTES;
    if is_cut && let [only] = lines[..] {
        return format!("…{only}");
    }
    let first = lines
        .len()
        .saturating_sub(LAST_WORDS_LINES)
        .max(is_cut.into());
    let lines = lines
        .into_iter()
        .skip(first)
        .skip_while(|line| line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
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

fn keep_the_end(
    mut errors: impl Read,
    kept: &Mutex<VecDeque<u8>>,
    mut echo: Option<Echo<io::Stderr>>,
) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = errors.read(&mut buffer) {
        echo.iter_mut()
            .for_each(|echo| echo.pass_on(&buffer[..length]));
        let mut kept = lock(kept);
        kept.extend(&buffer[..length]);
        let extra = kept.len().saturating_sub(LAST_WORDS_BYTES);
        kept.drain(..extra);
    }
    echo.iter_mut().for_each(Echo::end_line);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_words_of(text: &str) -> String {
        let kept = Mutex::default();
        keep_the_end(text.as_bytes(), &kept, None);
        last_lines(lock(&kept).make_contiguous())
    }

    #[test]
    fn last_words_are_whole_lines() {
        assert_eq!(last_words_of("\r\n  at é\r\nError\r\n\n"), "  at é\nError");

        let short: Vec<_> = (0..10_000).map(|line| line.to_string()).collect();
        assert_eq!(last_words_of(&short.join("\n")), short[9960..].join("\n"));

        let long = vec!["é".repeat(3000); 5];
        assert_eq!(last_words_of(&long.join("\n")), long[3..].join("\n"));
        assert!(last_words_of(&"x".repeat(50_000)).starts_with("…xxx"));
    }
}
