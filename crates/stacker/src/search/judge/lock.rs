//! The rules of one turn for sixteen placements: lock, clear, attack, cancel and rise.

use super::{Play, counts::Counts, rival, task::Style};
use crate::{
    Lock, Piece, Streak, WIDTH,
    field::SPAWN_Y,
    lanes::{Lanes, Vector, bits, clear_rows},
    moves::batch::{Code, Codes},
    search::{
        Goal,
        state::{KEPT_ROWS, State},
        weights::Term,
    },
};

/// Unless their level is followed, the rival's stack is taken to stay as it is for this many of our pieces.
const PRESSURE_PLIES: usize = 5;
/// Points in one count of [`Term::Points`].
const POINTS_STEP: u32 = 50;
/// No clear counts for more, whatever the tables say.
const MOST_GAIN: u32 = 200;

impl Play<'_> {
    /// The positions that the placements leave, and whether each has lost.
    #[inline(always)]
    pub(super) fn lock<V: Vector>(&self, codes: Codes<V>, counts: &mut Counts<V>) -> (State<V>, V) {
        let parents = self.parents;
        let (dealt, reserve) = (
            V::splat(self.ply.piece as i32),
            codes.inherit(&parents.reserve),
        );
        let mut state = State {
            columns: [V::none(); WIDTH],
            reserve: codes.held().choose(dealt, reserve),
            combo: codes.inherit(&parents.combo),
            back_to_back: codes.inherit(&parents.back_to_back),
            settled: codes.inherit(&parents.settled),
            goal_left: codes.inherit(&parents.goal_left),
            rival_level: codes.inherit(&parents.rival_level),
        };
        let mut tucked = codes.spun();
        for (x, column) in state.columns.iter_mut().enumerate() {
            let (before, cells) = (codes.inherit(&parents.columns[x]), codes.cells(x));
            tucked = tucked | cells & before.up_to_highest();
            *column = before | cells;
        }
        let rows = clear_rows(&mut state.columns);
        let (lines, cleared) = (rows.count(), !rows.is(0));
        let spin_clear = cleared & codes.spun();
        let difficult = spin_clear | lines.is(4);
        let mut stack = V::none();
        for column in state.columns {
            stack = stack | column;
        }

        let (perfect, variant) = (cleared & stack.is(0), &self.judge.variant);
        let played_t = codes.held().choose(reserve, dealt).is(Piece::T as i32);
        counts[Term::Clear] = cleared.flag();
        counts[Term::Burn] = lines & !difficult;
        counts[Term::Tetris] = lines.is(4).flag();
        counts[Term::TSpin] = (spin_clear & played_t).flag();
        counts[Term::PerfectClear] = perfect.flag();
        counts[Term::WastedT] = (played_t & !spin_clear).flag();
        counts[Term::SoftDrop] =
            !tucked.is(0) & (V::splat((SPAWN_Y - 1).into()) - codes.bottom()).over(0);
        self.gain(rows, &mut state, counts);

        let one = V::splat(1);
        state.combo = cleared & (state.combo + one);
        let chains = match variant.bonuses.perfect_clear_chains {
            true => difficult | perfect,
            false => difficult,
        };
        state.back_to_back =
            cleared.choose(chains & (state.back_to_back + one), state.back_to_back);
        if self.future.garbage_lines > 0 {
            self.meet_garbage(cleared, &mut state, counts);
        }
        let sent = counts[Term::Attack] - counts[Term::Cancel];
        if let Style::Duel = self.judge.style {
            counts[Term::Pressure] = rival::press(&mut state.rival_level, sent);
        } else if self.ply.index < PRESSURE_PLIES {
            counts[Term::Pressure] = sent
                * (sent + V::splat(self.judge.rival_height))
                    .over(12)
                    .at_most(8);
        }

        let mut blocked = V::none();
        for (&column, &cells) in state.columns.iter().zip(&self.ply.spawn) {
            blocked = blocked | column & V::splat(cells as i32);
        }
        if variant.pieces.clutch {
            blocked = blocked & !cleared;
        }
        let dead = blocked | codes.bottom().over(variant.highest_lock());
        (state, !dead.is(0))
    }

    /// Counts what the cleared rows do for the goal. The streaks are still those before the move.
    #[inline(always)]
    fn gain<V: Vector>(&self, rows: V, state: &mut State<V>, counts: &mut Counts<V>) {
        let goal = self.judge.request.goal;
        let counted = match goal {
            Goal::Survival => return,
            Goal::Versus | Goal::Score => {
                if rows.any() {
                    let dug = (rows & !V::field().up_by(state.goal_left)).count();
                    state.goal_left = state.goal_left - dug;
                    let facts = [
                        dug.store(),
                        rows.count().store(),
                        counts[Term::PerfectClear].store(),
                        state.combo.store(),
                        state.back_to_back.store(),
                    ];
                    let term = if goal == Goal::Versus {
                        Term::Attack
                    } else {
                        Term::Points
                    };
                    counts[term] = V::load(&self.look_up(rows.mask(), &facts));
                }
                return;
            }
            Goal::Sprint { .. } => rows.count().min(state.goal_left),
            Goal::Dig { .. } => (rows & !V::field().up_by(state.goal_left)).count(),
        };
        state.goal_left = state.goal_left - counted;
        counts[Term::GoalLine] = counted;
        counts[Term::Finish] = (counted & state.goal_left.is(0)).flag();
    }

    /// Few placements clear anything, so those go through the match's own tables one by one.
    fn look_up(
        &self,
        lanes: u16,
        [dug, lines, perfect, combo, back_to_back]: &[Lanes; 5],
    ) -> Lanes {
        let (request, variant) = (&self.judge.request, &self.judge.variant);
        let mut gains = Lanes::default();
        for (lane, &code) in
            bits(lanes.into()).filter_map(|lane| Some((lane, self.codes.get(lane)?)))
        {
            let lock = Lock {
                rows: (1 << lines.0[lane]) - 1,
                spin: Code(code).spin(),
                perfect: perfect.0[lane] != 0,
                locked_out: false,
            };
            let mut streak = Streak {
                combo: combo.0[lane],
                back_to_back: back_to_back.0[lane],
            };
            let (attack, dug) = (&request.rules.attack, dug.0[lane] > 0);
            let strike =
                (variant.bonuses).strike(attack, &mut streak, lock, dug, 1.0 + variant.growth);
            gains.0[lane] = MOST_GAIN.min(match request.goal {
                Goal::Versus => strike.lines(),
                _ => request.rules.scoring.points(strike.clear) / POINTS_STEP,
            });
        }
        gains
    }

    /// An attack cancels the oldest garbage; a piece that clears nothing lets in what is due.
    #[inline(always)]
    fn meet_garbage<V: Vector>(&self, cleared: V, state: &mut State<V>, counts: &mut Counts<V>) {
        let waiting = V::splat(self.future.garbage_lines as i32) - state.settled;
        counts[Term::Cancel] = counts[Term::Attack].min(waiting);
        let cap = self
            .judge
            .request
            .rules
            .garbage_cap
            .map_or(u32::BITS, |cap| cap.min(u32::BITS));
        let rising = !cleared
            & (V::splat(self.ply.due as i32) - state.settled)
                .over(0)
                .at_most(cap as i32);
        for (column, &garbage) in state.columns.iter_mut().zip(&self.future.garbage) {
            let rows = V::splat(garbage as i32)
                .up_by(state.settled)
                .down_by(V::splat(32) - rising);
            *column = (column.up_by(rising) | rows) & V::splat(KEPT_ROWS as i32);
        }
        let (variant, mut cancelled) = (&self.judge.variant, counts[Term::Cancel]);
        if variant.placed.saturating_add(self.ply.index as u32) < variant.bonuses.opener_pieces {
            // What the line itself has sent so far is left out of account.
            let is_ahead = (V::splat(variant.sent.min(u32::BITS) as i32) - waiting).over(0);
            cancelled = (cancelled + (is_ahead.is(0) & counts[Term::Attack])).min(waiting);
        }
        if variant.bonuses.garbage_clear > 0 && self.judge.request.goal == Goal::Versus {
            state.goal_left = state.goal_left + rising;
        }
        state.settled = state.settled + cancelled + rising;
    }
}
