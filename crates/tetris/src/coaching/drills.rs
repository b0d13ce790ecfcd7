//! The drills. The engine plays each exercise first, and its pieces are then dealt to the player.

use bevy::prelude::*;
use sim::{Coaching, Dice, Drill, Exercise, Launch, SeatSetup, Seats, Setup, Ticks, run_ticks};
use stacker::perfect::Solver;
use stacker::search::{self, Candidate, Request, Search, Weights};
use stacker::{Board, Cell, Piece, Placement, Row, Spin, Steering, WIDTH};

use super::keys::Typist;
use super::openers::{Opener, build};
use super::task::{Goal, Task};
use crate::info::TETRIS;
use crate::rules::{COUNTDOWN, Matrix, PREVIEWS, SavedWell};

macro_rules! drill {
    ($name:literal, $title:literal, $about:literal, $make:expr) => {
        Drill {
            name: $name,
            title: $title,
            about: $about,
            set: |world, level, seed| set(world, level, seed, $make),
        }
    };
}

pub(super) const DRILLS: &[Drill] = &[
    drill!(
        "finesse",
        "Finesse",
        "Put each piece in its outline with the fewest presses.",
        finesse
    ),
    drill!(
        "t-spin",
        "T-spins",
        "Build the slot, and turn the T into it.",
        t_spin
    ),
    drill!(
        "dig",
        "Digging",
        "Get through the garbage with few pieces.",
        dig
    ),
    drill!("combo", "Combos", "Clear a line with every piece.", combo),
    drill!(
        "perfect-clear",
        "Perfect clears",
        "Leave nothing on the board.",
        perfect_clear
    ),
    drill!(
        "tki",
        "TKI opener",
        "A T-spin double from the first bag.",
        |level, dice| opener(Opener::Tki, level, dice)
    ),
    drill!(
        "mko",
        "MKO opener",
        "A first bag that leaves a T-spin for the second.",
        |level, dice| opener(Opener::Mko, level, dice)
    ),
    drill!(
        "pco",
        "Perfect-clear opener",
        "A first bag that most second ones clear.",
        |level, dice| opener(Opener::PerfectClear, level, dice)
    ),
];

const TRIES: usize = 300;
/// Between two keys of an answer.
const KEY_GAP: Ticks = Ticks(16);
/// From this level an opener is built from memory.
const UNGUIDED: u32 = 6;

struct Puzzle {
    matrix: Matrix,
    /// The pieces in order. With none, they are the solution's.
    queue: Vec<Piece>,
    solution: Vec<Placement>,
    /// The pieces that the player may use beyond the solution's.
    spare: usize,
    goal: Goal,
    asks: String,
}

impl Puzzle {
    fn new(matrix: Matrix, solution: Vec<Placement>, goal: Goal, asks: String) -> Option<Self> {
        let queue = solution.iter().map(|it| it.location.piece).collect();
        Some(Self {
            matrix,
            queue,
            solution,
            spare: 0,
            goal,
            asks,
        })
    }
}

fn set(
    world: &mut World,
    level: u32,
    seed: u64,
    make: fn(u32, &mut Dice) -> Option<Puzzle>,
) -> Option<Exercise> {
    let mut dice = Dice::new(seed, 1);
    let puzzle = (0..TRIES).find_map(|_| make(level, &mut dice))?;
    let answer = write_answer(&puzzle)?;
    let seats = vec![SeatSetup::new("human")];
    let setup = Setup {
        game: TETRIS.name.into(),
        mode: Coaching::PRACTICE.into(),
        seats,
        ..default()
    };
    let match_id = Launch::new(world, &setup).ok()?.start(world, seed).ok()?;
    run_ticks(world, match_id, COUNTDOWN);
    let seat = *Seats::of(world, match_id).first()?;
    let mut well = SavedWell::of(world.entity(seat))?;
    well.set_pieces(&puzzle.queue);
    well.matrix = puzzle.matrix;
    well.put(&mut world.entity_mut(seat))?;
    let task = Task {
        goal: puzzle.goal,
        pieces_left: puzzle.solution.len() + puzzle.spare,
    };
    world.entity_mut(match_id).insert((task.guide(), task));
    Some(Exercise {
        match_id,
        asks: puzzle.asks,
        answer,
    })
}

