//! Each fact of a plan, in a player's words.

use stage::{Interest, Thought, Voice};

use super::facts::Fact;
use crate::levels::Bonus;

fn hits(count: u16) -> String {
    match count {
        1 => "one hit".into(),
        _ => format!("{count} hits"),
    }
}

fn capsule(bonus: Bonus) -> String {
    match (bonus, bonus.points()) {
        (_, Some(points)) => format!("the {points} points"),
        (Bonus::Life, _) => "the extra life".into(),
        (Bonus::Ball, _) => "the extra ball".into(),
        (Bonus::Enlarge, _) => "the capsule that widens the paddle".into(),
        _ => format!("the {} capsule", bonus.title().to_lowercase()),
    }
}

impl Thought for Fact {
    fn interest(&self) -> Interest {
        match self {
            Self::Waits | Self::Meets(_) => Interest::Idle,
            Self::Follows | Self::Juggles(_) | Self::Fires => Interest::Plain,
            _ => Interest::Notable,
        }
    }

    fn words(&self, voice: &Voice) -> String {
        let (going, aiming) = (voice.verb("Going", "Go"), voice.verb("Aiming", "Aim"));
        let sending = voice.verb("Sending", "Send");
        let fixed = |intending, hinting| voice.verb(intending, hinting).to_owned();
        match *self {
            Self::Finishes => format!("{going} for the shot that clears the level"),
            Self::Exits => format!("{} for the exit", voice.verb("Heading", "Head")),
            Self::HitsBoss(count) => format!("{aiming} at the boss, for {}", hits(count)),
            Self::GetsBehind(count) => {
                format!(
                    "{sending} the ball over the top, for {} from above",
                    hits(count)
                )
            }
            Self::Fetches(bonus) => format!("{going} for {}", capsule(bonus)),
            Self::Tunnels(at) => {
                format!("{} a tunnel {}", voice.verb("Digging", "Dig"), at.place())
            }
            Self::Banks(wall, count) => {
                let verb = voice.verb("Banking", "Bank");
                format!(
                    "{verb} it off the {} wall, for {}",
                    wall.name(),
                    hits(count)
                )
            }
            Self::Hits(1, at) => format!("{aiming} at a brick {}", at.place()),
            Self::Hits(count, at) => {
                format!("{going} for {}, starting {}", hits(count), at.place())
            }
            Self::Stretches(at) => {
                format!("{going} for the {}, far from {}", at.name(), voice.rival())
            }
            Self::Places(at) => format!("{sending} it back to the {}", at.name()),
            Self::Probes => {
                let verb = voice.verb("trying", "try");
                format!("No brick is in sight, so {verb} a new angle")
            }
            Self::Juggles(balls) => format!("{} {balls} balls", voice.verb("Juggling", "Juggle")),
            Self::Fires => fixed("Firing the laser", "Fire the laser"),
            Self::Launches => fixed("Launching the ball", "Launch the ball"),
            Self::Meets(at) => format!(
                "{} the ball {}",
                voice.verb("Expecting", "Expect"),
                at.place()
            ),
            Self::Follows => fixed("Chasing the ball, without looking ahead", "Follow the ball"),
            Self::Waits => format!(
                "{} for the ball to come back",
                voice.verb("Waiting", "Wait")
            ),
        }
    }
}
