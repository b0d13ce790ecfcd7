//! Measures Tetris Bot Protocol programs, one thinking at a time.
//!
//! - `referee think PROGRAM`: placements scored a second, and memory, after 3 s.
//! - `referee solo PROGRAM [--pieces N]`: lines sent per piece.
//! - `referee versus PROGRAM PROGRAM [--games N]`: the first one's wins.
//!
//! Each takes `--think-ms N` and `--seed N`. A quoted program may have arguments. `--attack TOML`
//! changes the guideline's attack table, as the `[attack]` of a rules file does. `--trust true` takes
//! a bot's word for how a piece got to its place, for matches with other kicks or spins.

mod bot;
#[path = "../common/mod.rs"]
mod common;

use std::{io, time::Duration};

use self::{
    bot::Bot,
    common::{Player, mean, option, share, table},
};

/// Pieces each, after which a match is a draw.
const LONGEST: u32 = 2_000;
/// Pieces in one sample of the rate of attack; enough that samples are nearly independent.
const STRETCH: usize = 100;

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let seed = option("seed").unwrap_or(1);
    let time = |default| Duration::from_millis(option("think-ms").unwrap_or(default));
    match arguments[..] {
        ["think", program, ..] => think(Bot::launch(program)?, time(3_000), seed),
        ["solo", program, ..] => solo(Bot::launch(program)?, time(30), seed),
        ["versus", a, b, ..] => versus([Bot::launch(a)?, Bot::launch(b)?], time(30), seed),
        _ => {
            eprintln!("usage: referee think PROGRAM | solo PROGRAM | versus PROGRAM PROGRAM");
            std::process::exit(2)
        }
    }
}

fn new_player(seed: u64) -> Player {
    let mut player = Player::new(seed);
    player.attack = table("attack");
    player
}

fn think(mut bot: Bot, time: Duration, seed: u64) -> io::Result<()> {
    let player = new_player(seed);
    bot.start(&player)?;
    bot.choose(&player, time)?;
    let millions = bot.nodes as f64 / time.as_secs_f64() / 1e6;
    let memory = bot.peak_memory().unwrap_or("unknown".into());
    println!("{millions:.2} million placements a second; peak memory {memory}");
    Ok(())
}

fn solo(mut bot: Bot, time: Duration, seed: u64) -> io::Result<()> {
    let mut player = new_player(seed);
    bot.start(&player)?;
    let mut sent = Vec::new();
    for _ in 0..option("pieces").unwrap_or(5_000) {
        let placement = bot.choose(&player, time)?;
        let outcome = player.play(placement.ok_or(io::Error::other("it has no legal move"))?);
        if player.lost {
            return Err(io::Error::other("it topped out"));
        }
        bot.follow(&player, &outcome)?;
        sent.push(f64::from(outcome.sent));
    }
    let rate = |lines: &[f64]| lines.iter().sum::<f64>() / lines.len() as f64;
    let rates: Vec<_> = sent.chunks(STRETCH).map(rate).collect();
    println!("{} lines a piece, from {}", mean(&rates), bot.effort());
    Ok(())
}

fn versus(mut bots: [Bot; 2], time: Duration, seed: u64) -> io::Result<()> {
    let mut wins = 0;
    for game in 1..=option("games").unwrap_or(200) {
        let mut players = [(); 2].map(|()| new_player(seed.wrapping_add(game.into())));
        let mut pieces = 0;
        while pieces < LONGEST && players.iter().all(|player| !player.lost) {
            exchange(&mut bots, &mut players, pieces == 0, time)?;
            pieces += 1;
        }
        wins += u32::from(players[1].lost && !players[0].lost);
        let [first, second] = bots.each_ref().map(Bot::effort);
        let wins = share(wins, game);
        println!("{pieces} pieces; won {wins}; {first} against {second}");
    }
    Ok(())
}

/// Both lock a piece, and then the attacks arrive.
fn exchange(
    bots: &mut [Bot; 2],
    players: &mut [Player; 2],
    first: bool,
    time: Duration,
) -> io::Result<()> {
    let rivals = [players[1].as_rival(), players[0].as_rival()];
    let mut sent = [0; 2];
    for (seat, (bot, player)) in bots.iter_mut().zip(&mut *players).enumerate() {
        if first {
            bot.start(player)?;
        }
        bot.show(player, rivals[seat])?;
        let Some(placement) = bot.choose(player, time)? else {
            eprintln!("seat {seat} has no legal move on\n{}", player.board);
            player.lost = true;
            continue;
        };
        let outcome = player.play(placement);
        bot.follow(player, &outcome)?;
        sent[seat] = outcome.sent;
    }
    players[0].receive(sent[1]);
    players[1].receive(sent[0]);
    Ok(())
}
