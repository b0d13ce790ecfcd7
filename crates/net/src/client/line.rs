//! The connection to a server, which greets it, times it, and is made anew when it is lost.

use std::collections::VecDeque;
use std::time::Duration;

use super::socket::{Arrival, Dial, Socket};
use crate::limits::SEAT_HELD;
use crate::protocol::{Hear, Hello, Say, VERSION, decode, encode, tidy};

const PING_EVERY: Duration = Duration::from_millis(500);
/// The ping is the median of so many.
const PINGS: usize = 7;
/// A server that says nothing for so long is taken to be lost. The first greeting gets longer.
const PATIENCE: Duration = Duration::from_secs(5);
const FIRST_PATIENCE: Duration = Duration::from_secs(12);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// While no frames run, as in a hidden tab, the server is not to blame for the silence.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
const MOST_IN_A_FRAME: usize = 2000;
const LONGEST_REASON: usize = 160;

pub(super) struct Line {
    /// What it greets the server with, on each connection.
    pub hello: Hello,
    dial: Dial,
    socket: Option<Box<dyn Socket>>,
    is_welcome: bool,
    now: Duration,
    /// Since anything came, or since the last try.
    silence: Duration,
    /// For how long it has been trying to come back.
    lost_for: Option<Duration>,
    pinged_at: Duration,
    pings: VecDeque<Duration>,
}

impl Line {
    pub(super) fn open(dial: Dial, hello: Hello) -> Self {
        let mut line = Self {
            hello,
            dial,
            socket: None,
            is_welcome: false,
            now: Duration::ZERO,
            silence: Duration::ZERO,
            lost_for: None,
            pinged_at: Duration::ZERO,
            pings: VecDeque::new(),
        };
        line.call();
        line
    }

    pub(super) fn is_up(&self) -> bool {
        self.is_welcome
    }

    /// While it is lost, for how much longer it will try.
    pub(super) fn tries_for(&self) -> Option<Duration> {
        self.lost_for.map(|it| SEAT_HELD.saturating_sub(it))
    }

    /// To the server and back.
    pub(super) fn ping(&self) -> Duration {
        let mut pings = Vec::from(self.pings.clone());
        pings.sort();
        pings
            .get(pings.len().saturating_sub(1) / 2)
            .copied()
            .unwrap_or_default()
    }

    /// Sends a message. While the line is not [up](Self::is_up), that is lost.
    pub(super) fn say(&mut self, message: &Say) {
        if let Some(socket) = self.socket.as_mut().filter(|_| self.is_welcome) {
            socket.send(encode(message));
        }
    }

    /// Adds what has come in a frame to `heard`. An error says why the line has ended for good.
    pub(super) fn poll(&mut self, frame: Duration, heard: &mut Vec<Hear>) -> Result<(), String> {
        let waited = frame.min(LONGEST_FRAME);
        (self.now, self.silence) = (self.now + frame, self.silence + waited);
        self.lost_for = self.lost_for.map(|it| it + waited);
        for _ in 0..MOST_IN_A_FRAME {
            match self.socket.as_mut().and_then(|it| it.poll()) {
                Some(Arrival::Message(bytes)) => {
                    heard.extend(self.read(decode(&bytes).ok_or("the server was not understood")?));
                }
                Some(Arrival::Refused(why)) => return Err(tidy(&why, LONGEST_REASON)),
                Some(Arrival::Lost(why)) => self.lose(&why)?,
                None => break,
            }
        }
        if self.tries_for() == Some(Duration::ZERO) {
            return Err("the server has stopped, or cannot be reached".into());
        } else if self.socket.is_none() && self.silence >= RETRY_EVERY {
            self.call();
        } else if self.silence
            >= if self.hello.is_back {
                PATIENCE
            } else {
                FIRST_PATIENCE
            }
        {
            self.lose("it does not answer")?;
        } else if self.is_welcome && (self.now >= self.pinged_at + PING_EVERY) {
            self.pinged_at = self.now;
            let ping_ms = self.ping().as_millis().min(u16::MAX.into()) as u16;
            self.say(&Say::Ping {
                sent_ms: self.now.as_millis() as u32,
                ping_ms,
            });
        }
        Ok(())
    }

    pub(super) fn leave(&mut self) {
        self.say(&Say::Leave);
        if let Some(socket) = self.socket.take().filter(|_| self.is_welcome) {
            socket.finish();
        }
    }

    fn call(&mut self) {
        self.silence = Duration::ZERO;
        self.socket
            .insert((self.dial)())
            .send(encode(&(VERSION, &self.hello)));
    }

    /// A line that was never up is not tried again.
    fn lose(&mut self, why: &str) -> Result<(), String> {
        (self.socket, self.is_welcome, self.silence) = (None, false, Duration::ZERO);
        self.lost_for.get_or_insert_default();
        sim::ensure(
            self.hello.is_back,
            &format!(
                "the server cannot be reached: {}",
                tidy(why, LONGEST_REASON)
            ),
        )
    }

    /// Takes what is the line's own business.
    fn read(&mut self, message: Hear) -> Option<Hear> {
        self.silence = Duration::ZERO;
        match message {
            Hear::Welcome { code, key, .. } => {
                (self.hello.room, self.hello.key, self.hello.is_back) =
                    (Some(code), Some(key), true);
                (self.is_welcome, self.lost_for) = (true, None);
            }
            Hear::Pong { sent_ms } => {
                let ping = (self.now.as_millis() as u32).wrapping_sub(sent_ms);
                self.pings.truncate(PINGS - 1);
                self.pings.push_front(Duration::from_millis(ping.into()));
                return None;
            }
            _ => {}
        }
        Some(message)
    }
}
