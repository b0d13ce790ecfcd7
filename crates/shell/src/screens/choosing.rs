//! The cards of a game's modes, and of who can take a seat.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use sim::{Game, Mode, Occupant, RIVAL};
use stage::Mood;

use super::draft::{Draft, NOBODY, Taker};
use super::naming::Naming;
use super::offers::Offers;
use crate::flow::Screen;
use crate::widgets::{FirstFocus, Picture, Shape, Tile, spawn_gallery, tiles};
use crate::words::{HUMAN, label_of, name_on_screen, points_text, rating_text};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Choosing), open);
}

/// What the cards are for.
#[derive(Resource, Clone, Copy)]
pub(super) enum Choosing {
    Mode,
    Seat(usize),
}

/// One of the cards.
#[derive(Clone)]
pub(super) enum Card {
    Mode(&'static Mode),
    Seat(usize, Taker),
}

impl Choosing {
    pub(super) fn label(self) -> String {
        match self {
            Self::Mode => "Mode".into(),
            Self::Seat(index) => format!("Player {}", index + 1),
        }
    }

    /// All of them, and the place of the one that is chosen.
    pub(super) fn cards(self, draft: &Draft, offers: &Offers) -> (Vec<Card>, usize) {
        let Self::Seat(index) = self else {
            let modes = draft.game.modes;
            let chosen = modes.iter().position(|mode| mode.name == draft.mode().name);
            return (modes.iter().map(Card::Mode).collect(), chosen.unwrap_or(0));
        };
        let (mut takers, current) = (takers(draft, offers, index), draft.taker(index));
        let chosen = takers.iter().position(|taker| *taker == current);
        let chosen = chosen.unwrap_or(takers.len());
        takers.extend((chosen == takers.len()).then_some(current));
        (
            takers
                .into_iter()
                .map(|taker| Card::Seat(index, taker))
                .collect(),
            chosen,
        )
    }
}

fn takers(draft: &Draft, offers: &Offers, index: usize) -> Vec<Taker> {
    let mut others = draft.setup.seats.iter().enumerate();
    let beside_person = others.any(|(other, seat)| other != index && seat.player == HUMAN);
    let players = offers.players(&draft.game, beside_person);
    let offers_friend = draft.is_friends(index) && players[0] == HUMAN;
    let named = offers.me.others().filter(|_| offers_friend);
    let named = named.map(|(name, _)| (HUMAN.into(), Some(name.clone())));
    // The mode can be played with the seats before this one.
    let nobody = draft.mode().seats.contains(&index).then(|| NOBODY.into());
    named
        .chain(
            players
                .into_iter()
                .chain(nobody)
                .map(|player| (player, None)),
        )
        .collect()
}

impl Card {
    pub(super) fn choose(self, draft: &mut Draft) {
        match self {
            Self::Mode(mode) => draft.set_mode(mode),
            Self::Seat(index, taker) => draft.seat(index, taker),
        }
    }

    pub(super) fn tile(&self, draft: &Draft, offers: &Offers) -> Tile {
        let (game, me) = (&draft.game, &offers.me);
        let person = |name: &str, rating| {
            let rating =
                rating_text(rating).map_or("Not rated yet.".into(), |it| format!("Rated {it}."));
            Tile::new(Picture::person(name), name_on_screen(name), &rating)
        };
        match self {
            Self::Mode(mode) => Tile::new(
                Picture::mode(game, mode.name),
                &label_of(mode.name),
                mode.about,
            ),
            Self::Seat(_, (player, _)) if player == NOBODY => {
                let picture = Picture::icon("person", game.accent).lit(false);
                Tile::new(
                    picture,
                    "Nobody",
                    "Put someone here for a race on equal terms.",
                )
            }
            Self::Seat(_, (bot, _)) if bot != HUMAN => bot_tile(game, bot, offers),
            Self::Seat(index, _) if !draft.is_friends(*index) => {
                person(me.name(), me.rating(game.name))
            }
            Self::Seat(_, (_, name)) => {
                match me.others().find(|(known, _)| Some(*known) == name.as_ref()) {
                    Some((name, friend)) => person(name, friend.rating(game.name)),
                    None => Tile::new(
                        Picture::icon("friends", game.accent),
                        "A friend",
                        "A guest beside you, with no name or rating.",
                    ),
                }
            }
        }
    }
}

fn bot_tile(game: &Game, bot: &str, offers: &Offers) -> Tile {
    let (name, about) = match game.occupant(bot, &offers.folder) {
        Ok(Occupant::Bot(profile)) => (profile.name, profile.about),
        Ok(Occupant::Outside(command)) => (
            Occupant::Outside(command.clone()).player().title(),
            command.entrant().map(|it| it.about).unwrap_or_default(),
        ),
        Ok(Occupant::Human) => (bot.into(), String::new()),
        Err(error) => (bot.into(), error.to_string()),
    };
    let is_rated = bot != RIVAL && game.user_bot(bot, &offers.folder).is_none();
    let rating = game.rating(bot).filter(|_| is_rated);
    let face = Picture::look(&game.look(bot, &offers.folder), Mood::Calm);
    let tile = Tile::new(face, &label_of(&name), &about);
    tile.note(rating.map(points_text).unwrap_or_default())
}

fn open(
    choosing: Res<Choosing>,
    draft: Res<Draft>,
    offers: Offers,
    shape: Res<Shape>,
    mut commands: Commands,
) {
    let (screens, accent) = ((Screen::Choosing, Screen::Setup), draft.game.accent);
    let title = match *choosing {
        Choosing::Mode => "Choose a mode",
        Choosing::Seat(_) => "Choose a player",
    };
    let area = spawn_gallery(&mut commands, screens, title, accent);
    let grid = commands.spawn((tiles(), ChildOf(area))).id();
    let (cards, chosen) = choosing.cards(&draft, &offers);
    for (place, card) in cards.into_iter().enumerate() {
        let is_poster = *shape == Shape::Wide && matches!(card, Card::Mode(_));
        let tile = card.tile(&draft, &offers).poster(is_poster).card();
        let friends_seat = match &card {
            &Card::Seat(index, (ref player, None))
                if player == HUMAN && draft.is_friends(index) =>
            {
                Some(index)
            }
            _ => None,
        };
        let choose = move |_: On<Activate>, mut draft: ResMut<Draft>, mut commands: Commands| {
            card.clone().choose(&mut draft);
            commands.set_state(Screen::Setup);
        };
        (commands.spawn((tile, observe(choose), ChildOf(grid))))
            .insert_if(FirstFocus, || place == chosen);
        if let Some(index) = friends_seat {
            let about = "A friend with a name, keys and a rating of their own.";
            let tile = Tile::new(Picture::icon("plus", accent), "Someone new", about);
            commands.spawn((
                tile.card(),
                observe(Naming::Friend(index).ask()),
                ChildOf(grid),
            ));
        }
    }
}
