//! How well `rival` matches a player, with each rung below the top as a simulated one.

use std::error::Error;

use sim::{Games, Headless, Rating, Seat, TICKS_PER_SECOND, Ticks};

const RUNS: u64 = 20;
/// In each run: the matches that set the rating, and those played with it frozen.
const LEARNING: u64 = 30;
const FROZEN: u64 = 10;
const LIMIT: Ticks = Ticks(3600 * TICKS_PER_SECOND);

pub(crate) fn measure(games: &Games, game: &str) -> Result<(), Box<dyn Error>> {
    let mut app = games.headless();
    let game = app.catalogue().game(game)?;
    for player in game.ladder().take(game.ladder().count() - 1) {
        let (mut rival_score, mut points) = (0.0, 0.0);
        for run in 0..RUNS {
            let mut rating = Rating::default();
            for number in 0..LEARNING + FROZEN {
                let score = play(
                    &mut app,
                    game.name,
                    player,
                    &rating.rival(),
                    run * 1000 + number,
                )?;
                if number < LEARNING {
                    let rival = game.rating(&rating.rival()).ok_or("no ladder")?;
                    rating.count_on(&game.tour().curve, rival, score);
                } else {
                    rival_score += 1.0 - score;
                }
            }
            points += rating.points / RUNS as f64;
        }
        println!(
            "{player}: rated {points:.0}, and rival wins {:.1}%",
            100.0 * rival_score / (RUNS * FROZEN) as f64
        );
    }
    Ok(())
}

/// What the player scores in one match. The seed picks the side.
fn play(
    app: &mut Headless,
    game: &str,
    player: &str,
    rival: &str,
    seed: u64,
) -> Result<f64, Box<dyn Error>> {
    let own = Seat((seed % 2) as u8);
    let [first, second] = if own == Seat(0) {
        [player, rival]
    } else {
        [rival, player]
    };
    let started = app.start(&format!("{game} --seat {first} --seat {second}"), seed)?;
    let report = app.finish(started, LIMIT).ok_or("no match")?;
    app.world_mut().despawn(started);
    Ok(report.winner.map_or(0.5, |winner| f64::from(winner == own)))
}