fn write_answer(puzzle: &Puzzle) -> Option<sim::Script> {
    let (mut typist, mut board) = (Typist::new(COUNTDOWN, KEY_GAP), *puzzle.matrix.board());
    let (mut queue, mut held) = (puzzle.queue.iter().copied(), None);
    for &placement in &puzzle.solution {
        let current = queue.next()?;
        if current != placement.location.piece && held.replace(current).is_none() {
            queue.next();
        }
        match puzzle.goal {
            Goal::Finesse(_) => typist.place_finely(&board, current, placement),
            _ => typist.place(
                &board,
                board.spawn(current)?,
                placement,
                Steering::default(),
            ),
        }?;
        board.lock(placement);
    }
    Some(typist.script)
}

fn bag(dice: &mut Dice) -> [Piece; 7] {
    let mut pieces = Piece::ALL;
    for last in (1..pieces.len()).rev() {
        pieces.swap(last, dice.below(last as u32 + 1) as usize);
    }
    pieces
}

/// The engine's placements from a stack, each with the stack before it, for as long as it lives.
fn self_play(
    mut matrix: Matrix,
    dice: &mut Dice,
    goal: fn(&Matrix) -> search::Goal,
    allows: fn(&Board, &Candidate) -> bool,
) -> impl Iterator<Item = (Matrix, Placement)> {
    let (mut queue, mut held) = (Vec::new(), None);
    std::iter::from_fn(move || {
        if queue.len() <= PREVIEWS {
            queue.extend(bag(dice));
        }
        let (board, goal, current) = (*matrix.board(), goal(&matrix), queue.remove(0));
        let request = Request {
            held,
            queue: queue[..PREVIEWS].to_vec(),
            goal,
            weights: Weights::for_goal(goal),
            depth: 4,
            nodes: Some(1500),
            ..Request::new(board, board.spawn(current)?)
        };
        let best =
            (Search::new(request).answer().ranked.into_iter()).find(|it| allows(&board, it))?;
        if best.hold && held.replace(current).is_none() {
            queue.remove(0);
        }
        let before = matrix.clone();
        matrix.lock(best.placement);
        Some((before, best.placement))
    })
}

fn pieces_text(count: usize) -> String {
    match count {
        1 => "this piece".into(),
        _ => format!("{count} pieces"),
    }
}

fn finesse(level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let is_open = |board: &Board, it: &Candidate| {
        let mut cells = it.placement.location.cells().into_iter();
        it.placement.spin == Spin::None
            && cells.all(|(x, y)| y as u32 >= board.heights()[x as usize])
    };
    let played = self_play(default(), dice, |_| search::Goal::Survival, is_open);
    let solution: Vec<_> = played.take(3 + level as usize).map(|it| it.1).collect();
    let asks = format!(
        "Drop {} into their outlines with the fewest presses. Holding a direction to the wall is one.",
        pieces_text(solution.len())
    );
    let places = solution.iter().rev().copied().collect();
    Puzzle::new(default(), solution, Goal::Finesse(places), asks)
}

fn t_spin(level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let (count, warm_up) = (1 + level as usize / 3, 5 + dice.below(12) as usize);
    let is_spin = |(before, it): &(Matrix, Placement)| {
        it.spin == Spin::Full && before.board().lines_with(it.location) >= 2
    };
    let mut played = Vec::new();
    self_play(default(), dice, |_| search::Goal::Versus, |_, _| true)
        .take(60)
        .find(|turn| {
            played.push(turn.clone());
            played.len() > warm_up && is_spin(turn)
        })?;
    let last = &played[played.len() - count..];
    if last[..count - 1].iter().any(is_spin) {
        return None;
    }
    let asks = format!(
        "Make a T-spin of two lines or more with {}.",
        pieces_text(count)
    );
    Puzzle::new(
        last[0].0.clone(),
        last.iter().map(|it| it.1).collect(),
        Goal::TSpin,
        asks,
    )
}

