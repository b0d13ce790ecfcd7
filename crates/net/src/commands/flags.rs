//! The flags of `host` and `join`, and the visit that they ask for.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use sim::{Catalogue, Error, Setup};

use crate::address::{Link, Server};
use crate::client::{Door, REMOTE, Venue, Visit};

const HUMAN: &str = "human";
/// Who plays without a window, if nobody is named.
const USUAL_BOT: &str = "master";

/// What `host` or `join` is asked to do.
#[non_exhaustive]
pub struct Asked {
    /// The room, and who plays.
    pub visit: Visit,
    /// Whether to open the window.
    pub has_window: bool,
    /// Whether to print the result as JSON.
    pub json: bool,
    /// Without a window, the folder for the replay, if not the data folder's own.
    pub record: Option<PathBuf>,
}

/// Defines `arcade host`.
pub fn host(catalogue: &Catalogue) -> Command {
    let server = flag(
        "server",
        "URL",
        "The server to open it on; without one, this program serves it",
    );
    Command::new("host")
        .about("Opens a room and prints its link; each --seat remote is a friend's")
        .args(sim::setup_flags(catalogue))
        .arg(server.conflicts_with_all(["address", "port"]))
        .arg(address_flag(
            "The one address to serve it on, and to put in its link",
        ))
        .arg(port_flag(
            "The port to serve it on: 7878 by default, or any free one",
        ))
        .args(shared_flags())
}

/// Defines `arcade join`.
pub fn join() -> Command {
    Command::new("join")
        .about("Joins a room")
        .arg(
            Arg::new("link")
                .value_name("LINK")
                .required(true)
                .help("The room's link, or its code"),
        )
        .arg(flag("server", "URL", "The server that a code is for"))
        .arg(flag(
            "seat",
            "S",
            "Who plays: human, or a bot as for `match`",
        ))
        .arg(switch("watch", "Takes no seat").conflicts_with("seat"))
        .args(shared_flags())
}

impl Asked {
    /// Reads the flags of [`host`].
    pub fn to_host(catalogue: &Catalogue, flags: &ArgMatches) -> Result<Self, Error> {
        let mut setup = sim::setup_from_flags(catalogue, flags, &[HUMAN, REMOTE])?;
        if !flags.contains_id("seat") {
            seat_two(&mut setup, usual_player(flags));
        }
        let here = Venue::Here(
            flags.get_one("address").copied(),
            flags.get_one("port").copied(),
        );
        let (venue, seed) = (
            server(flags)?.map_or(here, Venue::At),
            flags.get_one("seed").copied(),
        );
        let has_person = setup
            .seats
            .iter()
            .any(|it| it.player.eq_ignore_ascii_case(HUMAN));
        Self::new(
            Visit::through(Door::Open { venue, setup, seed }),
            has_person,
            flags,
        )
    }

    /// Reads the flags of [`join`].
    pub fn to_join(flags: &ArgMatches) -> Result<Self, Error> {
        let text = |name| flags.get_one::<String>(name).map(String::as_str);
        let mut visit = Visit::join(Link::parse(
            text("link").unwrap_or_default(),
            server(flags)?,
        )?);
        let player =
            Some(text("seat").unwrap_or(usual_player(flags))).filter(|_| !flags.get_flag("watch"));
        visit.player = player.map(Into::into);
        Self::new(
            visit,
            player.is_some_and(|it| it.eq_ignore_ascii_case(HUMAN)),
            flags,
        )
    }

    fn new(mut visit: Visit, has_person: bool, flags: &ArgMatches) -> Result<Self, Error> {
        let has_window = !flags.get_flag("no-window");
        if has_person && !has_window {
            return Err(Error::Usage(
                "a person needs the window; with --no-window, seat a bot".into(),
            ));
        }
        visit.name = flags.get_one("name").cloned().unwrap_or_default();
        Ok(Self {
            visit,
            has_window,
            json: flags.get_flag("json"),
            record: flags.get_one("record").cloned(),
        })
    }
}

/// The host and one guest, and in a mode for many the usual field.
fn seat_two(setup: &mut Setup, host: &str) {
    setup
        .seats
        .resize_with(setup.seats.len().max(2), Default::default);
    (setup.seats[0].player, setup.seats[1].player) = (host.into(), REMOTE.into());
}

fn usual_player(flags: &ArgMatches) -> &'static str {
    if flags.get_flag("no-window") {
        USUAL_BOT
    } else {
        HUMAN
    }
}

fn server(flags: &ArgMatches) -> Result<Option<Server>, Error> {
    flags
        .get_one::<String>("server")
        .map(|it| Server::parse(it))
        .transpose()
}

fn shared_flags() -> [Arg; 4] {
    let record = flag(
        "record",
        "DIR",
        "Keeps the replay here, and not among your replays",
    );
    [
        flag("name", "NAME", "What the others call a person"),
        switch(
            "no-window",
            "Plays one match in real time with no window, and prints its result",
        ),
        switch("json", "Prints each result as `match --json` does"),
        record
            .value_parser(value_parser!(PathBuf))
            .requires("no-window"),
    ]
}

pub(super) fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .help(help)
}

pub(super) fn address_flag(help: &'static str) -> Arg {
    flag("address", "A", help).value_parser(value_parser!(IpAddr))
}

pub(super) fn port_flag(help: &'static str) -> Arg {
    flag("port", "N", help).value_parser(value_parser!(u16))
}
