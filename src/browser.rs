//! The program in a browser, where a link stands for the command line.

use bevy::prelude::*;
use net::{Client, Code, Link, Server, Visit};
use shell::Opening;
use sim::{Error, Games, Outcome, Report};
use web_sys::js_sys::Array;
use web_sys::{UrlSearchParams, console};

use crate::window::{self, link};

pub(crate) fn run(games: &Games) -> Result<(), Error> {
    let parameters = parameters().unwrap_or_default();
    if let Some((_, code)) = parameters
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("room"))
    {
        return window::open_with(games, Opening::Menu, |app| {
            app.add_systems(Update, log_results);
            if let Err(mistake) = join(app, games, code) {
                tell(&format!("That link opens no room: {mistake}."));
            }
        });
    }
    let opening = link::read(games, &parameters).unwrap_or_else(|mistake| {
        tell(&format!("That link opens no match: {mistake}."));
        Opening::Menu
    });
    window::open(games, opening, |app: &mut App| {
        app.add_systems(Update, log_results);
    })
}

/// The room is on the server that the page came from, whatever the link says.
fn join(app: &mut App, games: &Games, code: &str) -> Result<(), Error> {
    let code = Code::parse(code)
        .ok_or_else(|| Error::Usage("its code is cut short, or mistyped".into()))?;
    let visit = Visit::join(Link::parse(&code.to_string(), Server::of_page())?);
    let client = Client::new(app.world(), games, visit.clone())?;
    shell::start_in_room(app, client, &visit, |_| {});
    Ok(())
}

fn parameters() -> Option<Vec<(String, String)>> {
    let search = web_sys::window()?.location().search().ok()?;
    let pairs = UrlSearchParams::new_with_str(&search).ok()?.entries();
    let read = |pair: Array| Some((pair.get(0).as_string()?, pair.get(1).as_string()?));
    pairs
        .into_iter()
        .map(|pair| read(pair.ok()?.into()))
        .collect()
}

/// Puts words on the page, where they stay until they are dismissed.
fn tell(words: &str) -> Option<()> {
    let page = web_sys::window()?.document()?;
    page.get_element_by_id("words")?
        .set_text_content(Some(words));
    page.get_element_by_id("message")?
        .remove_attribute("hidden")
        .ok()
}

/// Each match's result goes to the console, as `match --json` would print it. An observer would see
/// it before its last tick has been counted.
fn log_results(world: &World, ended: Query<Entity, Added<Outcome>>) {
    for report in ended.iter().filter_map(|it| Report::of(world, it)) {
        if let Ok(line) = serde_json::to_string(&report) {
            console::info_1(&line.into());
        }
    }
}
