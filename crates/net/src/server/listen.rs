//! Puts a [`Hall`] on a port, on one thread of its own.

use std::error::Error as _;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use sim::Error;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, oneshot};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite;

use super::hall::{Hall, Out, PeerId};
use super::limits::{MOST_SOCKETS, Quota, SOCKETS_FROM_ONE_ADDRESS, TIME_TO_GREET};
use super::refusal::Refusal;
use super::site;
use crate::limits::MOST_MESSAGE_BYTES;

pub(crate) const USUAL_PORT: u16 = 7878;
const TICK: Duration = Duration::from_millis(250);
/// A reader that takes nothing for so long is cut off. Its place is held, as for any that drops.
const TIME_TO_READ: Duration = Duration::from_secs(30);
/// For all the files that one connection fetches.
const TIME_TO_FETCH: Duration = Duration::from_secs(600);
/// A refused connection still counts for this long, which bounds the guesses at a code in a second.
const COOLING: Duration = Duration::from_secs(1);
/// The time that the last messages get as the server stops.
const FAREWELL: Duration = Duration::from_millis(200);
/// The library's 128 KiB for each connection would be most of the server's memory.
const READ_BUFFER_BYTES: usize = 2048;

/// How a server is to run.
pub(crate) struct Terms {
    pub address: SocketAddr,
    pub most_rooms: usize,
    pub site: Option<PathBuf>,
    /// What everyone is told as it stops.
    pub farewell: Refusal,
}

/// A server, which stops when this is dropped.
pub(crate) struct Listening {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

struct Shared {
    hall: Mutex<Hall>,
    sockets: Mutex<Quota>,
    started: Instant,
}

/// A connection's share of the sockets, until its last copy is dropped.
struct Ticket(IpAddr, Arc<Shared>);

impl Listening {
    pub(crate) fn start(terms: Terms) -> Result<Self, Error> {
        let failed = |cause| Error::Failed(format!("cannot listen on {}: {cause}", terms.address));
        let router = site::routes(terms.site.as_deref())?.route("/rooms", get(upgrade));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(failed)?;
        let listener = runtime
            .block_on(TcpListener::bind(terms.address))
            .map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let shared = Arc::new(Shared {
            hall: Mutex::new(Hall::new(terms.most_rooms)),
            sockets: Mutex::new(Quota::new(MOST_SOCKETS, SOCKETS_FROM_ONE_ADDRESS)),
            started: Instant::now(),
        });
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    _ = stopped => {}
                    () = accept(listener, router, &shared) => {}
                    () = keep_time(&shared) => {}
                }
                locked(&shared.hall).close(&terms.farewell);
                sleep(FAREWELL).await;
            })
        });
        Ok(Self {
            address,
            running: Some((stop, thread)),
        })
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        locked(&self.1.sockets).give_back(self.0);
    }
}

impl Shared {
    fn with_hall<T>(&self, act: impl FnOnce(&mut Hall, Duration) -> T) -> T {
        act(&mut locked(&self.hall), self.started.elapsed())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn keep_time(shared: &Shared) {
    loop {
        sleep(TICK).await;
        shared.with_hall(Hall::tick);
    }
}

async fn accept(listener: TcpListener, router: Router, shared: &Arc<Shared>) {
    loop {
        match listener.accept().await {
            Ok((stream, from)) if locked(&shared.sockets).take(from.ip()) => {
                let ticket = Arc::new(Ticket(from.ip(), shared.clone()));
                tokio::spawn(answer(stream, router.clone(), ticket));
            }
            Ok(_) => {}
            // It may be out of file handles, which others will free.
            Err(_) => sleep(TICK).await,
        }
    }
}

/// `axum::serve` would wait for ever for a request.
async fn answer(stream: TcpStream, router: Router, ticket: Arc<Ticket>) {
    stream.set_nodelay(true).ok();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(ticket.clone());
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_TO_GREET)
        .max_buf_size(64 << 10)
        .serve_connection(TokioIo::new(stream), service);
    timeout(TIME_TO_FETCH, connection.with_upgrades())
        .await
        .ok();
}

async fn upgrade(
    Extension(ticket): Extension<Arc<Ticket>>,
    asked: WebSocketUpgrade,
) -> axum::response::Response {
    asked
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(MOST_MESSAGE_BYTES)
        .max_frame_size(MOST_MESSAGE_BYTES)
        .on_upgrade(async move |mut socket| {
            let (Ticket(address, shared), news) = (&*ticket, Arc::new(Notify::new()));
            let waker = news.clone();
            let id = shared
                .with_hall(|hall, now| hall.connect(*address, move || waker.notify_one(), now));
            if let Some(refusal) = converse(&mut socket, id, shared, &news).await {
                tokio::join!(
                    sleep(COOLING),
                    timeout(COOLING, close(&mut socket, refusal))
                )
                .1
                .ok();
            }
            shared.with_hall(|hall, now| hall.hang_up(id, now));
        })
}

/// Passes messages both ways until the connection is lost or refused.
async fn converse(
    socket: &mut WebSocket,
    id: PeerId,
    shared: &Shared,
    news: &Notify,
) -> Option<Refusal> {
    loop {
        while let Some(out) = shared.with_hall(|hall, now| hall.next(id, now)) {
            match out {
                Out::Send(bytes) => timeout(TIME_TO_READ, socket.send(bytes.into()))
                    .await
                    .ok()?
                    .ok()?,
                Out::Close(refusal) => return Some(refusal),
            }
        }
        let message = tokio::select! {
            message = socket.recv() => message?,
            () = news.notified() => continue,
        };
        let refuse = |refusal| shared.with_hall(|hall, now| hall.refuse(id, refusal, now));
        match message {
            Ok(Message::Binary(bytes)) => shared.with_hall(|hall, now| hall.hear(id, &bytes, now)),
            Ok(Message::Text(_)) => refuse(Refusal::Garbled),
            Ok(Message::Ping(bytes) | Message::Pong(bytes)) => {
                shared.with_hall(|hall, now| hall.count(id, bytes.len(), now))
            }
            Err(error) if is_too_large(&error) => refuse(Refusal::TooLarge),
            Ok(Message::Close(_)) | Err(_) => return None,
        }
    }
}

fn is_too_large(error: &axum::Error) -> bool {
    let cause = error.source().and_then(|it| it.downcast_ref());
    matches!(cause, Some(tungstenite::Error::Capacity(_)))
}

/// Reads on to the end, since closing with bytes unread would lose the reason on its way.
async fn close(socket: &mut WebSocket, refusal: Refusal) {
    let frame = CloseFrame {
        code: close_code::POLICY,
        reason: refusal.to_string().into(),
    };
    socket.send(Message::Close(Some(frame))).await.ok();
    while let Some(Ok(_)) = socket.recv().await {}
}
