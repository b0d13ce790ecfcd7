//! Checks a file's nesting and lengths. The parser trusts both, and would overflow the stack or
//! ask for any amount of memory.

use rten_onnx::protobuf::varint::read_varint;

use super::error::{MOST_PARTS, Refusal};

/// The messages of ONNX that hold others.
#[derive(Clone, Copy)]
enum Message {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    Value,
    Type,
    TensorType,
    Shape,
    Flat,
}

impl Message {
    /// The message in its field of this number, if that is one.
    fn inner(self, field: u64) -> Result<Option<Self>, Refusal> {
        use Message::*;
        Ok(Some(match (self, field) {
            (Attribute, 6) | (Type, 4) => return Err(Refusal::Nested),
            (Model, 7) => Graph,
            (Graph, 1) => Node,
            (Graph | Attribute, 5) => Tensor,
            (Graph, 11..=13) => Value,
            (Node, 5) => Attribute,
            (Value, 2) => Type,
            (Type, 1) => TensorType,
            (TensorType, 2) => Shape,
            (Model, 8 | 14) | (Tensor, 13) | (Shape, 1) => Flat,
            _ => return Ok(None),
        }))
    }
}

pub(super) fn check(file: &[u8]) -> Result<(), Refusal> {
    walk(file, Message::Model, &mut 0)
}

fn walk(mut bytes: &[u8], message: Message, parts: &mut usize) -> Result<(), Refusal> {
    let number = |bytes: &mut &[u8]| read_varint(bytes).map_err(|_| Refusal::Damaged);
    while !bytes.is_empty() {
        let tag = number(&mut bytes)?;
        let (length, inner) = match tag & 7 {
            0 => number(&mut bytes).map(|_| (0, None))?,
            1 => (8, None),
            5 => (4, None),
            2 => {
                *parts += 1;
                (number(&mut bytes)?, message.inner(tag >> 3)?)
            }
            _ => return Err(Refusal::Damaged),
        };
        let length = usize::try_from(length).map_err(|_| Refusal::Damaged)?;
        let content = bytes.split_off(..length).ok_or(Refusal::Damaged)?;
        if *parts > MOST_PARTS {
            return Err(Refusal::TooManyParts);
        }
        inner.map_or(Ok(()), |inner| walk(content, inner, parts))?;
    }
    Ok(())
}
