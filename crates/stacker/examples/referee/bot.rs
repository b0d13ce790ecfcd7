//! A bot's process. On Linux it is paused between turns, so it keeps its search but gains no time.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    thread,
    time::Duration,
};

use stacker::{
    Moves, Moveset, Placement,
    search::Rival,
    tbp::{BotMessage, HostMessage, MoveInfo, Randomizer, RandomizerKind, Start},
};

use crate::common::{Outcome, Player};

/// Times that a bot with no legal move is asked again, a millisecond apart.
const SECOND_CHANCES: u32 = 100;

pub(crate) struct Bot {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// Placements scored, by its own count.
    pub(crate) nodes: u64,
    turns: u64,
}

impl Bot {
    /// `command` is a program and its arguments, split at spaces.
    pub(crate) fn launch(command: &str) -> io::Result<Self> {
        let mut words = command.split_whitespace();
        let mut process = Command::new(words.next().unwrap_or_default())
            .args(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut bot = Self {
            input: process.stdin.take().expect("it was piped"),
            output: BufReader::new(process.stdout.take().expect("it was piped")),
            process,
            nodes: 0,
            turns: 0,
        };
        bot.receive()?;
        bot.send(&HostMessage::Rules {
            randomizer: RandomizerKind::SevenBag,
            attack: None,
        })?;
        if bot.receive()? != BotMessage::Ready {
            return Err(io::Error::other(format!("{command} refused the rules")));
        }
        bot.set_paused(true);
        Ok(bot)
    }

    pub(crate) fn start(&mut self, player: &Player) -> io::Result<()> {
        self.send(&HostMessage::Stop)?;
        self.send(&HostMessage::Start(Start {
            hold: player.held,
            queue: player.pieces().collect(),
            combo: player.streak.combo,
            back_to_back: player.streak.back_to_back > 0,
            board: player.board.rows(),
            randomizer: Randomizer::SevenBag {
                bag_state: player.bag,
            },
        }))
    }

    pub(crate) fn show(&mut self, player: &Player, rival: Rival) -> io::Result<()> {
        self.send(&HostMessage::Versus {
            incoming: player.request().incoming,
            rival_board: rival.board.rows(),
            rival_waiting: rival.waiting,
        })
    }

    /// Tells it of the move that was just made.
    pub(crate) fn follow(&mut self, player: &Player, outcome: &Outcome) -> io::Result<()> {
        if outcome.garbage_rose {
            return self.start(player);
        }
        self.send(&HostMessage::Play {
            placement: outcome.placement,
        })?;
        let mut dealt = player.pieces().skip(player.queue.len() - outcome.dealt);
        dealt.try_for_each(|piece| self.send(&HostMessage::NewPiece { piece }))
    }

    /// Its first legal move after thinking for a time.
    pub(crate) fn choose(
        &mut self,
        player: &Player,
        time: Duration,
    ) -> io::Result<Option<Placement>> {
        let on_offer = [player.queue[0].0, player.held.unwrap_or(player.queue[1].0)];
        let legal =
            on_offer.map(|piece| Moves::from_spawn(&player.board, piece, Moveset::default()));
        let is_legal = |&placement: &Placement| legal.iter().any(|moves| moves.contains(placement));
        self.set_paused(false);
        // Its clock starts once it has answered, and so has taken in all that came before.
        let nodes = |info: MoveInfo| info.nodes.and_then(|nodes| nodes.as_u64()).unwrap_or(0);
        let before = nodes(self.suggest()?.1);
        thread::sleep(time);
        let (moves, info) = self.suggest()?;
        self.nodes += nodes(info).saturating_sub(before);
        self.turns += 1;
        let mut choice = moves.into_iter().find(is_legal);
        for _ in 0..SECOND_CHANCES {
            if choice.is_none() {
                thread::sleep(Duration::from_millis(1));
                choice = self.suggest()?.0.into_iter().find(is_legal);
            }
        }
        self.set_paused(true);
        Ok(choice)
    }

    /// The most that it has had resident, where Linux tells.
    pub(crate) fn peak_memory(&self) -> Option<String> {
        let status = self.process_file("status")?;
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(peak.trim().into())
    }

    /// What it has spent on each piece. Processor time shows whether it really had its share.
    pub(crate) fn effort(&self) -> String {
        let turns = self.turns.max(1);
        let placements = format!("{} placements", self.nodes / turns);
        match self.processor_ms() {
            Some(ms) => format!("{placements} in {:.1} ms", ms as f64 / turns as f64),
            None => placements,
        }
    }

    /// User and system time of all its threads, where Linux tells.
    fn processor_ms(&self) -> Option<u64> {
        const TICK_MS: u64 = 10;
        let stat = self.process_file("stat")?;
        let after_name = stat.rsplit_once(')')?.1.split_whitespace();
        let ms = |ticks: &str| Some(ticks.parse::<u64>().ok()? * TICK_MS);
        after_name.skip(11).take(2).map(ms).sum()
    }

    fn process_file(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.process.id())).ok()
    }

    fn suggest(&mut self) -> io::Result<(Vec<Placement>, MoveInfo)> {
        self.send(&HostMessage::Suggest)?;
        loop {
            if let BotMessage::Suggestion { moves, move_info } = self.receive()? {
                return Ok((moves, move_info));
            }
        }
    }

    fn send(&mut self, message: &HostMessage) -> io::Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        self.input.write_all(line.as_bytes())
    }

    fn receive(&mut self) -> io::Result<BotMessage> {
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    fn set_paused(&self, paused: bool) {
        #[cfg(target_os = "linux")]
        {
            unsafe extern "C" {
                safe fn kill(process: u32, signal: i32) -> i32;
            }
            const SIGCONT: i32 = 18;
            const SIGSTOP: i32 = 19;
            kill(self.process.id(), if paused { SIGSTOP } else { SIGCONT });
        }
        let _ = paused;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
