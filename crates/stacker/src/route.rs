//! The shortest way to steer a piece to a placement.

use crate::{Board, HEIGHT, Moveset, Placement, Steering, Step, Turn, WIDTH};

/// The fewest steps after which a hard drop locks the piece at `target`, with its spin.
/// The hard drop is not listed. `None` if the target cannot be reached.
///
/// Of equally short routes it takes one that turns and shifts first and goes down last.
/// Under instant gravity the piece falls after every step, so no step goes down.
pub fn route(
    board: &Board,
    from: Placement,
    target: Placement,
    moveset: Moveset,
) -> Option<Vec<Step>> {
    Steering::from(moveset).route(board, from, target)
}

impl Steering {
    /// [`route`], under these rules.
    pub fn route(self, board: &Board, from: Placement, target: Placement) -> Option<Vec<Step>> {
        self.route_by(board, from, target, &presses(self.moveset, &[]))
    }

    fn route_by(
        self,
        board: &Board,
        from: Placement,
        target: Placement,
        keys: &[Press],
    ) -> Option<Vec<Step>> {
        let presses = shortest(board, from, target, self, keys)?;
        Some(presses.into_iter().map(|press| press.step).collect())
    }

    /// A route that need not be the shortest, and is far quicker to find: most placements take only
    /// turns and then shifts, and most others never stop on the way down.
    pub fn any_route(self, board: &Board, from: Placement, target: Placement) -> Option<Vec<Step>> {
        const RIGHT: Step = Step::Turn(Turn::Clockwise);
        let target = target.canonical();
        let straight = |turns: &[Step]| {
            let start = self.moveset.settle(from, board);
            let mut piece =
                (turns.iter()).try_fold(start, |it, &turn| self.step(it, turn, board))?;
            let at = piece.location.canonical();
            (at.orientation == target.location.orientation).then_some(())?;
            let shift = if target.location.x < at.x {
                Step::Left
            } else {
                Step::Right
            };
            let shifts = std::iter::repeat_n(shift, at.x.abs_diff(target.location.x).into());
            piece = shifts
                .clone()
                .try_fold(piece, |it, step| self.step(it, step, board))?;
            (piece.dropped(board).canonical() == target)
                .then(|| turns.iter().copied().chain(shifts).collect())
        };
        [
            &[][..],
            &[RIGHT],
            &[Step::Turn(Turn::Anticlockwise)],
            &[RIGHT, RIGHT],
        ]
        .into_iter()
        .find_map(straight)
        .or_else(|| {
            let mut keys = presses(self.moveset, &[]);
            keys.retain(|press| press.step != Step::Down);
            self.route_by(board, from, target, &keys)
        })
        .or_else(|| self.route(board, from, target))
    }
}

/// The fewest key presses that reach `target`, where holding a direction to the wall is one press
/// and the hard drop is none. A player who uses more has made a finesse fault.
pub fn fewest_presses(
    board: &Board,
    from: Placement,
    target: Placement,
    moveset: Moveset,
) -> Option<usize> {
    finesse(board, from, target, moveset).map(|presses| presses.len())
}

/// Those presses, each with whether it is held until the piece stops.
pub fn finesse(
    board: &Board,
    from: Placement,
    target: Placement,
    moveset: Moveset,
) -> Option<Vec<(Step, bool)>> {
    let presses = shortest(
        board,
        from,
        target,
        moveset.into(),
        &presses(moveset, &[Step::Left, Step::Right]),
    )?;
    Some(presses.into_iter().map(|it| (it.step, it.held)).collect())
}

#[derive(Clone, Copy)]
struct Press {
    step: Step,
    /// The step repeats until the board stops it.
    held: bool,
}

impl Press {
    fn apply(self, piece: Placement, board: &Board, steering: Steering) -> Option<Placement> {
        let once = |piece: &Placement| steering.step(*piece, self.step, board);
        let first = once(&piece);
        if self.held {
            std::iter::successors(first, once).last()
        } else {
            first
        }
    }
}

fn presses(moveset: Moveset, held: &[Step]) -> Vec<Press> {
    let mut taps = vec![Step::Turn(Turn::Clockwise), Step::Turn(Turn::Anticlockwise)];
    taps.extend(moveset.half_turn.then_some(Step::Turn(Turn::Half)));
    taps.extend([Step::Left, Step::Right, Step::Drop, Step::Down]);
    let taps = taps.into_iter().map(|step| Press { step, held: false });
    taps.chain(held.iter().map(|&step| Press { step, held: true }))
        .collect()
}

/// A breadth-first search over the piece's places and spins.
fn shortest(
    board: &Board,
    from: Placement,
    target: Placement,
    steering: Steering,
    presses: &[Press],
) -> Option<Vec<Press>> {
    let target = target.canonical();
    if from.location.piece != target.location.piece || !board.fits(from.location) {
        return None;
    }
    let arrives = |piece: Placement| {
        let location = piece.location.canonical();
        (location.x, location.orientation) == (target.location.x, target.location.orientation)
            && piece.dropped(board).canonical() == target
    };
    // A piece's centre is one of its cells, so it is always in the field.
    let mut seen = [[[[false; HEIGHT]; WIDTH]; 4]; 3];
    let mut first_visit = |Placement { location: at, spin }| {
        let seen = &mut seen[spin as usize][at.orientation as usize][at.x as usize][at.y as usize];
        !std::mem::replace(seen, true)
    };

    let from = steering.moveset.settle(from, board);
    first_visit(from);
    // Each place, with the index of the one before it and the press between them.
    let mut visits: Vec<(Placement, Option<(usize, Press)>)> = vec![(from, None)];
    let mut next = 0;
    while !arrives(visits.get(next)?.0) {
        let piece = visits[next].0;
        for &press in presses {
            let moved = press
                .apply(piece, board, steering)
                .filter(|&moved| first_visit(moved));
            visits.extend(moved.map(|moved| (moved, Some((next, press)))));
        }
        next += 1;
    }
    let way_back = std::iter::successors(visits[next].1, |&(before, _)| visits[before].1);
    let mut route: Vec<_> = way_back.map(|(_, press)| press).collect();
    route.reverse();
    Some(route)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Moves, Orientation, Piece,
        testing::{at, board},
    };

    #[test]
    fn a_tuck_goes_down_and_then_sideways() {
        let field = board("####......\n..........\n..........");
        let target = at(Piece::O, Orientation::North, 2, 0);
        let steps = route(
            &field,
            field.spawn(Piece::O).unwrap(),
            target,
            Moveset::default(),
        );
        assert_eq!(steps, Some(vec![Step::Drop, Step::Left, Step::Left]));
    }

    #[test]
    fn a_sealed_place_has_no_route() {
        let field = board("###.......\n..#.......\n..#.......");
        let target = at(Piece::O, Orientation::North, 0, 0);
        assert_eq!(
            route(
                &field,
                field.spawn(Piece::O).unwrap(),
                target,
                Moveset::default()
            ),
            None
        );
    }

    #[test]
    fn finesse_puts_an_o_anywhere_in_two_presses() {
        let (field, moveset) = (Board::default(), Moveset::default());
        let from = field.spawn(Piece::O).unwrap();
        let moves = Moves::new(&field, from, moveset);
        let presses: Vec<_> = moves
            .iter()
            .flat_map(|to| fewest_presses(&field, from, to, moveset))
            .collect();
        assert_eq!(presses, [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    }
}
