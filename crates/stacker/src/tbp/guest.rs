//! Our searcher as a bot that any host can run.

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
    time::{Duration, Instant},
};

use super::{BotMessage, HostMessage, MoveInfo, position::KnownPosition};
use crate::{
    Board, PieceRules,
    search::{Answer, Request, Rival, Rules, Search, Variant, Weights},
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
pub struct GuestProfile {
    /// The name that it gives the host.
    pub name: String,
    /// As in [`Request`].
    pub weights: Weights,
    /// As in [`Request`].
    pub depth: u32,
    /// As in [`Request`]; `None` thinks until it is asked.
    pub nodes: Option<u64>,
}

impl Default for GuestProfile {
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
/// After a change of position that it cannot follow, it suggests nothing until the next `start`.
///
/// It thinks on the calling thread. Another only waits for input, and ends with it.
pub fn serve(
    guest: &GuestProfile,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    serve_with(guest, PieceRules::default(), input, output)
}

/// The same, with kicks and spins that the protocol has no words for.
pub fn serve_with(
    guest: &GuestProfile,
    pieces: PieceRules,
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
        variant: Variant {
            pieces,
            ..Variant::default()
        },
        position: None,
        thought: None,
        pieces: 0,
        quiet: 0,
        allowed: 0,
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
            if sender.send(read(text)).is_err() {
                break;
            }
            line.clear();
        }
        Ok(())
    });
    receiver
}

/// A line that cannot be read, and may have changed the position, is as good as `stop`.
fn read(line: &[u8]) -> HostMessage {
    serde_json::from_slice(line).unwrap_or_else(|_| {
        let line = String::from_utf8_lossy(line);
        // A `start` that is cut short may have lost its type, and kept its first field.
        let signs = ["start", "play", "new_piece", "board", "queue"];
        match signs.iter().any(|it| line.contains(&format!("\"{it}\""))) {
            true => HostMessage::Stop,
            false => HostMessage::Unknown,
        }
    })
}

struct Session<'a> {
    guest: &'a GuestProfile,
    rules: Rules,
    variant: Variant,
    position: Option<KnownPosition>,
    /// The search of the present position, and when it began.
    thought: Option<(Search, Instant)>,
    /// Pieces played in all, and since the last `start`, which is how hosts deliver garbage.
    pieces: u64,
    quiet: u32,
    /// The placements that it had scored when it was last asked, as it probably will have again.
    allowed: u64,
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
            (HostMessage::Play { placement }, position) => {
                *position = position.take().and_then(|it| it.after(placement));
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
            let request = Request {
                rival: request.rival.or(unseen),
                rules: self.rules.clone(),
                weights: self.guest.weights,
                depth: self.guest.depth,
                nodes: self.guest.nodes,
                seed: self.pieces,
                ..request
            };
            self.variant.alone = request.rival.is_none();
            let mut search = Search::with_variant(request, self.variant);
            search.expect(self.allowed / 10 * 9);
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
        self.allowed = answer.nodes;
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
