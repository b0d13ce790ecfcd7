//! One turn in the protocol's terms: the position that a bot is told, and the moves that it may make.

use sim::Ticks;
use stacker::tbp::{HostMessage, Randomizer, Start};
use stacker::{Board, HEIGHT, Moves, Moveset, Placement, Row, Spin, Streak};

use crate::bots::choose::incoming;
use crate::bots::steer::is_near_the_field;
use crate::rules::{Falling, Garbage, Matrix, Queue, Tally, Tetris};

/// The match, as one guest's turn needs it.
pub(super) struct Turn<'a> {
    pub rules: &'a Tetris,
    pub matrix: &'a Matrix,
    pub queue: &'a Queue,
    pub tally: &'a Tally,
    pub garbage: &'a Garbage,
    pub rival: Option<(&'a Matrix, &'a Garbage)>,
    pub falling: &'a Falling,
    pub period: Ticks,
}

impl Turn<'_> {
    /// The whole position.
    pub(super) fn start(&self) -> HostMessage {
        let Self { queue, tally, .. } = self;
        let current = self.falling.placement.location.piece;
        let mut board = self.matrix.rows().to_vec();
        board.resize(HEIGHT, Row::default());
        let is_dealing_bags = queue.shown as usize >= self.rules.queue.len();
        HostMessage::Start(Start {
            hold: queue.held,
            queue: [current]
                .into_iter()
                .chain(queue.previews.iter().copied())
                .collect(),
            combo: tally.streak.combo,
            back_to_back: tally.streak.back_to_back > 0,
            board,
            randomizer: if is_dealing_bags {
                Randomizer::SevenBag {
                    bag_state: queue.bag,
                }
            } else {
                Randomizer::Unknown
            },
        })
    }

    /// The waiting garbage and the rival's side, if there is a rival.
    pub(super) fn versus(&self) -> Option<HostMessage> {
        let (matrix, garbage) = self.rival?;
        Some(HostMessage::Versus {
            incoming: incoming(self.garbage, self.falling.born + self.period, self.period),
            rival_board: matrix.rows().to_vec(),
            rival_waiting: garbage.lines(),
        })
    }

    /// The first of `moves` that can be reached from `start` or through hold: as it was suggested,
    /// and with a spin that its cells can have.
    pub(super) fn first_legal(
        &self,
        moves: &[Placement],
        start: Option<Placement>,
    ) -> Option<(Placement, Placement)> {
        let board = self.matrix.board();
        let reserve = self
            .queue
            .reserve()
            .filter(|&piece| piece != self.falling.placement.location.piece)
            .and_then(|piece| board.spawn(piece));
        let legal: Vec<_> = start
            .into_iter()
            .chain(reserve)
            .map(|from| Moves::new(board, from, Moveset::default()))
            .collect();
        let mut moves = moves.iter().copied().filter(is_near_the_field);
        moves.find_map(|suggested| {
            let placement = [suggested.spin, Spin::Full, Spin::Mini, Spin::None]
                .map(|spin| Placement { spin, ..suggested }.canonical())
                .into_iter()
                .find(|&placement| legal.iter().any(|moves| moves.contains(placement)))?;
            Some((suggested, placement))
        })
    }
}

/// What a bot will believe once it has been told of its last move.
pub(super) struct Mirror {
    /// That move, as the bot spelt it.
    played: Placement,
    board: Board,
    streak: Streak,
    pieces: u32,
    shown: u32,
}

impl Mirror {
    pub(super) fn after(turn: &Turn, played: Placement, placement: Placement) -> Self {
        let (mut board, mut streak) = (*turn.matrix.board(), turn.tally.streak);
        streak.advance(board.lock(placement));
        Self {
            played,
            board,
            streak,
            pieces: turn.tally.pieces + 1,
            shown: turn.queue.shown,
        }
    }

    /// Whether that move is all that has happened: no garbage rose, and no round began.
    pub(super) fn matches(&self, turn: &Turn) -> bool {
        self.board == *turn.matrix.board()
            && self.streak == turn.tally.streak
            && self.pieces == turn.tally.pieces
            && self.shown < turn.queue.shown
    }

    /// The move, and the previews that have come since, for a turn that it [matches](Self::matches).
    pub(super) fn news(&self, turn: &Turn) -> impl Iterator<Item = HostMessage> {
        let previews = &turn.queue.previews;
        let fresh = (turn.queue.shown - self.shown) as usize;
        let fresh = previews.iter().skip(previews.len().saturating_sub(fresh));
        let play = HostMessage::Play {
            placement: self.played,
        };
        [play]
            .into_iter()
            .chain(fresh.map(|&piece| HostMessage::NewPiece { piece }))
    }
}
