//! Says why one placement was worse than another, or what was good about it.

use sim::Habit;
use sim::counted;
use stacker::Piece;

use super::effect::{Effect, Turn};
use super::habits::{CLEARS, HOLES, SLIPS, SPINS, STACKING, WELLS};

/// The first that is true of the two, from the plainest.
pub(super) fn fault(turn: &Turn, played: &Effect, better: &Effect) -> (Habit, String) {
    let (piece, other, waiting) = (
        played.piece().letter(),
        better.piece().letter(),
        turn.waiting(),
    );
    let [here, there] = [played, better].map(|it| it.placement.location.canonical());
    let is_slip = (here.piece, here.orientation) == (there.piece, there.orientation)
        && here.x.abs_diff(there.x) == 1;
    let pressed = match waiting {
        0 => String::new(),
        _ => format!(" with {} waiting", counted(waiting, "line")),
    };
    let instead = match piece == other {
        true => "In a better place, it".into(),
        false => format!("The {other}, by way of hold,"),
    };
    let holes = counted(played.new_holes, "empty cell");
    let makes_holes = played.new_holes > better.new_holes;
    if played.is_fatal && !better.is_fatal {
        (
            STACKING,
            format!("This {piece} topped you out. {instead} would have left you room."),
        )
    } else if waiting.min(better.attack) > played.attack {
        let (cancelled, name) = (
            counted(waiting.min(better.attack), "waiting line"),
            better.name(),
        );
        (
            CLEARS,
            format!("A {name} with the {other} would have cancelled {cancelled}."),
        )
    } else if is_slip && (makes_holes || better.clear.lines > played.clear.lines) {
        let side = if here.x < there.x { "left" } else { "right" };
        let harm = if makes_holes {
            format!("covered {holes}")
        } else {
            format!("missed a {}", better.name())
        };
        (
            SLIPS,
            format!("This {piece} landed one column too far {side}, and {harm}."),
        )
    } else if played.covers_well && !better.covers_well {
        (WELLS, format!("This {piece} covered your well{pressed}."))
    } else if better.is_t_spin() && better.attack > played.attack {
        let opening = if played.piece() == Piece::T {
            "You spent this T while a"
        } else {
            "A"
        };
        (
            SPINS,
            format!("{opening} {} was there to take.", better.name()),
        )
    } else if makes_holes {
        let fewer = if better.new_holes == 0 {
            "none"
        } else {
            "fewer"
        };
        (
            HOLES,
            format!("This {piece} covered {holes}{pressed}. {instead} would have covered {fewer}."),
        )
    } else if better.clear.lines > played.clear.lines {
        (
            CLEARS,
            format!(
                "A {} was there for the {other}, and you passed it over{pressed}.",
                better.name()
            ),
        )
    } else if played.stack.burden > better.stack.burden + 1 {
        (
            HOLES,
            format!("This {piece} piled more blocks on a hole that you have to dig out."),
        )
    } else if played.piece() == Piece::T && !played.is_t_spin() && other != 'T' {
        (
            SPINS,
            format!(
                "You spent this T with no spin. Playing the {other} would have kept it for one."
            ),
        )
    } else if played.clear.lines > better.clear.lines
        && !played.clear.is_difficult()
        && turn.request.streak.back_to_back > 0
    {
        (
            STACKING,
            format!(
                "This {} broke your back-to-back. {instead} would have kept it going.",
                played.name()
            ),
        )
    } else if played.stack.ready + 1 < better.stack.ready && played.clear.lines < 4 {
        (
            WELLS,
            format!(
                "This {piece} spoilt a well that could have had {} ready for an I.",
                counted(better.stack.ready, "line")
            ),
        )
    } else if played.stack.height > better.stack.height {
        let rows = counted(played.stack.height - better.stack.height, "row");
        (
            STACKING,
            format!(
                "This {piece} built upward{pressed}. {instead} would have kept you {rows} lower."
            ),
        )
    } else if played.stack.bumps > better.stack.bumps + 1 {
        (
            STACKING,
            format!("This {piece} left a jagged top. {instead} would have left it flatter."),
        )
    } else {
        (
            STACKING,
            format!(
                "This {piece} did not suit the pieces to come. {instead} would have set them up better."
            ),
        )
    }
}

/// The merit of a placement that was no fault, and its words.
pub(super) fn feat(turn: &Turn, played: &Effect) -> (f32, String) {
    let (name, attack) = (played.name(), played.attack);
    let cancelled = turn.waiting().min(attack);
    let says = match played.clear.lines {
        0 => {
            return (
                0.01,
                format!(
                    "This {} went where the engine would have put it, or as good.",
                    played.piece().letter()
                ),
            );
        }
        _ if cancelled > 0 => format!(
            "This {name} cancelled {}.",
            counted(cancelled, "waiting line")
        ),
        _ if turn.is_fight && attack > 0 => {
            format!("This {name} sent {}.", counted(attack, "line"))
        }
        _ if played.clear.combo > 1 => {
            format!("This {name} made a combo of {}.", played.clear.combo)
        }
        _ => format!("You found this {name}."),
    };
    (
        (attack + cancelled) as f32 + 0.3 * played.clear.lines as f32,
        says,
    )
}
