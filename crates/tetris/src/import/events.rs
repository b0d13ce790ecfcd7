//! What a file records of one board's play: keys, and attacks that come in.

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Event {
    pub frame: u32,
    #[serde(rename = "type")]
    pub kind: EventKind,
    #[serde(default)]
    pub data: EventData,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum EventKind {
    Keydown,
    Keyup,
    /// A message from the server, of one of the next kinds or another.
    Ige,
    /// An attack has been sent, and then it has set off.
    Interaction,
    InteractionConfirm,
    #[serde(other)]
    Other,
}

/// The fields of a key's event, and those of a message.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EventData {
    pub key: Option<Button>,
    /// How far into the frame, from 0 to 1.
    pub subframe: f64,
    /// The key was down before the round began.
    pub hoisted: bool,
    #[serde(rename = "type")]
    pub kind: Option<EventKind>,
    pub data: Option<Packet>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Button {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    RotateCW,
    RotateCCW,
    Rotate180,
    Hold,
    #[serde(other)]
    Other,
}

/// An attack.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Packet {
    #[serde(rename = "amt")]
    pub lines: u16,
    /// Its number among its sender's attacks.
    #[serde(rename = "iid")]
    pub number: u32,
    /// The last of the receiver's attacks that had reached the sender.
    #[serde(rename = "ackiid")]
    pub seen: u32,
}
