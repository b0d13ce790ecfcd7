//! A desktop's WebSocket, which has a thread of its own, and the file of its ticket.

use std::path::{Path, PathBuf};
use std::sync::mpsc as blocking;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use sim::files;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::socket::{Arrival, Socket, Ticket};
use crate::address::{Link, Server};
use crate::limits::MOST_MESSAGE_BYTES;
use crate::protocol::{decode, encode};

const TIME_TO_CONNECT: Duration = Duration::from_secs(8);
const TIME_TO_FINISH: Duration = Duration::from_millis(400);
/// With so many messages unread, it stops reading, and the server holds the rest.
const MOST_UNREAD: usize = 256;

struct Threaded {
    out: mpsc::UnboundedSender<Vec<u8>>,
    arrivals: mpsc::Receiver<Arrival>,
    /// Its sender goes with the thread.
    ended: blocking::Receiver<()>,
}

pub(super) fn connect(server: &Server) -> Box<dyn Socket> {
    let (out, to_send) = mpsc::unbounded_channel();
    let (arrived, arrivals) = mpsc::channel(MOST_UNREAD);
    let (running, ended) = blocking::channel();
    let url = server.socket();
    std::thread::spawn(move || {
        let _running = running;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let last = runtime
            .map_err(Error::Io)
            .and_then(|it| it.block_on(converse(&url, to_send, &arrived)));
        arrived
            .blocking_send(last.unwrap_or_else(|cause| Arrival::Lost(in_words(cause))))
            .ok();
    });
    Box::new(Threaded {
        out,
        arrivals,
        ended,
    })
}

async fn converse(
    url: &str,
    mut to_send: mpsc::UnboundedReceiver<Vec<u8>>,
    arrived: &mpsc::Sender<Arrival>,
) -> Result<Arrival, Error> {
    let config = WebSocketConfig::default().max_message_size(Some(2 * MOST_MESSAGE_BYTES));
    let connecting = timeout(
        TIME_TO_CONNECT,
        connect_async_with_config(url, Some(config), true),
    );
    let (mut socket, _) = connecting.await.map_err(std::io::Error::from)??;
    loop {
        tokio::select! {
            bytes = to_send.recv() => match bytes {
                Some(bytes) => socket.send(bytes.into()).await?,
                None => break,
            },
            message = socket.next() => match message.transpose()? {
                Some(Message::Binary(bytes)) => _ = arrived.send(Arrival::Message(bytes.into())).await,
                Some(Message::Close(Some(frame))) if !frame.reason.is_empty() => {
                    return Ok(Arrival::Refused(frame.reason.to_string()));
                }
                Some(Message::Close(_)) | None => return Err(Error::ConnectionClosed),
                Some(_) => {}
            },
        }
    }
    socket.close(None).await?;
    timeout(TIME_TO_FINISH, async {
        while let Some(Ok(_)) = socket.next().await {}
    })
    .await
    .ok();
    Err(Error::ConnectionClosed)
}

fn in_words(cause: Error) -> String {
    match cause {
        Error::Http(answer) => format!("it has no rooms, and answered {}", answer.status()),
        Error::Io(cause) => cause.to_string(),
        _ => "the connection was cut".into(),
    }
}

impl Socket for Threaded {
    fn send(&mut self, bytes: Vec<u8>) {
        self.out.send(bytes).ok();
    }

    fn poll(&mut self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }

    fn finish(self: Box<Self>) {
        drop((self.out, self.arrivals));
        self.ended.recv_timeout(TIME_TO_FINISH).ok();
    }
}

fn ticket_file(folder: &Path) -> PathBuf {
    folder.join("room.ticket")
}

pub(super) fn recall(folder: &Path) -> Option<Ticket> {
    decode(&files::read(&ticket_file(folder), 64).ok()?)
}

/// Without its file, only a restart loses the seat.
pub(super) fn remember(folder: &Path, place: Option<(&Link, Ticket)>) {
    match place {
        Some((_, ticket)) => files::write(&ticket_file(folder), &encode(&ticket)).ok(),
        None => files::remove(&ticket_file(folder)).ok(),
    };
}
