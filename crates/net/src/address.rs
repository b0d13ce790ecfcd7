//! A room's code, a server's address, and the link that holds both.

use std::fmt;

use serde::{Deserialize, Serialize};
use sim::{Error, printable};

/// No letter of these is taken for another when it is read out.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LETTERS: u32 = 10;
const LONGEST_ADDRESS: usize = 200;

/// What lets someone into a room: 50 random bits, written as `K7QM2-XWD9B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Code(u64);

impl Code {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn from_random(bits: u64) -> Self {
        Self(bits >> (64 - 5 * CODE_LETTERS))
    }

    /// Reads it in either letter case, with or without its dash.
    pub fn parse(text: &str) -> Option<Self> {
        let value = |letter: u8| {
            let meant = match letter.to_ascii_uppercase() {
                b'O' => b'0',
                b'I' | b'L' => b'1',
                other => other,
            };
            ALPHABET.iter().position(|&it| it == meant)
        };
        let letters = text.trim().bytes().filter(|it| !b"- ".contains(it));
        let values: Vec<_> = letters.map(value).collect::<Option<_>>()?;
        (values.len() == CODE_LETTERS as usize).then(|| {
            Self(
                values
                    .iter()
                    .fold(0, |code, &value| code << 5 | value as u64),
            )
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let letter = |place: u32| char::from(ALPHABET[(self.0 >> (5 * place)) as usize % 32]);
        let letters: String = (0..CODE_LETTERS).rev().map(letter).collect();
        let (first, second) = letters.split_at(letters.len() / 2);
        write!(out, "{first}-{second}")
    }
}

/// Where `arcade serve` runs, as the address of its page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server(String);

impl Server {
    /// Reads a URL. Without a scheme, `host:port` is plain HTTP and a bare name is HTTPS.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let wrong = || {
            Error::Usage(format!(
                "'{}' is no server's address, such as https://example.org/ or 192.168.1.5:7878",
                printable(text)
            ))
        };
        let address = text.trim().split(['?', '#']).next().unwrap_or_default();
        let usual = if address.contains(':') {
            "http"
        } else {
            "https"
        };
        let (scheme, rest) = address.split_once("://").unwrap_or((usual, address));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => "http",
            "https" | "wss" => "https",
            _ => return Err(wrong()),
        };
        let rest = rest.trim_end_matches("index.html").trim_end_matches('/');
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._~:/[]%".contains(it);
        let is_sound = (1..=LONGEST_ADDRESS).contains(&rest.len()) && !rest.starts_with(['/', ':']);
        (is_sound && rest.chars().all(is_plain))
            .then(|| Self(format!("{scheme}://{rest}/")))
            .ok_or_else(wrong)
    }

    /// In a browser, the one that the page came from.
    pub fn of_page() -> Option<Self> {
        #[cfg(target_family = "wasm")]
        return Self::parse(&web_sys::window()?.location().href().ok()?).ok();
        #[cfg(not(target_family = "wasm"))]
        None
    }

    /// The address of its WebSocket.
    pub(crate) fn socket(&self) -> String {
        format!("{}rooms", self.0.replacen("http", "ws", 1))
    }
}

impl fmt::Display for Server {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// What is sent to a friend: `https://example.org/?room=K7QM2-XWD9B`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// Where the room is.
    pub server: Server,
    /// Which room.
    pub code: Code,
}

impl Link {
    /// Reads a link, or a code alone if there is a `usual` server.
    pub fn parse(text: &str, usual: Option<Server>) -> Result<Self, Error> {
        if let Some(code) = Code::parse(text) {
            let lacks = || Error::Usage("a code alone needs a server; use the whole link".into());
            return Ok(Self {
                server: usual.ok_or_else(lacks)?,
                code,
            });
        }
        let pairs = text
            .split(['?', '&', '#'])
            .filter_map(|pair| pair.split_once('='));
        let mut rooms = pairs.filter(|(name, _)| name.eq_ignore_ascii_case("room"));
        let code = rooms
            .next()
            .and_then(|(_, code)| Code::parse(code))
            .ok_or_else(|| {
                Error::Usage(format!(
                    "'{}' is no room's link or code. A code has ten letters and digits",
                    printable(text)
                ))
            })?;
        Ok(Self {
            server: Server::parse(text)?,
            code,
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}?room={}", self.server, self.code)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        let code = Code::parse("K7QM0-XWD1B").unwrap();
        for typed in ["k7qmo xwdlb", " K7QM0XWDIB\r\n"] {
            assert_eq!(Code::parse(typed), Some(code));
        }
        assert_eq!(Code::parse("K7QM0-XWD1"), None);
    }

    #[test]
    fn a_server_is_reached_as_its_page_is() {
        for (typed, socket) in [
            ("192.168.1.5:7878", "ws://192.168.1.5:7878/rooms"),
            ("example.org", "wss://example.org/rooms"),
            (
                "HTTPS://example.org/play/index.html?x=1",
                "wss://example.org/play/rooms",
            ),
            ("ws://[::1]:80/", "ws://[::1]:80/rooms"),
        ] {
            assert_eq!(Server::parse(typed).unwrap().socket(), socket);
        }
        for wrong in ["", "file:///etc", "http://", "http://me@example.org", "a b"] {
            assert!(Server::parse(wrong).is_err(), "{wrong}");
        }
    }

    proptest! {
        #[test]
        fn a_link_reads_back_with_whatever_a_chat_adds(bits: u64, tail in "(&[a-z_]{5,9}=[a-z0-9]{0,9})?") {
            let link = Link { server: Server::parse("example.org/a").unwrap(), code: Code::from_random(bits) };
            prop_assert_eq!(Link::parse(&format!("{link}{tail}"), None).unwrap(), link);
        }

        #[test]
        fn any_text_is_a_link_or_a_printable_refusal(text in "(https?://)?.{0,30}(\\?room=.{0,12})?") {
            let words = Link::parse(&text, None).map_or_else(|it| it.to_string(), |it| it.to_string());
            prop_assert!(!words.contains(char::is_control));
        }
    }
}
