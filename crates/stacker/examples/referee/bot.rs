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

use crate::common::{Outcome, Player, option, table};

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
            attack: Some(table("attack")),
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
        let trusts = option("trust").unwrap_or(false);
        let is_legal = |&placement: &Placement| match trusts {
            true => {
                on_offer.contains(&placement.location.piece)
                    && player.board.fits(placement.location)
                    && placement.dropped(&player.board) == placement
            }
            false => legal.iter().any(|moves| moves.contains(placement)),
        };
        self.set_paused(false);
        // Its clock starts once it has answered, and so has taken in all that came before.
        let nodes = |info: MoveInfo| info.nodes.and_then(|nodes| nodes.as_u64()).unwrap_or(0);
        let before = nodes(self.suggest()?.1);
        self.let_think(time);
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

    /// Waits until it has had so much of a processor, or has stopped thinking, so that other work on
    /// the machine takes nothing from it.
    fn let_think(&self, time: Duration) {
        let start = self.processor_time();
        let mut left = time;
        while left > time / 50 {
            thread::sleep(left);
            let spent = self
                .processor_time()
                .zip(start)
                .map(|(now, start)| now - start);
            left = time.saturating_sub(spent.filter(|_| self.is_busy()).unwrap_or(time));
        }
    }

    /// Whether any of its threads is running or waits to, where Linux tells.
    fn is_busy(&self) -> bool {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.id()));
        threads.into_iter().flatten().flatten().any(|thread| {
            let stat = std::fs::read_to_string(thread.path().join("stat"));
            stat.is_ok_and(|stat| stat.contains(") R "))
        })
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
        match self.processor_time() {
            Some(time) => format!(
                "{placements} in {:.1} ms",
                time.as_secs_f64() * 1e3 / turns as f64
            ),
            None => placements,
        }
    }

    /// That of all its threads.
    #[cfg(target_os = "linux")]
    fn processor_time(&self) -> Option<Duration> {
        let (mut clock, mut time) = (0, libc::timespec::default());
        // SAFETY: both only fill in what they are given.
        let is_read = unsafe {
            libc::clock_getcpuclockid(self.process.id() as i32, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    #[cfg(not(target_os = "linux"))]
    fn processor_time(&self) -> Option<Duration> {
        None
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
        // SAFETY: it only sends a signal, to our own child.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::kill(
                self.process.id() as i32,
                if paused { libc::SIGSTOP } else { libc::SIGCONT },
            );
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
