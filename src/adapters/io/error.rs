//! Lets an adapter use `?` on IO. It stands here because the domain knows no IO.

use std::io;

use crate::domain::PortError;

impl From<io::Error> for PortError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Failed(error.into()),
        }
    }
}
