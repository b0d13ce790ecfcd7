//! Each fact of a plan, in a player's words.

use stage::{Interest, Thought, Voice};

use super::facts::{Fact, Way, Zone};

impl Way {
    fn pick(self, up: &'static str, down: &'static str) -> &'static str {
        if self == Self::Up { up } else { down }
    }

    fn wall(self) -> &'static str {
        self.pick("the top wall", "the bottom wall")
    }
}

impl Zone {
    /// As the end of a shot.
    fn target(self) -> &'static str {
        match self {
            Self::Corner(way) => way.pick("the top corner", "the bottom corner"),
            Self::Toward(way) => way.pick("the upper half", "the lower half"),
            Self::Middle => "the middle",
        }
    }
}

fn place(way: Option<Way>) -> &'static str {
    way.map_or("in the middle", |way| way.pick("high", "low"))
}

impl Thought for Fact {
    fn interest(&self) -> Interest {
        match self {
            Self::Waits(_) | Self::Covers(_) | Self::AwaitsRebound => Interest::Idle,
            Self::Follows | Self::Meets(_) | Self::AwaitsServe => Interest::Plain,
            _ => Interest::Notable,
        }
    }

    fn words(&self, voice: &Voice) -> String {
        let (going, waiting) = (voice.verb("Going", "Go"), voice.verb("Waiting", "Wait"));
        let (aiming, rival) = (voice.verb("Aiming", "Aim"), voice.rival());
        match *self {
            Self::Misreads(way) => {
                let side = way.pick("higher", "lower");
                format!("Expecting the ball {side} than it will come")
            }
            Self::Collects(gift) => format!("{aiming} through the {} pick-up", gift.look().0),
            Self::Stretches(zone) => format!("{going} for {}, far from {rival}", zone.target()),
            Self::Jams => format!("{aiming} straight at {rival}"),
            Self::Zigzags(zone) => {
                let verb = voice.verb("Zigzagging", "Zigzag");
                format!("{verb} it off both walls into {}", zone.target())
            }
            Self::Banks(wall, zone) => {
                let verb = voice.verb("Banking", "Bank");
                format!("{verb} it off {} into {}", wall.wall(), zone.target())
            }
            Self::Curves(zone) => {
                let verb = voice.verb("Curving", "Curve");
                format!("{verb} it into {}, with spin", zone.target())
            }
            Self::Aims(zone) => format!("{aiming} for {}", zone.target()),
            Self::Dashes(way) => {
                let verb = voice.verb("Racing", "Race");
                format!("{verb} {} to reach the ball", way.pick("up", "down"))
            }
            Self::ReadsBounce(wall) => {
                let verb = voice.verb("Reading", "Watch");
                format!("{verb} the bounce off {}", wall.wall())
            }
            Self::Meets(zone) => {
                let verb = voice.verb("Expecting", "Expect");
                match zone {
                    Zone::Corner(_) => format!("{verb} the ball in {}", zone.target()),
                    _ => format!("{verb} the ball {}", place(zone.way())),
                }
            }
            Self::Follows => {
                (voice.verb("Chasing the ball, without looking ahead", "Follow the ball")).into()
            }
            Self::Covers(way) => format!("{waiting} {} for a reply from {rival}", place(way)),
            Self::AwaitsRebound => format!("{waiting} for the rebound off the far wall"),
            Self::Waits(way) => format!("{waiting} {} for the next ball", place(way)),
            Self::AwaitsServe => format!("{waiting} for the serve"),
        }
    }
}
