//! The server's rules, with clients that say whatever they like.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use sim::Seat;

use super::hall::{Hall, Out, PeerId};
use super::limits::{MOST_MEMBERS, PEERS_FROM_ONE_ADDRESS, ROOMS_FROM_ONE_ADDRESS};
use super::refusal::Refusal;
use crate::address::Code;
use crate::protocol::*;

const STRANGER: IpAddr = IpAddr::V4(Ipv4Addr::new(203, 0, 113, 9));

struct Bench {
    hall: Hall,
    now: Duration,
    from: IpAddr,
}

fn hello(room: Option<Code>) -> Hello {
    let stand = Stand {
        wants_seat: true,
        ready: Some(1),
        ..Stand::default()
    };
    Hello {
        program: "1.0".into(),
        room,
        key: None,
        is_back: false,
        stand,
    }
}

fn moves(seat: u8, offset: u32, bytes: Vec<u8>, ticks: u32) -> Say {
    Say::Moves(vec![Moves {
        seat: Seat(seat),
        offset,
        bytes,
        ticks,
    }])
}

impl Bench {
    fn new() -> Self {
        Self {
            hall: Hall::new(100),
            now: Duration::ZERO,
            from: Ipv4Addr::LOCALHOST.into(),
        }
    }

    fn knock(&mut self, first: &[u8]) -> PeerId {
        let peer = self.hall.connect(self.from, || {}, self.now);
        self.hall.hear(peer, first, self.now);
        peer
    }

    fn greet(&mut self, hello: Hello) -> Result<(PeerId, Code, Key, MemberId), Refusal> {
        let peer = self.knock(&encode(&(VERSION, hello)));
        match self.read(peer)?.first() {
            Some(&Hear::Welcome { code, key, me }) => Ok((peer, code, key, me)),
            other => panic!("{other:?}"),
        }
    }

    fn read(&mut self, peer: PeerId) -> Result<Vec<Hear>, Refusal> {
        let read = |out| match out {
            Out::Send(bytes) => Ok(decode(&bytes).unwrap()),
            Out::Close(refusal) => Err(refusal),
        };
        std::iter::from_fn(|| self.hall.next(peer, self.now))
            .map(read)
            .collect()
    }

    fn say(&mut self, peer: PeerId, message: Say) -> Result<Vec<Hear>, Refusal> {
        self.hall.hear(peer, &encode(&message), self.now);
        self.read(peer)
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.hall.tick(self.now);
    }

    /// A room whose two members have just been dealt a match, and the guest's key.
    fn playing(&mut self) -> ([PeerId; 2], Code, Key) {
        let (host, code, ..) = self.greet(hello(None)).unwrap();
        let offer = Offer {
            game: "g".into(),
            mode: "m".into(),
            terms: String::new(),
            least: 1,
            most: 1,
        };
        self.say(host, Say::Offer(offer)).unwrap();
        let (guest, _, key, _) = self.greet(hello(Some(code))).unwrap();
        let places = vec![Place::Member(0), Place::Member(1)];
        let heard = self
            .say(
                host,
                Say::Deal {
                    round: 1,
                    start: "{}".into(),
                    places,
                },
            )
            .unwrap();
        assert!(heard.iter().any(|it| matches!(it, Hear::Begin { .. })));
        self.read(guest).unwrap();
        ([host, guest], code, key)
    }
}

#[test]
fn nobody_gets_in_without_the_code_or_with_another_version() {
    let mut bench = Bench::new();
    let (_, code, ..) = bench.greet(hello(None)).unwrap();
    assert_eq!(
        bench.greet(hello(Code::parse("0000000000"))),
        Err(Refusal::NoRoom)
    );
    let newer = Hello {
        program: "1.1".into(),
        ..hello(Some(code))
    };
    assert_eq!(bench.greet(newer), Err(Refusal::Program("1.0".into())));
    let peer = bench.knock(&encode(&(VERSION + 1, "whatever it says then")));
    assert_eq!(bench.read(peer), Err(Refusal::Protocol(VERSION + 1)));
}

#[test]
fn the_longest_refusals_fit_in_a_close() {
    for refusal in [
        Refusal::Protocol(u32::MAX),
        Refusal::Program("𝄞".repeat(10)),
        Refusal::TooManyPeers,
    ] {
        assert!(refusal.to_string().len() <= 123, "{refusal}");
    }
}

#[test]
fn only_its_owner_writes_a_seat_and_only_the_host_deals() {
    let mut bench = Bench::new();
    let ([host, guest], code, _) = bench.playing();
    let (watcher, ..) = bench.greet(hello(Some(code))).unwrap();
    assert_eq!(
        bench.say(watcher, moves(0, 0, vec![1], 1)),
        Err(Refusal::NotYourSeat)
    );
    let (watcher, ..) = bench.greet(hello(Some(code))).unwrap();
    let deal = Say::Deal {
        round: 2,
        start: String::new(),
        places: Vec::new(),
    };
    assert_eq!(bench.say(watcher, deal), Err(Refusal::NotHost));
    assert_eq!(
        bench.say(guest, moves(0, 0, vec![1], 1)),
        Err(Refusal::NotYourSeat)
    );
    let heard = bench.read(host).unwrap();
    assert!(!heard.iter().any(|it| matches!(it, Hear::Moves(_))));
    assert!(heard.contains(&Hear::Turn(Turn::Forfeit {
        seat: Seat(1),
        after: 0
    })));
}

