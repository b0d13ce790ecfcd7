//! Locking a piece: clears, points, attack, and what comes next.

use sim::Ticks;
use stacker::Lock;

use super::finesse;
use super::well::{Moment, WellItem};
use crate::rules::delays::ticks;
use crate::rules::{PieceState, WellIncident};

impl WellItem<'_, '_> {
    pub(super) fn hard_drop(&mut self, moment: Moment) {
        self.drop_piece();
        self.lock(moment);
    }

    /// Scores and shows a hard drop.
    pub(super) fn drop_piece(&mut self) {
        let Some(from) = self.piece_state.falling().map(|falling| falling.placement) else {
            return;
        };
        let to = from.dropped(self.matrix.board()).location;
        let rows = from.location.y.abs_diff(to.y);
        self.score.0 = self.score.saturating_add(2 * u64::from(rows));
        self.log.push(WellIncident::Dropped(to, rows));
    }

    /// Locks the piece where it would land, and goes on to the next.
    pub(super) fn lock(&mut self, moment: Moment) {
        if let Some(lock) = self.place(moment)
            && !self.finish_at_goal(moment)
        {
            self.go_on(lock, moment);
        }
    }

    /// Adds the piece to the stack, and counts and sends what it earns.
    pub(super) fn place(&mut self, moment: Moment) -> Option<Lock> {
        let &falling = self.piece_state.falling()?;
        let (rules, placement) = (moment.rules, falling.placement.dropped(self.matrix.board()));
        let before = *self.matrix.board();
        let (lock, dug) = self.matrix.lock(placement);
        let totals = &mut *self.totals;
        let (ruleset, multiplier) = (&rules.ruleset, 1.0 + rules.attack_growth(totals));
        let mut strike = (ruleset.bonuses).strike(
            &ruleset.attack,
            &mut totals.streak,
            lock,
            dug > 0,
            multiplier,
        );
        if let Some((royale, contender)) = ruleset.royale.as_ref().zip(self.contender) {
            strike.parts = [royale.strengthen(strike.lines(), contender), 0, 0, 0, 0];
        }
        let (clear, attack) = (strike.clear, strike.lines());
        let points = u64::from(ruleset.scoring.points(clear)) * u64::from(rules.level(totals));
        let is_fault = falling
            .presses
            .is_some_and(|presses| finesse::is_fault(placement.location, presses));
        for (count, more) in [
            (&mut totals.pieces, 1),
            (&mut totals.lines, clear.lines),
            (&mut totals.dug, dug),
            (&mut totals.attack, attack),
            (&mut totals.faults, is_fault.into()),
            (
                &mut totals.faults_of_people,
                (is_fault && self.handling.counts_finesse).into(),
            ),
        ] {
            *count = count.saturating_add(more);
        }
        let stacks = [&before, self.matrix.board()];
        self.counts
            .lock(placement.location.piece, clear, attack, totals.time, stacks);
        self.score.0 = self.score.saturating_add(points);
        self.log.push(WellIncident::Locked {
            at: placement.location,
            rows: lock.rows,
            clear,
            points,
        });
        if rules.mode.is_fight() {
            self.attack(strike.parts, &ruleset.bonuses);
        }
        self.queue.hold_spent = false;
        Some(lock)
    }

    /// Stops the seat if it has reached the goal, and says whether it has.
    pub(super) fn finish_at_goal(&mut self, Moment { rules, .. }: Moment) -> bool {
        let is_done = (rules.goal).is_some_and(|goal| rules.progress(&self.totals) >= goal);
        if is_done {
            *self.piece_state = PieceState::Done;
        }
        is_done
    }

    fn go_on(&mut self, lock: Lock, moment: Moment) {
        let rules = moment.rules;
        let is_locked_out = lock.locked_out && rules.ruleset.pieces.lock_out;
        if is_locked_out || (lock.lines() == 0 && !self.raise_garbage(moment)) {
            return self.top_out();
        }
        let clear_delay = if lock.lines() > 0 {
            rules.ruleset.clear_delay_ms
        } else {
            0
        };
        match ticks(rules.ruleset.entry_delay_ms) + ticks(clear_delay) {
            Ticks(0) => self.bring_piece(moment),
            wait => *self.piece_state = PieceState::Waiting(wait),
        }
    }

    pub(super) fn top_out(&mut self) {
        *self.piece_state = PieceState::ToppedOut;
        self.log.push(WellIncident::ToppedOut);
    }
}
