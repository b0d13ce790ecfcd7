//! The page of a day's challenge, beside a bot that plays by its rules.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::ui_widgets::Activate;
use sim::{Game, Setup, counted};
use stage::Mood;
use stage::theme::{DIM, GOLD, GOOD, TEXT};

use super::par::Daily;
use super::sharing::copy_result;
use crate::calendar::Day;
use crate::flow::{Screen, Step, go};
use crate::screens::rehearsals::Rehearsals;
use crate::stored::{Me, Standing};
use crate::table;
use crate::widgets::{
    Accent, BackTo, Exhibit, List, Picture, Reflows, Row, Shape, Split, Tile, across, beside,
    column, down, heading, page, text,
};
use crate::words::{label_of, result_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Daily), open).add_systems(
        Update,
        (|mut list: Single<&mut List>| list.refresh())
            .run_if(resource_exists_and_changed::<Daily>)
            .in_set(Step::Screens),
    );
}

/// The observer of a button that opens today's.
pub(crate) fn show(game: Arc<Game>) -> impl FnMut(On<Activate>, Commands) {
    move |_, mut commands| commands.queue(open_day(game.clone(), Day::today(), false))
}

/// Opens a day's page. A link also `starts` its match.
pub(crate) fn open_day(game: Arc<Game>, day: Day, starts: bool) -> impl Command {
    move |world: &mut World| {
        let last = world.remove_resource::<Daily>();
        let last = last.filter(|it| (it.game.name, it.day) == (game.name, day));
        if let Some(mut daily) =
            last.or_else(|| Daily::new(game, day, world.resource::<Rehearsals>()))
        {
            daily.starts = starts.then_some(true);
            world.insert_resource(daily);
            go(world, Screen::Daily);
        }
    }
}

fn open(daily: Res<Daily>, me: Me, shape: Res<Shape>, mut commands: Commands) {
    let (game, twist) = (&daily.game, &daily.challenge.twist);
    let about = Node {
        flex_grow: 0.0,
        flex_shrink: 0.0,
        ..down(shape.pick(8.0, 4.0, 4.0))
    };
    let about = (
        about,
        children![
            heading(&format!("{} daily", game.title), game.accent),
            text(daily.day.words("%A %-d %B %Y"), 15.0, DIM),
            text(&twist.name, shape.pick(30.0, 22.0, 22.0), TEXT),
            text(&twist.says, shape.pick(19.0, 16.0, 16.0), TEXT),
            week(me.standing(game.name), shape.pick(40.0, 30.0, 30.0)),
        ],
    );
    let page = (
        page(Screen::Daily),
        Split,
        Reflows,
        BackTo(Screen::Home),
        Accent(game.accent),
    );
    let mut page = commands.spawn(page);
    if *shape == Shape::Low {
        page.with_child((column(400.0), children![about]));
        page.with_child((column(400.0), children![List::new(rows)]));
    } else {
        page.with_child((column(500.0), children![about, List::new(rows)]));
        page.with_child((
            beside(),
            Exhibit::new(played_by(&daily, game.ladder().nth(2).unwrap_or_default())),
        ));
    }
}

/// A flame for each of the last days on which they made par.
fn week(standing: &Standing, pixels: f32) -> impl Bundle + use<> {
    let today = Day::today();
    let flame = |ago: i32| {
        let day = today.before(ago);
        let node = Node {
            flex_direction: FlexDirection::Column,
            ..across(0.0)
        };
        let flame = Picture::icon("flame", GOLD).lit(standing.has_made_par(day));
        let letter = text(
            &day.words("%a")[..1],
            14.0,
            if ago == 0 { TEXT } else { DIM },
        );
        (node, children![flame.sized(pixels), letter])
    };
    let streak = match standing.streak(today) {
        0 => text("Reach par to start a streak", 15.0, DIM),
        days => text(format!("{} in a row", counted(days, "day")), 18.0, GOLD),
    };
    let days = [6, 5, 4, 3, 2, 1, 0].map(flame);
    let flames = (across(2.0), Children::spawn(SpawnIter(days.into_iter())));
    let node = Node {
        margin: UiRect::vertical(px(pixels / 5.0)),
        ..across(12.0)
    };
    (node, children![flames, streak])
}

fn played_by(daily: &Daily, bot: &str) -> Setup {
    let mut setup = daily.challenge.setup.clone();
    setup.seats[0].player = Game::tour_seat(bot);
    setup
}

fn rows(daily: Res<Daily>, me: Me) -> Vec<Row> {
    let (measure, standing) = (&daily.challenge.twist.measure, me.standing(daily.game.name));
    let label = if daily.starts.is_some() {
        "One moment…"
    } else {
        "Play"
    };
    let play = Row::button(label, |_: On<Activate>, mut daily: ResMut<Daily>| {
        daily.starts = Some(false)
    });
    let mut rows = vec![match standing.dailies.get(&daily.day) {
        Some(best) => play
            .value(format!("Your best: {}", result_text(best.result, measure)))
            .colour(if measure.reaches(best.result, best.par) {
                GOOD
            } else {
                TEXT
            }),
        None => play,
    }];
    rows.push(match &daily.par {
        Some(par) => {
            let (setup, seed) = (played_by(&daily, &par.bot), daily.challenge.seed);
            let title = result_text(par.result, measure);
            let about = format!("{} set this par. Watch how.", label_of(&par.bot));
            let tile = Tile::new(Picture::face(&par.bot, Mood::Glad), &title, &about);
            Row::tile("Par", tile).observe(move |_: On<Activate>, mut commands: Commands| {
                commands.queue(table::start(setup.clone(), Some(seed)))
            })
        }
        None => Row::tile(
            "Par",
            Tile::new(
                Picture::face("", Mood::Calm),
                "…",
                "A bot is playing it now.",
            ),
        ),
    });
    let copy = |_: On<Activate>, daily: Res<Daily>, me: Me, mut commands: Commands| {
        if let Some(copy) = copy_result(&daily.game, daily.day, me.standing(daily.game.name)) {
            commands.trigger(copy);
        }
    };
    rows.extend(
        standing
            .dailies
            .contains_key(&daily.day)
            .then(|| Row::button("Copy my result", copy)),
    );
    rows.push(Row::back("Back"));
    rows
}
