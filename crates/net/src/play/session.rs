//! Keeps the truth and the shown match going, frame by frame, and says what the server needs.

use std::time::Duration;

use bevy::prelude::*;
use sim::{
    Clock, Game, Games, Occupant, Options, Seat, StoredSnapshot, TICKS_PER_SECOND, Ticks, ensure,
};
use tape::Replay;

use super::lane::Lane;
use super::pace::{Pace, Pause};
use super::shown::Shown;
use super::truth::{Truth, stand_in};
use crate::limits::{MOST_AHEAD, MOST_SEATS, SEND_AFTER};
use crate::protocol::{MemberId, Moves, Say, Taker, Turn};

/// The ticks that one frame plays to catch up with a match that is under way.
const CATCH_UP_TICKS: u32 = 1200;
/// A watcher stays this far behind, so that jitter does not show, and jumps if it is much further.
const WATCHERS_LAG: Ticks = Ticks(30);
const WATCHERS_MOST_LAG: Ticks = Ticks(3 * TICKS_PER_SECOND);

/// Who plays a seat on this machine, with that seat's settings.
pub(crate) type Hand = (Occupant, Options);

pub(crate) struct Session {
    pub round: u32,
    me: MemberId,
    lanes: Vec<Lane>,
    /// For each seat, who plays it if it is this member's from the start.
    hands: Vec<Option<Hand>>,
    /// The seats of the shown match that have their controllers.
    seated: Vec<usize>,
    /// Handovers and forfeits, each with whether the truth has reached it.
    turns: Vec<(Turn, bool)>,
    truth: Truth,
    shown: Option<Shown>,
    pace: Pace,
    /// Whether the server has sent all that it had, on this connection and on any.
    is_in_touch: bool,
    has_begun: bool,
    is_current: bool,
    /// Why an outside bot here has failed.
    pub failure: Option<String>,
    outbox: Vec<Say>,
}

impl Session {
    /// With no `me`, it has no seat.
    pub(crate) fn begin(
        games: &Games,
        round: u32,
        start: &str,
        takers: &[Taker],
        me: Option<MemberId>,
    ) -> Result<Self, String> {
        let truth = Truth::begin(games, start, takers, me)?;
        Ok(Self {
            round,
            me: me.unwrap_or(MemberId::MAX),
            lanes: takers
                .iter()
                .map(|it| Lane::new(Some(it.owner), truth.idle()))
                .collect(),
            hands: vec![None; takers.len()],
            seated: Vec::new(),
            turns: Vec::new(),
            truth,
            shown: None,
            pace: Pace::default(),
            is_in_touch: false,
            has_begun: false,
            is_current: false,
            failure: None,
            outbox: Vec::new(),
        })
    }

    pub(crate) fn game(&self) -> &Game {
        &self.truth.game
    }

    pub(crate) fn set_hands(&mut self, hands: Vec<Option<Hand>>) {
        self.hands = hands;
    }

    /// Whether it sends any seat's intents.
    pub(crate) fn plays(&self) -> bool {
        self.lanes.iter().any(|it| it.is_of(self.me))
    }

    /// Whether it has caught up with the match, and can show it.
    pub(crate) fn is_current(&self) -> bool {
        self.is_current
    }

    pub(crate) fn is_in_touch(&self) -> bool {
        self.is_in_touch
    }

    pub(crate) fn is_over(&self) -> bool {
        self.truth.is_over()
    }

    pub(crate) fn pause(&self) -> Option<Pause> {
        self.pace.pause()
    }

    pub(crate) fn shown(&self) -> Option<Entity> {
        self.shown.as_ref().map(|it| it.match_id)
    }

    /// Spawns the match that is shown, or goes on with an `earlier` session's.
    pub(crate) fn show(&mut self, world: &mut World, earlier: Option<Entity>) -> Entity {
        let shown = match earlier.filter(|&it| world.get_entity(it).is_ok()) {
            Some(match_id) => Shown::adopt(world, match_id),
            None => Shown::spawn(world, &self.truth),
        };
        self.seated.clear();
        let match_id = self.shown.insert(shown).match_id;
        self.set_clock(world);
        self.seat_hands(world);
        match_id
    }

    pub(crate) fn replay(&self) -> Option<Replay> {
        Replay::of(&self.truth.world, self.truth.match_id)
    }

    pub(crate) fn state_at(&self, second: u32) -> Option<StoredSnapshot> {
        self.truth.state_at(second)
    }

