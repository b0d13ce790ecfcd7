//! The line that tells of a day's result, and the link in it.

use std::sync::Arc;

use bevy::prelude::*;
use sim::{Challenge, Error, Game, Setup, counted};
use stage::{CopyText, link_to};

use crate::calendar::Day;
use crate::flow::Opening;
use crate::stored::Standing;
use crate::words::result_text;

/// The option of an opening's set-up that holds the day.
const DAILY: &str = "daily";

/// Opens the window on a game's challenge of a date such as `2027-01-31`, or of `today`.
pub fn daily_opening(game: &Game, date: &str) -> Result<Opening, Error> {
    let day = match date.eq_ignore_ascii_case("today") {
        true => Ok(Day::today()),
        false => Day::try_from(date.to_owned()),
    };
    let refusal = |_| format!("--{DAILY} takes today or a date such as 2027-01-31, not '{date}'");
    let mut setup = Setup {
        game: game.name.into(),
        ..default()
    };
    setup
        .options
        .set(DAILY, day.map_err(refusal).map_err(Error::Usage)?);
    Ok(Opening::Match { setup, seed: None })
}

/// The day, if it is the set-up of a [`daily_opening`].
pub(crate) fn day_of(setup: &Setup) -> Option<Day> {
    setup.options.text(DAILY)?.to_owned().try_into().ok()
}

/// Asks to copy someone's best result of a day, if they have one.
pub(crate) fn copy_result(game: &Arc<Game>, day: Day, standing: &Standing) -> Option<CopyText> {
    let (best, twist) = (
        standing.dailies.get(&day)?,
        Challenge::of(game, day.0)?.twist,
    );
    let [result, par] = [best.result, best.par].map(|it| result_text(it, &twist.measure));
    let streak = match standing.streak(day) {
        days if best.in_time && days > 1 => format!(", {} in a row", counted(days, "day")),
        _ => String::new(),
    };
    let link = link_to(game.name, &[(DAILY, day.to_string())]);
    let text = format!(
        "{} daily {day}, {}: {result} (par {par}){streak}. {link}",
        game.title, twist.name
    );
    Some(CopyText {
        what: "result",
        text,
    })
}
