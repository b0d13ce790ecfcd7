//! Fills a running `arcade serve` with rooms of two, and times each message from one player to the
//! other: `load URL ROOMS SECONDS`. The players are simulated, and both move a mouse all the time.

// It speaks the protocol itself, since a thousand clients would each play the match.
#![allow(dead_code, unused_imports, unreachable_pub)]

#[path = "../src/address.rs"]
mod address;
#[path = "../src/limits.rs"]
mod limits;
#[path = "../src/protocol/mod.rs"]
mod protocol;

use std::error::Error;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use protocol::{Hear, Hello, Moves, Offer, Place, Say, Stand, VERSION, decode, encode};
use tokio::net::TcpStream;
use tokio::time::{Instant, interval_at, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// As often as a client sends.
const TICKS_A_MESSAGE: u32 = limits::SEND_AFTER.0;
const PERIOD: Duration = Duration::from_micros(1_000_000 * TICKS_A_MESSAGE as u64 / 120);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let [url, rooms, seconds] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give URL ROOMS SECONDS".into());
    };
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (url, rooms) = (address::Server::parse(url)?.socket(), rooms.parse::<u32>()?);
    let mut pairs = Vec::new();
    for _ in 0..rooms {
        pairs.push(open(&url).await?);
    }
    let (start, length) = (
        Instant::now() + Duration::from_secs(1),
        Duration::from_secs(seconds.parse()?),
    );
    let players = pairs.into_iter().flatten().zip(0..).map(|(socket, index)| {
        let first = start + PERIOD * index / (2 * rooms);
        tokio::spawn(play(
            socket,
            (index % 2) as u8,
            (start, first),
            start + length,
        ))
    });
    let all: Fallible<Vec<_>> = try_join_all(players).await?.into_iter().collect();
    let mut times = all?.concat();
    times.sort();
    let [median, worst] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!(
        "{} messages: {median:.1?} at the median, {worst:.1?} at the 99th percentile",
        times.len()
    );
    Ok(())
}

async fn greet(url: &str, room: Option<address::Code>) -> Fallible<(Socket, address::Code)> {
    let config = WebSocketConfig::default().read_buffer_size(1024);
    let (mut socket, _) = connect_async_with_config(url, Some(config), true).await?;
    let stand = Stand {
        wants_seat: true,
        ready: Some(1),
        ..Stand::default()
    };
    let hello = Hello {
        program: "load".into(),
        room,
        key: None,
        is_back: false,
        stand,
    };
    socket.send(encode(&(VERSION, hello)).into()).await?;
    match hear(&mut socket).await? {
        Hear::Welcome { code, .. } => Ok((socket, code)),
        _ => Err("no welcome".into()),
    }
}

async fn hear(socket: &mut Socket) -> Fallible<Hear> {
    let bytes = socket
        .next()
        .await
        .ok_or("the server has gone")??
        .into_data();
    Ok(decode(&bytes).ok_or_else(|| String::from_utf8_lossy(&bytes).into_owned())?)
}

/// A room whose match has begun.
async fn open(url: &str) -> Fallible<[Socket; 2]> {
    let (mut host, code) = greet(url, None).await?;
    let (mut guest, _) = greet(url, Some(code)).await?;
    let offer = Offer {
        game: "pong".into(),
        mode: "versus".into(),
        terms: String::new(),
        least: 1,
        most: 1,
    };
    let deal = Say::Deal {
        round: 1,
        start: " ".repeat(3000),
        places: vec![Place::Member(0), Place::Member(1)],
    };
    for message in [Say::Offer(offer), deal] {
        host.send(encode(&message).into()).await?;
    }
    while !matches!(hear(&mut guest).await?, Hear::Begin { .. }) {}
    Ok([host, guest])
}

/// Each message holds the microsecond at which it was sent, in as many bytes as a mouse's moves take.
async fn play(
    mut socket: Socket,
    seat: u8,
    (start, first): (Instant, Instant),
    end: Instant,
) -> Fallible<Vec<Duration>> {
    const BYTES: usize = 5 * TICKS_A_MESSAGE as usize;
    let (mut clock, mut sent, mut times) = (interval_at(first, PERIOD), 0, Vec::new());
    while Instant::now() < end {
        tokio::select! {
            _ = clock.tick() => {
                let mut bytes = (start.elapsed().as_micros() as u64).to_le_bytes().to_vec();
                bytes.resize(BYTES, 0);
                let moves = Moves { seat: sim::Seat(seat), offset: sent * BYTES as u32, bytes, ticks: (sent + 1) * TICKS_A_MESSAGE };
                socket.send(encode(&Say::Moves(vec![moves])).into()).await?;
                sent += 1;
                if sent % (60 / TICKS_A_MESSAGE) == 0 {
                    socket.send(encode(&Say::Ping { sent_ms: 0, ping_ms: 40 }).into()).await?;
                }
            }
            message = hear(&mut socket) => if let Hear::Moves(pieces) = message? {
                let stamps = pieces.iter().flat_map(|it| it.bytes.chunks(BYTES)).filter_map(|it| it.first_chunk());
                times.extend(stamps.map(|&it| start.elapsed().saturating_sub(Duration::from_micros(u64::from_le_bytes(it)))));
            }
        }
    }
    // Its room stays quiet until all have ended.
    sleep_until(end + PERIOD * 10).await;
    Ok(times)
}