    /// The connection is a new one, so nothing is sent until the server has said what it has.
    pub(crate) fn lose_touch(&mut self) {
        self.is_in_touch = false;
        self.lanes.iter_mut().for_each(Lane::forget_shared);
    }

    pub(crate) fn go_after(&mut self, wait: Duration) {
        (self.is_in_touch, self.has_begun, self.pace.countdown) = (true, true, wait);
    }

    pub(crate) fn receive(&mut self, moves: &Moves) -> Result<(), String> {
        let lane = self.lanes.get_mut(moves.seat.index());
        lane.and_then(|it| it.receive(moves))
            .ok_or_else(|| self.blame(moves.seat))
    }

    /// Takes a handover or a forfeit, which a new connection repeats.
    pub(crate) fn take_turn(&mut self, turn: Turn) -> Result<(), String> {
        if let Turn::Handover { seat, after, to } = turn
            && let Some((lane, hand)) = self.lanes.iter_mut().zip(&mut self.hands).nth(seat.index())
        {
            (lane.owner, *hand) = (Some((to, Ticks(after))), None);
        }
        if self.turns.iter().all(|(known, _)| *known != turn) {
            self.turns.push((turn, false));
        }
        ensure(
            self.turns.len() <= MOST_SEATS * MOST_SEATS,
            "the server changes seats without end",
        )
    }

    /// Plays a frame. The others' intents take about `delay` to come.
    pub(crate) fn play(
        &mut self,
        world: &mut World,
        frame: Duration,
        delay: Duration,
    ) -> Result<(), String> {
        self.shown
            .take_if(|it| world.get_entity(it.match_id).is_err());
        if !self.has_begun {
            return Ok(());
        }
        // Before the truth passes over them, so that what happened in the ticks that have just come is heard.
        self.correct(world);
        self.confirm()?;
        if let Some(shown) = self.shown.take_if(|_| self.truth.is_over()) {
            shown.settle(world, &self.truth);
        }
        let due = self.pace.wind(frame, self.lead(delay));
        if self.is_current {
            self.seat_hands(world);
            let is_held = self.run_shown(world, due);
            self.pace.note(frame, is_held);
            self.set_clock(world);
            self.share(is_held);
        }
        Ok(())
    }

    /// What is to be sent.
    pub(crate) fn take_outbox(&mut self) -> Vec<Say> {
        std::mem::take(&mut self.outbox)
    }

    fn known(&self) -> Ticks {
        self.lanes
            .iter()
            .map(|it| it.known)
            .min()
            .unwrap_or_default()
    }

    fn blame(&self, seat: Seat) -> String {
        format!(
            "{} sent a move that the game does not have",
            self.truth.name(seat)
        )
    }

    /// Plays the truth as far as all intents are known. A watcher's keeps pace with what it shows.
    fn confirm(&mut self) -> Result<(), String> {
        let (known, plays) = (self.known(), self.plays());
        let watched = self
            .shown
            .as_ref()
            .map(Shown::reached)
            .filter(|&it| !plays && known - it < WATCHERS_MOST_LAG);
        let goal = watched.unwrap_or(known).min(known);
        let until = goal.min(self.truth.now() + Ticks(CATCH_UP_TICKS));
        self.apply_turns();
        while self.truth.now() < until && !self.truth.is_over() {
            let tick = self.truth.now() + Ticks(1);
            let intents = self.lanes.iter().filter_map(|it| it.at(tick));
            self.truth.step(intents).map_err(|seat| self.blame(seat))?;
            if plays && known - tick <= MOST_AHEAD {
                self.outbox.extend(
                    self.truth
                        .check()
                        .map(|(second, hash)| Say::Check { second, hash }),
                );
            }
            self.apply_turns();
        }
        self.truth.tidy_up();
        self.is_current = until == goal;
        Ok(())
    }

    fn apply_turns(&mut self) {
        let Ticks(now) = self.truth.now();
        for (turn, is_done) in self.turns.iter_mut().filter(|(_, is_done)| !is_done) {
            match *turn {
                _ if self.truth.is_over() => return,
                Turn::Handover { seat, after, .. } if after == now => self.truth.hand_over(seat),
                Turn::Forfeit { seat, after } if after == now => self.truth.forfeit(seat),
                _ => continue,
            }
            *is_done = true;
            self.shown.iter_mut().for_each(|it| it.is_stale = true);
        }
    }

