//! The way in: opening a room here or on a server, or joining one.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, observe};
use net::{Link, Server, Visit};
use sim::{Catalogue, capitalised};
use stage::{Notice, Paste, Pasted};

use super::hosting::first_setup;
use super::visiting::visit;
use crate::flow::{IN_BROWSER, Screen};
use crate::stored::{Kept, Me, Settings};
use crate::widgets::{BackTo, Dialog, Entered, List, Row, menu_page, text_page};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Online), open);
}

const LONGEST_LINK: usize = 240;

fn open(mut commands: Commands) {
    let page = menu_page(Screen::Online, "Online", 640.0, List::new(rows));
    commands.spawn((page, BackTo(Screen::Home)));
    let pasted = |pasted: On<Pasted>, mut commands: Commands| {
        commands.run_system_cached_with(join, pasted.0.clone())
    };
    commands.spawn((Observer::new(pasted), DespawnOnExit(Screen::Online)));
}

/// The one that the player has named, or else the one that this page came from.
fn server(settings: &Settings) -> Option<Server> {
    Server::parse(&settings.server)
        .ok()
        .or_else(Server::of_page)
}

fn rows(settings: Res<Kept<Settings>>) -> Vec<Row> {
    let server = server(&settings);
    let open = |label: &str, server: Option<Server>| {
        Row::button(
            label,
            move |_: On<Activate>, catalogue: Res<Catalogue>, me: Me, mut commands: Commands| {
                if let Some(setup) = first_setup(&catalogue, &me.last_game) {
                    commands.queue(visit(Visit::open(setup, server.clone())));
                }
            },
        )
    };
    let far = server.clone().map(|it| {
        open("Open a room", Some(it))
            .about("You get a link to send to a friend. Nobody needs an account.")
    });
    let near = (!IN_BROWSER).then(|| {
        open("Open a room on this network", None).about(
            "For friends on your own network. This computer listens only while the room is open.",
        )
    });
    let paste = |_: On<Activate>, mut commands: Commands| commands.trigger(Paste);
    let rest = [
        Row::button("Join with a code", ask_for_code).about("Type the code or the link that your friend has."),
        Row::button("Join a copied link", paste).about("Takes the link from the clipboard."),
        Row::button("Server", ask_for_server)
            .value(server.map_or("None".into(), |it| it.to_string()))
            .about("Friends who are far apart meet on a server that one of them runs. There is no public one."),
        Row::back("Back"),
    ];
    far.into_iter().chain(near).chain(rest).collect()
}

fn ask_for_code(_: On<Activate>, mut commands: Commands) {
    let entered = |entered: On<Entered>, mut commands: Commands| {
        commands.run_system_cached_with(join, entered.text.clone())
    };
    let page = text_page("Code or link", "", LONGEST_LINK);
    commands.spawn((
        page,
        Dialog,
        DespawnOnExit(Screen::Online),
        observe(entered),
    ));
}

fn join(
    In(text): In<String>,
    settings: Res<Kept<Settings>>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    match Link::parse(&text, server(&settings)) {
        Ok(link) => commands.queue(visit(Visit::join(link))),
        Err(_) if text.trim().is_empty() => {
            _ = notices.write(Notice("There is no link to join.".into()))
        }
        Err(error) => _ = notices.write(Notice(format!("{}.", capitalised(&error.to_string())))),
    }
}

fn ask_for_server(_: On<Activate>, settings: Res<Kept<Settings>>, mut commands: Commands) {
    let page = text_page("The server's address", &settings.server, LONGEST_LINK);
    commands.spawn((
        page,
        Dialog,
        DespawnOnExit(Screen::Online),
        observe(name_server),
    ));
}

/// With no text, there is none.
fn name_server(
    entered: On<Entered>,
    mut settings: ResMut<Kept<Settings>>,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextState<Screen>>,
) {
    let address = match Server::parse(&entered.text) {
        Ok(server) => server.to_string(),
        Err(_) if entered.text.is_empty() => String::new(),
        Err(error) => {
            notices.write(Notice(format!("{error}.")));
            return;
        }
    };
    settings.edit(move |it| it.server.clone_from(&address));
    next.set(Screen::Online);
}
