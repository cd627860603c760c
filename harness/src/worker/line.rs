//! The connection between a worker and its parent.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::sync::Mutex;

use super::os::{self, Socket};
use super::wire::Wire;

/// It is set in a worker's environment.
pub(super) const WORKER_VARIABLE: &str = "GRIDIFF_WORKER";

pub struct Line {
    incoming: Mutex<BufReader<Socket>>,
    outgoing: Mutex<Socket>,
}

impl Line {
    pub(super) fn new(socket: Socket) -> io::Result<Self> {
        Ok(Self { outgoing: Mutex::new(socket.try_clone()?), incoming: Mutex::new(BufReader::new(socket)) })
    }

    /// `None` unless this process was started as a worker.
    pub fn to_parent() -> Option<Self> {
        std::env::var_os(WORKER_VARIABLE)?;
        Self::new(os::socket_to_parent()?).ok()
    }

    pub(crate) fn send(&self, message: &impl Wire) -> io::Result<()> {
        let framed = message.to_bytes().to_bytes();
        self.outgoing.lock().expect("no panic while locked").write_all(&framed)
    }

    /// `None` once the other process has ended.
    pub(crate) fn receive<T: Wire>(&self) -> io::Result<Option<T>> {
        let bytes = match self.receive_bytes() {
            Err(error) if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) => {
                return Ok(None);
            }
            bytes => bytes?,
        };
        match T::take(&mut &bytes[..]) {
            Some(message) => Ok(Some(message)),
            None => Err(io::Error::other("a message is not understood")),
        }
    }

    fn receive_bytes(&self) -> io::Result<Vec<u8>> {
        let mut incoming = self.incoming.lock().expect("no panic while locked");
        let mut len = [0; size_of::<usize>()];
        incoming.read_exact(&mut len)?;
        let mut bytes = vec![0; usize::from_le_bytes(len)];
        incoming.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}