    /// Gives a controller to each seat that is this member's and has none. One that was handed over
    /// gets a bot, and rests for the ticks that have been played meanwhile.
    fn seat_hands(&mut self, world: &mut World) {
        let Some(shown) = &mut self.shown else {
            return;
        };
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            if lane.is_of(self.me) && !self.seated.contains(&index) {
                self.seated.push(index);
                lane.rest_until(shown.reached());
                let spare = || {
                    Ok((
                        Occupant::Bot(stand_in(&self.truth.game)?),
                        Options::default(),
                    ))
                };
                let hand = self.hands[index].clone().map_or_else(spare, Ok);
                if let Err(error) = hand
                    .and_then(|(occupant, options)| shown.seat(world, index, &occupant, &options))
                {
                    self.failure = Some(error.to_string());
                }
            }
        }
    }

    /// By how many ticks the shown match is ahead of where it should be.
    fn lead(&self, delay: Duration) -> f32 {
        let reached = self.shown.as_ref().map_or(self.known(), Shown::reached).0 as f32;
        if !self.plays() {
            return reached + WATCHERS_LAG.0 as f32 - self.known().0 as f32;
        }
        let others: Vec<_> = self
            .lanes
            .iter()
            .filter(|it| !it.is_of(self.me))
            .map(|it| it.known.0 as f32)
            .collect();
        let on_the_way = delay.as_secs_f32() * TICKS_PER_SECOND as f32 + SEND_AFTER.0 as f32;
        match others.len() {
            0 => 0.0,
            count => reached - others.iter().sum::<f32>() / count as f32 - on_the_way,
        }
    }

    fn correct(&mut self, world: &mut World) {
        let written = self
            .lanes
            .iter()
            .filter(|it| it.is_of(self.me))
            .map(|it| it.known)
            .min();
        if let Some(shown) = self
            .shown
            .as_mut()
            .filter(|_| self.is_current && !self.truth.is_over())
        {
            shown.correct(
                world,
                &self.truth,
                &self.lanes,
                written.unwrap_or(shown.reached()),
            );
        }
    }

    /// Corrects the shown match, and plays the ticks that are `due`. Says whether it has to wait.
    fn run_shown(&mut self, world: &mut World, due: u32) -> bool {
        self.correct(world);
        let (me, truth) = (self.me, &self.truth);
        let limit = if self.plays() {
            truth.now() + MOST_AHEAD
        } else {
            self.known()
        };
        let Some(shown) = &mut self.shown else {
            return false;
        };
        let is_held = |shown: &Shown| shown.is_at_end || shown.reached() >= limit;
        for _ in 0..due {
            if is_held(shown) || self.failure.is_some() {
                break;
            }
            let tick = shown.reached() + Ticks(1);
            let others = self
                .lanes
                .iter()
                .map(|it| (!it.is_of(me)).then(|| it.known_or_guessed(tick, &truth.game)));
            match shown.advance(world, truth, others) {
                Ok(row) => {
                    let own = self
                        .lanes
                        .iter_mut()
                        .zip(row)
                        .filter(|(it, _)| it.is_of(me) && it.known < tick);
                    own.for_each(|(lane, intent)| lane.push(intent));
                }
                Err(reason) => self.failure = Some(reason),
            }
        }
        is_held(shown)
    }

    /// While the clock is paused, no key reaches a seat.
    fn set_clock(&self, world: &mut World) {
        if let Some(mut clock) = self.shown().and_then(|it| world.get_mut::<Clock>(it)) {
            clock.drive(if self.pace.is_still() {
                1.0
            } else {
                self.pace.part
            });
            clock.paused = self.pace.pause().is_some();
        }
    }

    fn share(&mut self, is_held: bool) {
        let me = self.me;
        let is_due = |ticks| is_held || ticks >= SEND_AFTER;
        let is_last = self.truth.is_over();
        if self.is_in_touch
            && (is_last
                || self
                    .lanes
                    .iter()
                    .any(|it| it.is_of(me) && is_due(it.unshared())))
        {
            let own = self
                .lanes
                .iter_mut()
                .enumerate()
                .filter(|(_, it)| it.is_of(me));
            let moves: Vec<_> = own
                .filter_map(|(seat, lane)| lane.share(Seat(seat as u8)))
                .collect();
            self.outbox
                .extend((!moves.is_empty()).then_some(Say::Moves(moves)));
        }
    }
}