#[test]
fn a_held_seat_goes_only_to_its_key() {
    let mut bench = Bench::new();
    let ([_, guest], code, key) = bench.playing();
    let with = |key, is_back| Hello {
        key: Some(key),
        is_back,
        ..hello(Some(code))
    };
    assert_eq!(
        bench.greet(with(key, false)).unwrap().3,
        2,
        "a second window is a second member"
    );
    bench.hall.hang_up(guest, bench.now);
    bench.wait(50);
    assert_eq!(bench.greet(with([7; 16], true)), Err(Refusal::PlaceGone));
    let (thief, ..) = bench.greet(with([7; 16], false)).unwrap();
    assert_eq!(
        bench.say(thief, moves(1, 0, vec![], 1)),
        Err(Refusal::NotYourSeat)
    );
    let (back, _, _, id) = bench.greet(with(key, false)).unwrap();
    assert_eq!(id, 1);
    assert!(bench.say(back, moves(1, 0, vec![], 1)).is_ok());
}

#[test]
fn a_flood_is_refused_and_another_room_does_not_notice() {
    let mut bench = Bench::new();
    let ([_, flooder], ..) = bench.playing();
    let ([host, guest], ..) = bench.playing();
    let ping = || Say::Ping {
        sent_ms: 0,
        ping_ms: 0,
    };
    let refusal = (0..5000).find_map(|_| bench.say(flooder, ping()).err());
    assert_eq!(refusal, Some(Refusal::TooFast));
    bench.say(host, moves(0, 0, vec![1], 1)).unwrap();
    assert!(matches!(bench.read(guest).unwrap()[..], [Hear::Moves(_)]));
}

#[test]
fn each_limit_of_size_has_its_refusal() {
    let long_name = Say::Stand(Stand {
        name: "x".repeat(2000),
        ..Stand::default()
    });
    for (message, refusal) in [
        (long_name, Refusal::TooLarge),
        (moves(1, 0, vec![0; 40_000], 1), Refusal::TooLarge),
        (moves(1, 0, vec![], 10_000), Refusal::TooFast),
        (moves(1, 5, vec![], 1), Refusal::Garbled),
    ] {
        let mut bench = Bench::new();
        let ([_, guest], ..) = bench.playing();
        assert_eq!(bench.say(guest, message), Err(refusal));
    }
}

#[test]
fn rooms_members_and_connections_are_limited_and_come_free_again() {
    let mut bench = Bench::new();
    let (_, code, ..) = bench.greet(hello(None)).unwrap();
    let count = |bench: &mut Bench, room| {
        (0..).find_map(|count| Some((count, bench.greet(hello(room)).err()?)))
    };
    assert_eq!(
        count(&mut bench, Some(code)),
        Some((MOST_MEMBERS - 1, Refusal::RoomFull))
    );
    bench.from = STRANGER;
    assert_eq!(
        count(&mut bench, None),
        Some((ROOMS_FROM_ONE_ADDRESS, Refusal::TooManyRooms))
    );
    bench.wait(16 * 60);
    assert!(bench.greet(hello(None)).is_ok());
    (0..PEERS_FROM_ONE_ADDRESS).for_each(|_| _ = bench.knock(&[]));
    assert_eq!(bench.greet(hello(Some(code))), Err(Refusal::TooManyPeers));
}

#[test]
fn a_room_waits_for_a_host_who_is_sending_the_link_and_not_for_ever() {
    let mut bench = Bench::new();
    let mute = bench.hall.connect(STRANGER, || {}, bench.now);
    let (host, code, ..) = bench.greet(hello(None)).unwrap();
    bench.hall.hang_up(host, bench.now);
    bench.wait(14 * 60);
    assert_eq!(bench.read(mute), Err(Refusal::NoGreeting));
    let (guest, ..) = bench.greet(hello(Some(code))).unwrap();
    bench.wait(2 * 60);
    assert_eq!(bench.read(guest), Err(Refusal::HostLeft));
}

#[test]
fn a_reader_who_falls_behind_gets_it_all_in_small_pieces_and_no_backlog_of_rooms() {
    let mut bench = Bench::new();
    let ([host, guest], ..) = bench.playing();
    for count in 0..100 {
        bench
            .say(
                host,
                moves(0, count * 1000, vec![count as u8; 1000], count + 1),
            )
            .unwrap();
        bench
            .say(
                host,
                Say::Stand(Stand {
                    name: count.to_string(),
                    ..Stand::default()
                }),
            )
            .unwrap();
    }
    let (mut bytes, mut others) = (Vec::new(), 0);
    for message in bench.read(guest).unwrap() {
        assert!(encode(&message).len() < 20_000);
        match message {
            Hear::Moves(pieces) => bytes.extend(pieces.into_iter().flat_map(|it| it.bytes)),
            _ => others += 1,
        }
    }
    assert_eq!(
        bytes,
        (0..100)
            .flat_map(|count| [count; 1000])
            .collect::<Vec<u8>>()
    );
    assert_eq!(others, 1);
}

proptest! {
    #[test]
    fn whatever_a_guest_sends_the_host_keeps_its_seat_and_its_place(all in vec(vec(prop_oneof![0..10_u8, any::<u8>()], 1..8), 1..6)) {
        let mut bench = Bench::new();
        let ([host, guest], ..) = bench.playing();
        all.iter().for_each(|bytes| bench.hall.hear(guest, bytes, bench.now));
        bench.wait(1);
        for message in bench.say(host, moves(0, 0, vec![], 1)).unwrap() {
            match message {
                Hear::Moves(pieces) => prop_assert!(pieces.iter().all(|it| it.seat == Seat(1))),
                Hear::Turn(Turn::Forfeit { seat, .. }) => prop_assert_eq!(seat, Seat(1)),
                _ => {}
            }
        }
    }
}
