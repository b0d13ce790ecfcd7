//! What the bar at the foot of the editor shows.

use stage::Hints;

use super::state::Activity;

pub(super) fn hints(activity: Activity) -> Hints {
    Hints(match activity {
        Activity::Painting => &[
            ("paint", "Paint"),
            ("erase", "Erase"),
            ("previous_brush", "Brush"),
            ("next_brush", "Brush"),
            ("undo", "Undo"),
            ("redo", "Redo"),
            ("play", "Play"),
            ("bot", "Bot plays"),
            ("save", "Save"),
            ("back", "Menu"),
        ],
        Activity::Offering => &[
            ("paint", "Go on with it"),
            ("discard", "Discard it"),
            ("back", "Not now"),
        ],
        Activity::Titling => &[("back", "Done")],
        Activity::Trying(_) => &[("back", "Back to the editor")],
        Activity::Leaving { .. } => &[
            ("save", "Save"),
            ("discard", "Discard"),
            ("back", "Go on editing"),
        ],
    })
}
