//! Links that delay and stall as TCP does: nothing is lost or overtaken until a link is cut.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::Ipv4Addr;
use std::rc::Rc;
use std::time::Duration;

use sim::Dice;

use crate::client::{Arrival, Socket};
use crate::server::{Hall, MOST_ROOMS, Out, PeerId, Refusal};

const HALL_TICK: Duration = Duration::from_millis(250);

/// What each link to the server is like.
#[derive(Clone, Copy, Debug)]
pub struct Weather {
    /// To the server and back.
    pub round_trip: Duration,
    /// By up to this much, each way is quicker or slower.
    pub jitter: Duration,
    /// Nothing passes for so long, so often.
    pub stall: (Duration, Duration),
}

impl Weather {
    /// A poor connection.
    pub const ROUGH: Self = Self {
        round_trip: Duration::from_millis(150),
        jitter: Duration::from_millis(30),
        stall: (Duration::from_millis(500), Duration::from_secs(20)),
    };
}

pub(super) struct Network {
    pub now: Duration,
    hall: Hall,
    ticked_at: Duration,
    weather: Weather,
    dice: Dice,
    wires: Vec<Rc<RefCell<Wire>>>,
}

/// Each message has the time at which it arrives.
pub(super) struct Wire {
    peer: PeerId,
    /// Where in the period of the stalls it began.
    phase: Duration,
    unsent: Vec<Vec<u8>>,
    up: VecDeque<(Duration, Vec<u8>)>,
    down: VecDeque<(Duration, Arrival)>,
    arrived: VecDeque<Arrival>,
    is_closed: bool,
    /// Nothing passes any more, and neither end is told.
    pub is_cut: bool,
}

pub(super) struct End(pub Rc<RefCell<Wire>>);

impl Network {
    pub(super) fn new(weather: Weather, seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            hall: Hall::new(MOST_ROOMS),
            ticked_at: Duration::ZERO,
            weather,
            dice: Dice::new(seed, 0),
            wires: Vec::new(),
        }
    }

    pub(super) fn connect(&mut self) -> End {
        let wire = Rc::new(RefCell::new(Wire {
            peer: self
                .hall
                .connect(Ipv4Addr::LOCALHOST.into(), || {}, self.now),
            phase: self.weather.stall.1.mul_f32(self.dice.unit()),
            unsent: Vec::new(),
            up: VecDeque::new(),
            down: VecDeque::new(),
            arrived: VecDeque::new(),
            is_closed: false,
            is_cut: false,
        }));
        self.wires.push(wire.clone());
        End(wire)
    }

    pub(super) fn stop_server(&mut self) {
        self.hall.close(&Refusal::Stopping);
    }

    pub(super) fn advance(&mut self, time: Duration) {
        let sent_at = self.now;
        self.now += time;
        if self.now >= self.ticked_at + HALL_TICK {
            self.ticked_at = self.now;
            self.hall.tick(self.now);
        }
        let wires = std::mem::take(&mut self.wires);
        for wire in wires.iter().filter(|it| !it.borrow().is_cut) {
            self.carry_up(&mut wire.borrow_mut(), sent_at);
        }
        for wire in wires {
            let is_dropped = Rc::strong_count(&wire) == 1;
            let mut open = wire.borrow_mut();
            if open.is_cut {
                continue;
            } else if is_dropped && open.up.is_empty() {
                self.hall.hang_up(open.peer, self.now);
                continue;
            }
            self.carry_down(&mut open);
            self.wires.push(wire.clone());
        }
    }

    fn carry_up(&mut self, wire: &mut Wire, sent_at: Duration) {
        for bytes in std::mem::take(&mut wire.unsent) {
            wire.up
                .push_back((self.arrival(sent_at, wire.phase), bytes));
        }
        while let Some((_, bytes)) = wire.up.pop_front_if(|(due, _)| *due <= self.now) {
            self.hall.hear(wire.peer, &bytes, self.now);
        }
    }

    fn carry_down(&mut self, wire: &mut Wire) {
        while !wire.is_closed
            && let Some(out) = self.hall.next(wire.peer, self.now)
        {
            wire.is_closed = matches!(out, Out::Close(_));
            let arrival = match out {
                Out::Send(bytes) => Arrival::Message(bytes),
                Out::Close(refusal) => Arrival::Refused(refusal.to_string()),
            };
            wire.down
                .push_back((self.arrival(self.now, wire.phase), arrival));
        }
        while let Some((_, arrival)) = wire.down.pop_front_if(|(due, _)| *due <= self.now) {
            wire.arrived.push_back(arrival);
        }
    }

    fn arrival(&mut self, sent_at: Duration, phase: Duration) -> Duration {
        let Weather {
            round_trip,
            jitter,
            stall: (length, period),
        } = self.weather;
        let into_period =
            Duration::from_nanos(((sent_at + phase).as_nanos() % period.as_nanos()) as u64);
        let way = (round_trip / 2 + jitter.mul_f32(2.0 * self.dice.unit())).saturating_sub(jitter);
        sent_at + length.saturating_sub(into_period) + way
    }
}

impl Socket for End {
    fn send(&mut self, bytes: Vec<u8>) {
        self.0.borrow_mut().unsent.push(bytes);
    }

    fn poll(&mut self) -> Option<Arrival> {
        self.0.borrow_mut().arrived.pop_front()
    }
}
