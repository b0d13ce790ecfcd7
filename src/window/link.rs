//! A link's parameters, which stand for the command line: `?game=pong&seat=human&seed=7`.

use shell::Opening;
use sim::{Error, Games, printable};

use super::opening;
use crate::daily_flag::with_daily_flag;

const PARAMETERS: [&str; 8] = [
    "game", "seat", "mode", "seed", "goal", "levels", "level", "daily",
];
/// Other sites add these to any link, to count clicks.
const TRACKERS: [&str; 5] = ["utm_", "fbclid", "gclid", "msclkid", "igshid"];

/// What a link opens on, or what is wrong with it in a link's own terms.
pub(crate) fn read(games: &Games, link: &[(String, String)]) -> Result<Opening, String> {
    let mut words = Vec::new();
    let mut game = None;
    for (index, (name, value)) in link.iter().enumerate() {
        let (shown, name) = (
            printable(&format!("{name}={value}")),
            name.to_ascii_lowercase(),
        );
        let is_again = link[..index]
            .iter()
            .any(|(earlier, _)| earlier.eq_ignore_ascii_case(&name));
        match name.as_str() {
            _ if TRACKERS.iter().any(|tracker| name.starts_with(tracker)) => {}
            _ if !PARAMETERS.contains(&name.as_str()) => {
                return Err(format!(
                    "it has {shown}, but a link takes only {}",
                    PARAMETERS.join(", ")
                ));
            }
            _ if is_again && name != "seat" => return Err(format!("it has {name}= twice")),
            "seed" if value.parse::<u64>().is_err() => {
                return Err(format!(
                    "it has {shown}, but a seed is a whole number, such as seed=7"
                ));
            }
            "seat" if value.contains(':') && !value.to_ascii_lowercase().starts_with("rival:") => {
                return Err(format!(
                    "it has {shown}, but a link can seat only human or one of the game's bots"
                ));
            }
            "levels" if value.contains(['/', '\\', ':']) => {
                return Err(format!(
                    "it has {shown}, but a link can hold only a level's code"
                ));
            }
            "game" => game = Some(value.clone()),
            _ => words.push(format!("--{name}={value}")),
        }
    }
    let app = games.headless();
    let Some(game) = game else {
        let games: Vec<_> = app
            .catalogue()
            .games()
            .iter()
            .map(|it| format!("game={}", it.name))
            .collect();
        let lack = format!("it names no game; add one of {}", games.join(", "));
        return words.is_empty().then_some(Opening::Menu).ok_or(lack);
    };
    words.extend(["--".into(), game]);
    let flags = clap::Command::new("link")
        .no_binary_name(true)
        .args(sim::setup_flags(app.catalogue()));
    let flags = with_daily_flag(flags)
        .try_get_matches_from(words)
        .map_err(|error| match error.kind() {
            clap::error::ErrorKind::ArgumentConflict => "daily= goes with game= alone",
            _ => "it has a parameter that no game here takes",
        })?;
    opening::of_match(app, &flags, true).map_err(in_link_terms)
}

fn in_link_terms(error: Error) -> String {
    let words = error
        .to_string()
        .replace(", file:PATH", "")
        .replace(", exec:COMMAND, model:PATH", "");
    let respell =
        |words: String, name: &&str| words.replace(&format!("--{name}"), &format!("{name}="));
    PARAMETERS.iter().fold(words, respell)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(link: &str) -> Result<Opening, String> {
        let pairs = link.split('&').filter_map(|pair| pair.split_once('='));
        let pairs: Vec<_> = pairs
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        read(
            &Games::new((pong::PongPlugin, tetris::TetrisPlugin)),
            &pairs,
        )
    }

    #[test]
    fn a_mistake_in_a_link_is_named_as_the_link_has_it() {
        for (link, named) in [
            ("game=pong&seats=master&sed=7", "seats=master"),
            ("gmae=pong", "gmae=pong"),
            ("game=pong&seed=abc", "seed=abc"),
            ("game=pong&seed=1&seed=2", "seed= twice"),
            ("seat=master", "game=pong, game=tetris"),
            ("game=pong&level=3", "level= does not apply"),
            ("game=pong&levels=../mine", "only a level's code"),
            ("game=pong&goal=many", "goal= takes a number"),
            ("game=pong&seat=human&seat=EXEC:ls", "seat=EXEC:ls"),
            ("game=pong&daily=2027-02-30", "daily= takes today or a date"),
            (
                "game=pong&daily=today&seed=1",
                "daily= goes with game= alone",
            ),
            ("game=pong&seat=human&seat=mastre", "'mastre'"),
        ] {
            let refusal = follow(link).unwrap_err();
            assert!(refusal.contains(named), "{link}: {refusal}");
            assert!(
                !refusal.contains("--") && !refusal.contains("PATH"),
                "{refusal}"
            );
        }
    }

    #[test]
    fn what_other_sites_add_to_a_link_is_passed_over() {
        assert!(matches!(follow("utm_source=chat"), Ok(Opening::Menu)));
        let opening = follow("Game=pong&seed=7&fbclid=x&seat=human&seat=rival:1500");
        assert!(matches!(opening, Ok(Opening::Match { seed: Some(7), .. })));
    }
}
