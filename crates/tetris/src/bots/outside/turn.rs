//! One turn in the protocol's terms: the position that a bot is told, and the moves that it may make.

use sim::Ticks;
use stacker::tbp::{HostMessage, Randomizer, RandomizerKind, Start};
use stacker::{Board, HEIGHT, Placement, Row, Spin, Steering, Streak};

use crate::bots::side::{SideItem, incoming};
use crate::bots::steer::is_near_the_field;
use crate::rules::{Falling, Garbage, Matrix, Tetris};

/// How a match deals. The protocol has one answer for the whole match, and none for a fixed queue.
pub(super) fn randomizer(rules: &Tetris) -> RandomizerKind {
    if rules.queue.is_empty() {
        RandomizerKind::SevenBag
    } else {
        RandomizerKind::Unknown
    }
}

/// The match, as one guest's turn needs it.
pub(super) struct GuestTurn<'a, 'w, 's> {
    pub rules: &'a Tetris,
    pub side: &'a SideItem<'w, 's>,
    pub rival: Option<(&'a Matrix, &'a Garbage)>,
    pub falling: &'a Falling,
    pub period: Ticks,
}

impl GuestTurn<'_, '_, '_> {
    /// The whole position.
    pub(super) fn start(&self) -> HostMessage {
        let SideItem { queue, totals, .. } = self.side;
        let current = self.falling.placement.location.piece;
        let mut board = self.side.matrix.rows().to_vec();
        board.resize(HEIGHT, Row::default());
        HostMessage::Start(Start {
            hold: queue.held,
            queue: [current]
                .into_iter()
                .chain(queue.previews.iter().copied())
                .collect(),
            combo: totals.streak.combo,
            back_to_back: totals.streak.back_to_back > 0,
            board,
            randomizer: match randomizer(self.rules) {
                RandomizerKind::SevenBag => Randomizer::SevenBag {
                    bag_state: queue.bag,
                },
                RandomizerKind::Unknown => Randomizer::Unknown,
            },
        })
    }

    /// The waiting garbage and the rival's side, if there is a rival.
    pub(super) fn versus(&self) -> Option<HostMessage> {
        let (matrix, garbage) = self.rival?;
        Some(HostMessage::Versus {
            incoming: incoming(
                self.side.garbage,
                self.falling.born + self.period,
                self.period,
            ),
            rival_board: matrix.rows().to_vec(),
            rival_waiting: garbage.lines(),
        })
    }

    /// The first of `moves` that keys can still reach, under the match's turns and gravity: as it
    /// was suggested, and with a spin that its cells can have.
    pub(super) fn first_playable(&self, moves: &[Placement]) -> Option<(Placement, Placement)> {
        let (board, current) = (self.side.matrix.board(), self.falling.placement);
        let steering = self.side.steering(self.rules);
        let reserve = (self.side.queue.reserve())
            .filter(|&piece| piece != current.location.piece)
            .and_then(|piece| steering.spawn(board, piece));
        first_among(moves, board, [Some(current), reserve], steering)
    }

    /// Whether any of `moves` is legal for all that a bot is told, which is nothing of gravity or
    /// of a hold that has been used.
    pub(super) fn has_legal(&self, moves: &[Placement]) -> bool {
        let (board, queue) = (self.side.matrix.board(), self.side.queue);
        let pieces = [
            Some(self.falling.placement.location.piece),
            queue.held.or(queue.previews.front().copied()),
        ];
        let mut steering = self.side.steering(self.rules);
        steering.moveset.instant_gravity = false;
        let starts = pieces.map(|piece| steering.spawn(board, piece?));
        first_among(moves, board, starts, steering).is_some()
    }
}

fn first_among(
    moves: &[Placement],
    board: &Board,
    starts: [Option<Placement>; 2],
    steering: Steering,
) -> Option<(Placement, Placement)> {
    let legal = starts.map(|from| Some(steering.moves(board, from?)));
    let mut moves = moves.iter().copied().filter(is_near_the_field);
    moves.find_map(|suggested| {
        let placement = [suggested.spin, Spin::Full, Spin::Mini, Spin::None]
            .map(|spin| Placement { spin, ..suggested }.canonical())
            .into_iter()
            .find(|&placement| legal.iter().flatten().any(|it| it.contains(placement)))?;
        Some((suggested, placement))
    })
}

/// What a bot will believe once it has been told of its last move.
pub(super) struct Belief {
    /// That move, as the bot spelt it.
    played: Placement,
    board: Board,
    streak: Streak,
    pieces: u32,
}

impl Belief {
    pub(super) fn after(turn: &GuestTurn, played: Placement) -> Self {
        let (mut board, mut streak) = (*turn.side.matrix.board(), turn.side.totals.streak);
        streak.advance(board.lock(played));
        Self {
            played,
            board,
            streak,
            pieces: turn.side.totals.pieces.saturating_add(1),
        }
    }

    /// The move, and the previews that have come since the bot had been `shown` so many, if that is
    /// all that has happened: no garbage rose, no round began, and it was right about its spin.
    pub(super) fn news(&self, turn: &GuestTurn, shown: u32) -> Option<Vec<HostMessage>> {
        let SideItem { queue, totals, .. } = turn.side;
        let is_true = self.board == *turn.side.matrix.board()
            && (self.streak, self.pieces) == (totals.streak, totals.pieces);
        let fresh = (queue.shown.checked_sub(shown)).filter(|&fresh| is_true && fresh > 0)?;
        let known = queue.previews.len().checked_sub(fresh as usize)?;
        let fresh = queue.previews.iter().skip(known);
        let placement = self.played;
        let mut news = vec![HostMessage::Play { placement }];
        news.extend(fresh.map(|&piece| HostMessage::NewPiece { piece }));
        Some(news)
    }
}
