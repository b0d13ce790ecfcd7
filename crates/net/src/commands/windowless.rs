//! One online match in real time, with no window.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::TaskPoolPlugin;
use sim::{DataFolder, Error, Games, Headless, RealTime, Report, printable};
use tape::Replay;

use super::flags::Asked;
use crate::client::{Client, News};
use crate::play::NetPlugin;

const FRAME: Duration = Duration::from_millis(4);
/// The longest that it stays after the end, for the others to get there.
const LINGER: Duration = Duration::from_secs(10);

/// Plays or watches until a match has ended, keeps its replay, and hands its report to `print`. A
/// host prints its link first.
pub fn play_one_match(
    games: &Games,
    asked: &Asked,
    print: impl FnOnce(&Report) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut app = games.headless_with((TaskPoolPlugin::default(), NetPlugin));
    app.init_resource::<RealTime>();
    let client = Client::new(app.world(), games, asked.visit.clone())?;
    let folder = (asked.record.clone())
        .unwrap_or_else(|| app.world().resource::<DataFolder>().join("replays"));
    let mut player = Player {
        app,
        client,
        last_frame: Instant::now(),
    };
    let played = player
        .play(&folder, asked.visit.setup().is_some())
        .and_then(|report| print(&report));
    if played.is_ok() {
        player.linger();
    }
    player.client.leave();
    played
}

struct Player {
    app: Headless,
    client: Client,
    last_frame: Instant,
}

impl Player {
    fn frame(&mut self) -> Vec<News> {
        std::thread::sleep(FRAME);
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.app.update();
        self.client
            .update(self.app.world_mut(), self.last_frame - before)
    }

    fn play(&mut self, folder: &Path, is_host: bool) -> Result<Report, Error> {
        loop {
            for news in self.frame() {
                match news {
                    News::Entered(link) if is_host => {
                        writeln!(io::stdout(), "{link}")?;
                        self.client.port().inspect(|port| {
                            tell(format!("listening on port {port} until the room closes"))
                        });
                    }
                    News::Dealt if self.client.plays() => {
                        _ = self.client.show(self.app.world_mut())
                    }
                    News::Ended(replay) => {
                        keep(&replay, folder);
                        return Ok(replay.head.report);
                    }
                    News::Stopped(why, replay) => {
                        replay.inspect(|it| keep(it, folder));
                        return Err(Error::Failed(why));
                    }
                    News::Closed(why) => return Err(Error::Failed(why)),
                    News::Trouble(words) => tell(words),
                    News::Entered(_) | News::Dealt => {}
                }
            }
            let is_left_out = self.client.me().is_some_and(|me| !me.is_seated)
                && self.client.room().offer.is_some();
            if self.client.wants_seat && is_left_out {
                return Err(Error::Failed(
                    "the room's seats are all taken; --watch needs none".into(),
                ));
            }
        }
    }

    /// The others still need its last intents, and its server if it has one.
    fn linger(&mut self) {
        let until = Instant::now() + LINGER;
        while Instant::now() < until && !self.frame().iter().any(|it| matches!(it, News::Closed(_)))
        {
            let room = self.client.room();
            let serves_others = self.client.port().is_some()
                && room.members.iter().any(|it| !it.is_host() && !it.is_away);
            if !room.is_playing && !serves_others {
                return;
            }
        }
    }
}

/// A replay that cannot be kept does not undo the result.
fn keep(replay: &Replay, folder: &Path) {
    let report = &replay.head.report;
    let name = format!(
        "{}-{}.{}",
        report.game.to_ascii_lowercase(),
        report.seed,
        Replay::EXTENSION
    );
    match replay.keep(&folder.join(name)) {
        Ok(path) => tell(format!("the replay is {}", path.display())),
        Err(error) => tell(error),
    }
}

fn tell(words: impl Display) {
    let words = words.to_string();
    words
        .lines()
        .for_each(|line| _ = writeln!(io::stderr(), "arcade: {}", printable(line)));
}
