//! Our searcher as a bot that any host can run.

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
    time::{Duration, Instant},
};

use super::{BotMessage, HostMessage, MoveInfo, position::Position};
use crate::{
    Board,
    search::{Answer, Request, Rival, Rules, Search, Weights},
};

/// A longer line, in bytes, is skipped.
const LONGEST_LINE: u64 = 1 << 20;
/// Placements scored between two looks at the input: well under a millisecond.
const SLICE: u64 = 2_000;
/// Thinking stops here, when more would change nothing, so that an idle host costs no power.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);
/// The protocol never says whether there is an opponent. After this many pieces with no garbage,
/// the guest plays as if there is none.
const QUIET_PIECES: u32 = 70;

/// How the guest plays. The default is its best.
#[derive(Clone, Debug, PartialEq)]
pub struct Guest {
    /// The name that it gives the host.
    pub name: String,
    /// As in [`Request`].
    pub weights: Weights,
    /// As in [`Request`].
    pub depth: u32,
    /// As in [`Request`]; `None` thinks until it is asked.
    pub nodes: Option<u64>,
}

impl Default for Guest {
    fn default() -> Self {
        Self {
            name: "arcade".into(),
            weights: Weights::default(),
            depth: Request::DEPTH,
            nodes: None,
        }
    }
}

/// Plays as a guest until `quit` or the end of the input. Lines that are not messages are skipped.
///
/// It thinks on the calling thread. Another only waits for input, and ends with it.
pub fn serve(
    guest: &Guest,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let mut send = |message: BotMessage| {
        let mut line = serde_json::to_vec(&message)?;
        line.push(b'\n');
        output.write_all(&line)?;
        output.flush()
    };
    send(BotMessage::Info {
        name: guest.name.clone(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The arcade authors".into(),
        features: Vec::new(),
    })?;
    let messages = listen(input);
    let mut session = Session {
        guest,
        rules: Rules::default(),
        position: None,
        thought: None,
        pieces: 0,
        quiet: 0,
    };
    loop {
        let message = match messages.try_recv() {
            Err(TryRecvError::Empty) if session.think() => continue,
            Err(_) => messages.recv().unwrap_or(HostMessage::Quit),
            Ok(message) => message,
        };
        if message == HostMessage::Quit {
            return Ok(());
        }
        session.hear(message).map_or(Ok(()), &mut send)?;
    }
}

fn listen(mut input: impl BufRead + Send + 'static) -> Receiver<HostMessage> {
    let (sender, receiver) = mpsc::sync_channel(64);
    thread::spawn(move || -> io::Result<()> {
        let mut line = Vec::new();
        while (&mut input)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?
            > 0
        {
            if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            if serde_json::from_slice(text).is_ok_and(|message| sender.send(message).is_err()) {
                break;
            }
            line.clear();
        }
        Ok(())
    });
    receiver
}

struct Session<'a> {
    guest: &'a Guest,
    rules: Rules,
    position: Option<Position>,
    /// The search of the present position, and when it began.
    thought: Option<(Search, Instant)>,
    /// Pieces played in all, and since the last `start`, which is how hosts deliver garbage.
    pieces: u64,
    quiet: u32,
}

impl Session<'_> {
    fn hear(&mut self, message: HostMessage) -> Option<BotMessage> {
        match (message, &mut self.position) {
            (HostMessage::Suggest, _) => return Some(self.suggest()),
            (HostMessage::Rules { attack, .. }, _) => {
                self.rules.attack = attack.unwrap_or_default();
                return Some(BotMessage::Ready);
            }
            (HostMessage::Start(start), position) => {
                (*position, self.quiet) = (Some(start.into()), 0)
            }
            (HostMessage::Stop, position) => *position = None,
            (HostMessage::NewPiece { piece }, Some(position)) => position.add(piece),
            (HostMessage::Play { placement }, Some(position)) => {
                position.play(placement);
                self.pieces += 1;
                self.quiet = self.quiet.saturating_add(1);
            }
            (
                HostMessage::Versus {
                    incoming,
                    rival_board,
                    rival_waiting,
                },
                Some(position),
            ) => {
                position.incoming = incoming;
                position.rival = Some(Rival {
                    board: Board::from_rows(&rival_board),
                    waiting: rival_waiting,
                });
            }
            _ => return None,
        }
        self.thought = None;
        None
    }

    /// Thinks for a moment, and says whether there is more to think about.
    fn think(&mut self) -> bool {
        self.thought()
            .is_some_and(|(search, began)| began.elapsed() < LONGEST_THOUGHT && !search.run(SLICE))
    }

    fn thought(&mut self) -> Option<&mut (Search, Instant)> {
        if self.thought.is_none() {
            let request = self.position.as_ref()?.request()?;
            let unseen = (self.quiet < QUIET_PIECES).then(Rival::default);
            let search = Search::new(Request {
                rival: request.rival.or(unseen),
                rules: self.rules.clone(),
                weights: self.guest.weights,
                depth: self.guest.depth,
                nodes: self.guest.nodes,
                seed: self.pieces,
                ..request
            });
            self.thought = Some((search, Instant::now()));
        }
        self.thought.as_mut()
    }

    fn suggest(&mut self) -> BotMessage {
        let (answer, seconds) = match self.thought() {
            Some((search, began)) => (
                search.answer(),
                began.elapsed().min(LONGEST_THOUGHT).as_secs_f64(),
            ),
            None => (Answer::default(), 0.0),
        };
        BotMessage::Suggestion {
            moves: answer
                .ranked
                .iter()
                .map(|candidate| candidate.placement)
                .collect(),
            move_info: MoveInfo {
                nodes: Some(answer.nodes.into()),
                nps: Some(answer.nodes as f64 / seconds).filter(|nps| nps.is_finite()),
                depth: Some(answer.depth.into()),
                extra: answer.reasons.into_iter().next().map(|reason| reason.words),
                plan: answer.plan,
            },
        }
    }
}
