//! `arcade serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use clap::{ArgMatches, Command, value_parser};
use sim::{Catalogue, CommandLine, Error, Games, Next};

use super::flags::{address_flag, flag, port_flag};
use crate::server::{Listening, MOST_ROOMS, Refusal, Terms, USUAL_PORT, usual_site};

/// `arcade serve`, for the program to offer.
pub const SERVE: CommandLine = CommandLine { define, run };

/// Each connection takes one, and many systems start a program with 1,024.
const FILE_HANDLES: u64 = 16_384;

fn define(_: &Catalogue) -> Command {
    let site = flag(
        "site",
        "DIR",
        "The folder of the browser's version, if not the one that came with the program",
    );
    Command::new("serve")
        .about("Runs rooms for online matches, and serves the browser's version if it has it")
        .arg(address_flag(
            "The address to listen on: 127.0.0.1 by default, and 0.0.0.0 for all",
        ))
        .arg(port_flag(
            "The port to listen on: 7878 by default, and any free one at 0",
        ))
        .arg(site.value_parser(value_parser!(PathBuf)))
}

fn run(flags: &ArgMatches, _: &Games) -> Result<Next, Error> {
    let address = flags
        .get_one::<IpAddr>("address")
        .copied()
        .unwrap_or(Ipv4Addr::LOCALHOST.into());
    let port = flags.get_one("port").copied().unwrap_or(USUAL_PORT);
    let site = flags.get_one("site").cloned().or_else(usual_site);
    let what = if site.is_some() {
        "rooms and the browser's version"
    } else {
        "rooms, but not the browser's version,"
    };
    let whom = if address.is_loopback() {
        "this machine alone; --address 0.0.0.0 lets others in"
    } else {
        "whoever can reach it"
    };

    rlimit::increase_nofile_limit(FILE_HANDLES).ok();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let stopped = runtime.block_on(async { on_stop() })?;
    let listening = Listening::start(Terms {
        address: SocketAddr::new(address, port),
        most_rooms: MOST_ROOMS,
        site,
        farewell: Refusal::Stopping,
    })?;
    writeln!(io::stdout(), "{}", listening.for_others()?)?;
    writeln!(io::stderr(), "Serving {what} to {whom}. Ctrl-C stops it.").ok();
    runtime.block_on(stopped);
    Ok(Next::Exit)
}

/// What ends with Ctrl-C, or when the system asks the program to end.
#[cfg(unix)]
fn on_stop() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn on_stop() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
