//! Counts a finished match for the people who played it, and says what came of it.

use bevy::prelude::*;
use sim::{Catalogue, End, Rating, Report, Seat, Trophy};
use tape::Notes;

use super::progress::Played;
use super::records;
use super::seating::Table;
use super::setups::{bot_rating, tour_opponent};
use crate::calendar::Day;
use crate::stored::{Kept, People, me};
use crate::words::{points_text, rating_text};

/// On a match whose result has been counted.
#[derive(Component, Default)]
pub(crate) struct Filed {
    pub news: Vec<String>,
    /// Those that it has won for anyone.
    pub trophies: Vec<Trophy>,
    /// Which of its opponent's stars it has won.
    pub new_stars: [bool; 3],
}

/// Counts the match on the table, whose replay has this name.
pub(super) fn count(world: &mut World, report: &Report, notes: &Notes, replay: &str) -> Filed {
    let (seats, mut filed) = (world.resource::<Table>().people(world), Filed::default());
    if seats.is_empty() || report.end != End::Finished {
        return filed;
    }
    if me(world).has_counted(&notes.date) {
        let words = "This match was finished in another window, and counts only once.";
        filed.news.push(words.into());
        return filed;
    }
    let place = |&index: &usize| {
        let (seat, count) = (&report.seats[index], report.seats.len());
        let place = ordinal(seat.place()?);
        Some(format!("{} came {place} of {count}.", seat.name))
    };
    filed.news.extend(seats.iter().filter_map(place));
    if notes.helped {
        filed
            .news
            .push("With help, a match sets no record and wins no star.".into());
    } else if notes.custom {
        let words = "With a handicap, or rules or a bot of your own, a match sets no record.";
        filed.news.push(words.into());
    } else if notes.daily.is_none() {
        let enter = |&index: &usize| records::enter(world, report, index, &notes.date, replay);
        filed.news.extend(seats.iter().filter_map(enter));
    }

    // Each of two people is rated against what the other had before.
    let table = world.resource::<Table>();
    let known = |&index: &usize| {
        let name = table.person(world, index)?;
        Some((name, played(world, report, notes, index)))
    };
    for (name, played) in seats.iter().filter_map(known).collect::<Vec<_>>() {
        let whose = if seats.len() > 1 && !name.is_empty() {
            format!("{name}'s")
        } else {
            "Your".into()
        };
        credit(&mut world.resource_mut(), &name, &whose, played, &mut filed);
    }
    filed
}

fn played(world: &World, report: &Report, notes: &Notes, index: usize) -> Played {
    let table = world.resource::<Table>();
    let (game, folder) = (table.game.clone(), world.resource());
    let is_friendly = table.people(world).iter().any(|&other| other != index);
    // A match of many is against nobody in particular, so it moves no rating.
    let other = (report.seats.len() == 2).then_some(index ^ 1);
    let against = other.and_then(|other| match table.person(world, other) {
        _ if !is_friendly => bot_rating(&game, &table.setup, other, me(world), folder),
        name => name.map(|name| {
            world
                .resource::<Kept<People>>()
                .named(&name)
                .rating(game.name)
                .points
        }),
    });
    let mut facts = report.facts(Seat(index as u8));
    facts.set("friend", is_friendly);
    facts.set("rewound", notes.rewound);
    facts.set("rescued", notes.rescued == Some(index));
    Played {
        catalogue: world.resource::<Catalogue>().clone(),
        mode: report.mode.clone(),
        date: notes.date.clone(),
        facts,
        score: report
            .winner
            .map_or(0.5, |winner| f64::from(winner.index() == index)),
        is_fair: !notes.helped && !notes.custom,
        against,
        bot: (other.filter(|_| !is_friendly)).map(|other| report.seats[other].name.clone()),
        opponent: tour_opponent(&game, &table.setup, folder).cloned(),
        best: records::entry(table, report, index),
        daily: notes
            .daily
            .and_then(|(day, par)| Some((Day::counted(day)?, par))),
        game,
    }
}

fn credit(people: &mut Kept<People>, name: &str, whose: &str, played: Played, filed: &mut Filed) {
    let before = people.named(name).clone();
    let mut after = before.clone();
    played.add_to(&mut after);

    let is_new = |trophy: &&Trophy| {
        let is_told = filed.trophies.iter().any(|told| told.id == trophy.id);
        !is_told
            && after.trophies.contains_key(&trophy.id)
            && !before.trophies.contains_key(&trophy.id)
    };
    let won: Vec<_> = played.trophies().filter(is_new).cloned().collect();
    filed.trophies.extend(won);
    let [before, after] = [&before, &after].map(|person| person.standing(played.game.name));
    if let Some(opponent) = &played.opponent {
        let [before, after] = [before, after].map(|it| it.stars_from(&opponent.bot));
        filed.new_stars = [0, 1, 2].map(|star| after[star] && !before[star]);
    }
    filed
        .news
        .extend(rating_news(whose, before.rating, after.rating));
    people.edit_person(name, move |person| played.add_to(person));
}

/// A gain is spelled out, and a loss is not.
fn rating_news(whose: &str, before: Rating, after: Rating) -> Option<String> {
    let gain = after.points.round() - before.points.round();
    Some(match rating_text(after) {
        _ if before == after => return None,
        None => format!("{whose} rating will show after a few more matches."),
        Some(now) if !before.is_settled() => format!("{whose} first rating: {now}"),
        Some(now) if gain > 0.0 => format!("{whose} rating: {now} (+{})", points_text(gain)),
        Some(now) => format!("{whose} rating: {now}"),
    })
}

/// `1st`, `2nd`, `11th`.
fn ordinal(place: u64) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{place}{ending}")
}
