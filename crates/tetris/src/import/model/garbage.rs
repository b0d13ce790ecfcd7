//! The attacks that cross between two boards, wait, and rise.

use std::collections::VecDeque;

use stacker::WIDTH;

use super::random::Random;
use crate::import::events::Packet;

/// More attacks than this never wait in real play. It bounds the work that a file can ask for.
const MOST_ATTACKS: usize = 200;

struct Waiting {
    packet: Packet,
    /// The frame in which it set off, once it has.
    since: Option<u32>,
}

pub(super) struct Garbage {
    waiting: VecDeque<Waiting>,
    /// This board's attacks that the rival may not have seen yet.
    crossing: VecDeque<Packet>,
    attacks_sent: u32,
    random: Random,
    hole: Option<u8>,
    /// The hole was drawn after the last row rose.
    is_fresh: bool,
}

impl Garbage {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            waiting: VecDeque::new(),
            crossing: VecDeque::new(),
            attacks_sent: 0,
            random: Random::new(seed),
            hole: None,
            is_fresh: false,
        }
    }

    pub(super) fn lines(&self) -> u32 {
        self.waiting
            .iter()
            .map(|it| u32::from(it.packet.lines))
            .sum()
    }

    pub(super) fn send(&mut self, lines: u32) {
        if lines > 0 {
            self.attacks_sent += 1;
            self.crossing.push_back(Packet {
                lines: lines.try_into().unwrap_or(u16::MAX),
                number: self.attacks_sent,
                seen: 0,
            });
        }
        if self.crossing.len() > MOST_ATTACKS {
            self.crossing.pop_front();
        }
    }

    /// Takes an attack in, less what it meets on its way, and gives the lines that are left.
    pub(super) fn receive(&mut self, mut packet: Packet) -> u16 {
        self.crossing.retain_mut(|ours| {
            if ours.number <= packet.seen {
                return false;
            }
            let met = ours.lines.min(packet.lines);
            (ours.lines, packet.lines) = (ours.lines - met, packet.lines - met);
            ours.lines > 0
        });
        if packet.lines == 0 || self.waiting.len() >= MOST_ATTACKS {
            return 0;
        }
        self.waiting.push_back(Waiting {
            packet,
            since: None,
        });
        packet.lines
    }

    pub(super) fn set_off(&mut self, packet: Packet, frame: u32) {
        if let Some(attack) = self
            .waiting
            .iter_mut()
            .find(|it| it.packet.number == packet.number)
        {
            attack.since = Some(frame);
        }
    }

    /// Takes away up to `most` rows, ready or not, and says how many.
    pub(super) fn cancel(&mut self, most: u32) -> u32 {
        let mut left = most;
        while left > 0
            && let Some(oldest) = self.waiting.front()
        {
            let rows = oldest.packet.lines.min(left.try_into().unwrap_or(u16::MAX));
            self.take(rows);
            left -= u32::from(rows);
        }
        most - left
    }

    /// The hole of the next row, if that set off by a frame.
    pub(super) fn rise(&mut self, by: u32, messiness: f64) -> Option<u8> {
        self.waiting.front()?.since.filter(|&since| since <= by)?;
        let moves = self.hole.is_none() || self.random.share() < messiness;
        if moves && !self.is_fresh {
            self.draw_hole();
        }
        self.is_fresh = false;
        let hole = self.hole;
        self.take(1);
        hole
    }

    /// Takes rows off the oldest attack. Its end draws the next one's hole, even if it was cancelled.
    fn take(&mut self, rows: u16) {
        self.waiting[0].packet.lines -= rows;
        if self
            .waiting
            .pop_front_if(|it| it.packet.lines == 0)
            .is_some()
        {
            // The chance of a new hole is 1, and yet a number is drawn for it.
            self.random.share();
            self.draw_hole();
        }
    }

    fn draw_hole(&mut self) {
        (self.hole, self.is_fresh) = (Some(self.random.below(WIDTH) as u8), true);
    }
}