fn dig(level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let (mut matrix, mut hole) = (Matrix::default(), 0);
    for _ in 0..2 + level * 2 / 3 {
        hole = (hole + 1 + dice.below(WIDTH as u32 - 1) as usize) % WIDTH;
        matrix.raise(hole);
    }
    let goal = |matrix: &Matrix| search::Goal::Dig {
        rows: matrix.garbage_rows(),
    };
    let played = self_play(matrix.clone(), dice, goal, |_, _| true).take(40);
    let solution: Vec<_> = played
        .take_while(|it| it.0.garbage_rows() > 0)
        .map(|it| it.1)
        .collect();
    let spare = 3 - level as usize / 4;
    let asks = format!(
        "Clear every grey row within {}.",
        pieces_text(solution.len() + spare)
    );
    let puzzle = Puzzle::new(matrix, solution, Goal::Dig, asks)?;
    (puzzle.solution.len() < 40).then_some(Puzzle { spare, ..puzzle })
}

/// Grey rows, with these columns left out.
fn walls(rows: usize, gap: std::ops::Range<usize>) -> Vec<Row> {
    vec![std::array::from_fn(|x| (!gap.contains(&x)).then_some(Cell::Garbage)); rows]
}

/// A well of four columns with three blocks in it, as players build for a long combo.
fn combo(level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let (count, left) = (3 + level as usize / 2, 3 * dice.below(3) as usize);
    let mut rows = walls(count + 3, left..left + 4);
    let first = left + dice.below(2) as usize;
    rows[0][first..first + 3].fill(Some(Cell::Garbage));
    let matrix = Matrix::new(&rows);
    let (mut board, mut solution) = (*matrix.board(), Vec::new());
    for _ in 0..count {
        let placement = bag(dice).into_iter().find_map(|piece| {
            let moves = Steering::default().moves_from_spawn(&board, piece);
            let clearing: Vec<_> = moves
                .iter()
                .filter(|it| board.lines_with(it.location) == 1)
                .collect();
            clearing
                .get(dice.below(clearing.len() as u32) as usize)
                .copied()
        })?;
        board.lock(placement);
        solution.push(placement);
    }
    let asks = format!(
        "Clear a line with each of {}. Look at the next one before you drop.",
        pieces_text(count)
    );
    Puzzle::new(matrix, solution, Goal::Combo, asks)
}

fn perfect_clear(level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let left = 4 * dice.below(2) as usize;
    let mut matrix = Matrix::new(&walls(4, left..left + 6));
    let mut solver = Solver::new(*matrix.board(), 4, Steering::default(), 20_000);
    let mut first = solver.solve(&bag(dice)).ok()??;
    let solution = first.split_off(first.len().saturating_sub(2 + level as usize / 2));
    for placement in first {
        matrix.lock(placement);
    }
    let asks = format!("Empty the board with {}.", pieces_text(solution.len()));
    Puzzle::new(matrix, solution, Goal::PerfectClear, asks)
}

fn opener(opener: Opener, level: u32, dice: &mut Dice) -> Option<Puzzle> {
    let is_mirrored = (2..UNGUIDED).contains(&level) && dice.chance(0.5);
    let (shape, queue) = (opener.shape(is_mirrored), [bag(dice), bag(dice)].concat());
    let solution = build(shape, Board::default(), None, &queue[..8])?;
    let asks = match level < UNGUIDED {
        true => {
            "Put each piece where its letter is. Hold one whose place is not ready, or that has none."
        }
        false => "Build the opener from memory, the way round that you first learnt it.",
    };
    let puzzle = Puzzle::new(
        default(),
        solution,
        Goal::Build(shape.clone(), level < UNGUIDED),
        asks.into(),
    )?;
    Some(Puzzle { queue, ..puzzle })
}
