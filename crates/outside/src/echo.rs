//! Passes a bot's standard error on to ours as it comes, as plain text under the bot's name.

use std::io::Write;
use std::time::{Duration, Instant};

use sim::printable;

/// A longer line is broken.
const LONGEST_LINE_BYTES: usize = 2000;
const MOST_LINES_A_SECOND: u32 = 500;

pub(crate) struct Echo<W> {
    name: String,
    out: W,
    line: Vec<u8>,
    /// When this second began, and the lines that have come in it.
    second: (Instant, u32),
}

impl<W: Write> Echo<W> {
    pub(crate) fn new(name: String, out: W) -> Self {
        Self {
            name,
            out,
            line: Vec::new(),
            second: (Instant::now(), 0),
        }
    }

    pub(crate) fn pass_on(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.line.push(byte);
            if byte == b'\n' || self.line.len() == LONGEST_LINE_BYTES {
                self.end_line();
            }
        }
    }

    /// Writes what there is of a line.
    pub(crate) fn end_line(&mut self) {
        if self.line.is_empty() {
            return;
        }
        if self.second.0.elapsed() >= Duration::from_secs(1) {
            self.second = (Instant::now(), 0);
        }
        let text = match self.second.1 {
            ..MOST_LINES_A_SECOND => Some(String::from_utf8_lossy(&self.line)),
            MOST_LINES_A_SECOND => Some(
                format!("(over {MOST_LINES_A_SECOND} lines in this second; the rest are left out)")
                    .into(),
            ),
            _ => None,
        };
        if let Some(text) = text {
            let line = printable(&format!("[{}] {}", self.name, text.trim_end())) + "\n";
            self.out.write_all(line.as_bytes()).ok();
        }
        self.second.1 = self.second.1.saturating_add(1);
        self.line.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_whole_named_and_unable_to_steer_a_terminal() {
        let mut echo = Echo::new("mine".into(), Vec::new());
        for bytes in [&b"caf\xc3"[..], b"\xa9\r\n\x1b[2J", b"\nlast"] {
            echo.pass_on(bytes);
        }
        echo.end_line();
        let shown = String::from_utf8(echo.out).unwrap();
        assert_eq!(shown, "[mine] café\n[mine] \\u{1b}[2J\n[mine] last\n");
    }
}
