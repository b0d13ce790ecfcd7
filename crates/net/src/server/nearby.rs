//! A server inside the program, for one room on one network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};

use sim::Error;

use super::listen::{Listening, Terms, USUAL_PORT};
use super::refusal::Refusal;
use super::site::usual_site;
use crate::address::Server;

/// An address that is set aside for examples, and so lies beyond this network.
const ELSEWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(198, 51, 100, 1), 9);

impl Listening {
    /// With no `port` it takes the usual one, which a firewall may know, or else any.
    pub(crate) fn for_one_room(address: Option<IpAddr>, port: Option<u16>) -> Result<Self, Error> {
        let on = |port| {
            let address = SocketAddr::new(address.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port);
            Self::start(Terms {
                address,
                most_rooms: 1,
                site: usual_site(),
                farewell: Refusal::HostLeft,
            })
        };
        port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(0)), on)
    }

    /// Where other machines reach it.
    pub(crate) fn for_others(&self) -> Result<Server, Error> {
        self.at(own_address().unwrap_or(Ipv4Addr::LOCALHOST.into()))
    }

    pub(crate) fn for_itself(&self) -> Result<Server, Error> {
        self.at(Ipv4Addr::LOCALHOST.into())
    }

    /// At its own address, or at `any` if it listens on all.
    fn at(&self, any: IpAddr) -> Result<Server, Error> {
        let address = Some(self.address.ip())
            .filter(|it| !it.is_unspecified())
            .unwrap_or(any);
        Server::parse(&SocketAddr::new(address, self.address.port()).to_string())
    }
}

/// The address from which this machine would reach others. Connecting a UDP socket sends nothing.
fn own_address() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ELSEWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
