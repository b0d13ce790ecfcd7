//! A browser's WebSocket, and the tab's own store for its ticket.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use web_sys::js_sys::Uint8Array;
use web_sys::wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket};

use super::socket::{Arrival, Socket, Ticket};
use crate::address::{Link, Server};

const TICKET: &str = "arcade/room";

struct InBrowser {
    socket: Option<WebSocket>,
    /// What was sent before it was open.
    early: Rc<RefCell<Vec<Vec<u8>>>>,
    arrivals: Rc<RefCell<VecDeque<Arrival>>>,
    _handlers: [Closure<dyn FnMut(JsValue)>; 3],
}

pub(super) fn connect(server: &Server) -> Box<dyn Socket> {
    let socket = WebSocket::new(&server.socket()).ok();
    let early = Rc::new(RefCell::new(Vec::<Vec<u8>>::new()));
    let arrivals = Rc::new(RefCell::new(VecDeque::new()));
    let on = |read: fn(JsValue) -> Arrival| {
        let arrivals = arrivals.clone();
        Closure::new(move |event: JsValue| arrivals.borrow_mut().push_back(read(event)))
    };
    let (opened, waiting) = (socket.clone(), early.clone());
    let handlers: [Closure<dyn FnMut(JsValue)>; 3] = [
        Closure::new(move |_: JsValue| {
            for bytes in waiting.take() {
                opened
                    .iter()
                    .for_each(|it| _ = it.send_with_u8_array(&bytes));
            }
        }),
        on(|event| {
            Arrival::Message(
                Uint8Array::new(&event.unchecked_into::<MessageEvent>().data()).to_vec(),
            )
        }),
        on(
            |event| match event.unchecked_into::<CloseEvent>().reason() {
                reason if reason.is_empty() => Arrival::Lost("it does not answer".into()),
                reason => Arrival::Refused(reason),
            },
        ),
    ];
    if let Some(socket) = &socket {
        let [open, message, close] = handlers
            .each_ref()
            .map(|it| Some(it.as_ref().unchecked_ref()));
        socket.set_binary_type(BinaryType::Arraybuffer);
        socket.set_onopen(open);
        socket.set_onmessage(message);
        socket.set_onclose(close);
    } else {
        let why = "this page may not connect to it; open its own page";
        arrivals.borrow_mut().push_back(Arrival::Lost(why.into()));
    }
    Box::new(InBrowser {
        socket,
        early,
        arrivals,
        _handlers: handlers,
    })
}

impl Socket for InBrowser {
    fn send(&mut self, bytes: Vec<u8>) {
        match &self.socket {
            Some(socket) if socket.ready_state() == WebSocket::OPEN => {
                _ = socket.send_with_u8_array(&bytes)
            }
            _ => self.early.borrow_mut().push(bytes),
        }
    }

    fn poll(&mut self) -> Option<Arrival> {
        self.arrivals.borrow_mut().pop_front()
    }
}

impl Drop for InBrowser {
    fn drop(&mut self) {
        if let Some(socket) = &self.socket {
            socket.set_onopen(None);
            socket.set_onmessage(None);
            socket.set_onclose(None);
            socket.close().ok();
        }
    }
}

/// Each tab has its own, so that two tabs are two members.
fn store() -> Option<web_sys::Storage> {
    web_sys::window()?.session_storage().ok()?
}

pub(super) fn recall(_: &Path) -> Option<Ticket> {
    serde_json::from_str(&store()?.get_item(TICKET).ok()??).ok()
}

/// The page's address becomes the room's link too, so that a reload comes back.
pub(super) fn remember(_: &Path, place: Option<(&Link, Ticket)>) {
    let keep = || {
        let (window, store) = (web_sys::window()?, store()?);
        let address = match place {
            Some((link, ticket)) => {
                store
                    .set_item(TICKET, &serde_json::to_string(&ticket).ok()?)
                    .ok()?;
                let is_here = window
                    .location()
                    .search()
                    .ok()?
                    .contains(&link.code.to_string());
                (!is_here).then(|| link.to_string())?
            }
            None => {
                store.remove_item(TICKET).ok()?;
                window.location().pathname().ok()?
            }
        };
        // This fails, as it should, if the room is on another site.
        window
            .history()
            .ok()?
            .replace_state_with_url(&JsValue::NULL, "", Some(&address))
            .ok()
    };
    keep();
}
