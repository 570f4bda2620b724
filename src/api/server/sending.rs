//! Time limits on sending a response.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep_until};

/// A socket whose writes fail once its reader has stalled, or has taken too long over one response.
pub(super) struct TimedSending<'a> {
    stream: Pin<&'a mut TcpStream>,
    stall_limit: Duration,
    answer_limit: Duration,
    /// When the present response must be out, counted from when it first had to wait.
    answer_due: Option<Instant>,
    /// Set while a write is waiting.
    alarm: Option<Pin<Box<Sleep>>>,
}

impl<'a> TimedSending<'a> {
    pub fn new(stream: &'a mut TcpStream, stall_limit: Duration, answer_limit: Duration) -> Self {
        Self {
            stream: Pin::new(stream),
            stall_limit,
            answer_limit,
            answer_due: None,
            alarm: None,
        }
    }

    fn timed(
        &mut self,
        write: Poll<io::Result<usize>>,
        context: &mut Context,
    ) -> Poll<io::Result<usize>> {
        if write.is_ready() {
            self.alarm = None;
            return write;
        }
        let now = Instant::now();
        let answer_due = *self.answer_due.get_or_insert(now + self.answer_limit);
        let due = answer_due.min(now + self.stall_limit);
        let alarm = self.alarm.get_or_insert_with(|| Box::pin(sleep_until(due)));
        ready!(alarm.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for TimedSending<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_read(context, buffer)
    }
}

impl AsyncWrite for TimedSending<'_> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let write = self.stream.as_mut().poll_write(context, bytes);
        self.timed(write, context)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let write = self.stream.as_mut().poll_write_vectored(context, slices);
        self.timed(write, context)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only when it has written all that it holds.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.answer_due = None;
        self.stream.as_mut().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.stream.as_mut().poll_shutdown(context)
    }
}
