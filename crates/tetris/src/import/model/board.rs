//! A board from piece to piece: dealing, hold, locking and attacks.

use sim::Ticks;
use stacker::{Piece, Placement, Streak, Turn};

use super::falling::Falling;
use super::garbage::Garbage;
use super::keys::Keys;
use super::random::bags;
use crate::import::events::Button;
use crate::import::file::{FRAMES_PER_SECOND, time_of};
use crate::import::handling::Initial;
use crate::import::options::Settings;
use crate::rules::{Cue, Matrix};

/// What a board has come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::import) struct Tally {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
    pub dug: u32,
}

pub(super) struct Board<'a> {
    pub settings: &'a Settings,
    pub frame: u32,
    pub keys: Keys,
    pub matrix: Matrix,
    pub garbage: Garbage,
    /// There is none once the game is over.
    pub falling: Option<Falling>,
    pub tally: Tally,
    /// Each with its time in the round.
    pub cues: Vec<(Ticks, Cue)>,
    /// Where the cues have left the piece.
    shown: Option<Placement>,
    pieces: Box<dyn Iterator<Item = Piece>>,
    held: Option<Piece>,
    is_hold_spent: bool,
    streak: Streak,
    sent: u32,
}

impl<'a> Board<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        let mut board = Self {
            settings,
            frame: 0,
            keys: Keys::new(settings.handling),
            matrix: Matrix::default(),
            garbage: Garbage::new(settings.seed),
            falling: None,
            tally: Tally::default(),
            cues: Vec::new(),
            shown: None,
            pieces: Box::new(bags(settings.seed, settings.opens_flat)),
            held: None,
            is_hold_spent: false,
            streak: Streak::default(),
            sent: 0,
        };
        board.bring(None, Cue::Deal);
        board
    }

    pub(super) fn time(&self) -> Ticks {
        time_of(self.frame)
    }

    pub(super) fn cue(&mut self, cue: Cue) {
        self.cues.push((self.time(), cue));
    }

    /// Cues the piece's place, if that has changed.
    pub(super) fn show_piece(&mut self) {
        let placement = self.falling.as_ref().map(|it| it.placement);
        if let Some(placement) = placement.filter(|&it| Some(it) != self.shown) {
            self.cue(Cue::Move(placement));
        }
        self.shown = placement;
    }

    /// In rows a frame.
    pub(super) fn gravity(&self) -> f64 {
        let rows_a_second = self.settings.ruleset.rising.gravity.at(self.time());
        rows_a_second / f64::from(FRAMES_PER_SECOND)
    }

    /// Whether a piece drops to rest as it comes, and after each shift.
    pub(super) fn lands_at_once(&self) -> bool {
        let (handling, most) = (self.keys.handling, stacker::VISIBLE_HEIGHT as f64);
        let is_lowered_at_once = self.keys.drops_at_once()
            || self.keys.is_down(Button::SoftDrop) && self.gravity() * handling.sdf > most;
        self.gravity() > most || is_lowered_at_once && handling.may20g
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if let Some(falling) = &mut self.falling
            && falling.turn(turn, self.matrix.board(), &self.settings.ruleset)
            && falling.has_met_wall
        {
            self.keys.cut();
        }
    }

    pub(super) fn hold(&mut self) {
        if let Some(falling) = self.falling.as_ref().filter(|_| !self.is_hold_spent) {
            let piece = self.held.replace(falling.placement.location.piece);
            self.is_hold_spent = true;
            self.bring(piece, Cue::Hold);
        }
    }

    /// Brings a piece, or else the next one. If it has no room, the game is over with no cue.
    fn bring(&mut self, piece: Option<Piece>, cue: Cue) {
        if self.falling.take().is_some_and(|it| it.has_met_wall) {
            self.keys.cut();
        }
        let (rules, after_clear) = (self.settings.ruleset.pieces, self.streak.combo > 0);
        let piece = piece.or_else(|| self.pieces.next());
        let Some(entry) = piece.and_then(|it| rules.entry(self.matrix.board(), it, after_clear))
        else {
            return;
        };
        (self.falling, self.shown) = (Some(Falling::new(entry)), None);
        self.cue(cue);
        let handling = self.keys.handling;
        if cue == Cue::Deal && handling.ihs == Initial::Hold && self.keys.is_down(Button::Hold) {
            return self.hold();
        }
        if let Some(turn) = self
            .keys
            .held_turn()
            .filter(|_| handling.irs == Initial::Hold)
        {
            self.turn(turn);
        }
        if self.lands_at_once()
            && let Some(falling) = &mut self.falling
        {
            falling.land(self.matrix.board());
        }
    }

    /// Drops and locks the piece.
    pub(super) fn lock(&mut self) {
        self.show_piece();
        let Some(falling) = &self.falling else { return };
        let (settings, rules) = (self.settings, &self.settings.ruleset);
        let (lock, dug) = self
            .matrix
            .lock(falling.placement.dropped(self.matrix.board()));
        self.cue(Cue::Lock);
        let multiplier = 1.0 + rules.rising.attack.at(self.time());
        let strike =
            (rules.bonuses).strike(&rules.attack, &mut self.streak, lock, dug > 0, multiplier);
        strike
            .parts
            .into_iter()
            .for_each(|lines| self.attack(lines));
        self.tally = Tally {
            pieces: self.tally.pieces + 1,
            lines: self.tally.lines + lock.lines(),
            attack: self.tally.attack.saturating_add(strike.lines()),
            dug: self.tally.dug + dug,
        };
        let set_off_by = self.frame.checked_sub(settings.flight_frames);
        for _ in (0..rules.garbage.cap).filter(|_| lock.lines() == 0) {
            let messiness = rules.garbage.messiness.into();
            let Some(hole) = set_off_by.and_then(|by| self.garbage.rise(by, messiness)) else {
                break;
            };
            self.matrix.raise(hole.into());
            self.cue(Cue::Rise(hole));
        }
        self.is_hold_spent = false;
        let is_saved = rules.pieces.clutch && lock.lines() > 0;
        let is_out = lock.locked_out && rules.pieces.lock_out && !is_saved;
        match is_out || settings.goal.is_some_and(|goal| self.tally.lines >= goal) {
            true => self.falling = None,
            false => self.bring(None, Cue::Deal),
        }
    }

    fn attack(&mut self, lines: u32) {
        let bonuses = &self.settings.ruleset.bonuses;
        let spare =
            bonuses.spare_cancelling(lines, self.tally.pieces, self.sent, self.garbage.lines());
        let left = lines.saturating_sub(self.garbage.cancel(lines.saturating_add(spare)));
        self.garbage.send(left);
        self.sent = self.sent.saturating_add(left);
    }
}
