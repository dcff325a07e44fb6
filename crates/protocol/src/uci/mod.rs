//! The part of UCI that perft tools use, with Stockfish's output.
//!
//! ```
//! let mut output = Vec::new();
//! bitply_protocol::uci::serve("position startpos moves e2e4\ngo perft 2\n".as_bytes(), &mut output)?;
//! assert!(output.ends_with(b"h7h6: 30\n\nNodes searched: 600\n\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod session;

use std::{
    io::{self, Read, Write},
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use bitply_perft::Progress;
use bitply_text::{Line, Lines, Normalized, TOO_LONG};
use session::{NAME, Session};

use crate::output::Output;

/// How long `isready` keeps its place behind a count, before it is answered out of turn.
const READY_PATIENCE: Duration = Duration::from_millis(200);
const QUEUE_LENGTH: usize = 64;

enum Task {
    /// A command, and the handle by which a later `stop` cancels it.
    Command(String, Progress),
    /// Whoever sets the cell first answers. Dropping the sender tells the reader so.
    Ready(Arc<OnceLock<()>>, mpsc::Sender<()>),
    TooLong,
}

fn answer_ready(output: &Output<impl Write>, claim: &OnceLock<()>) -> io::Result<()> {
    claim.set(()).map_or(Ok(()), |()| output.send("readyok\n"))
}

/// Writes one banner line, then answers commands until `quit` or the end of the input. Either lets
/// a running count finish.
///
/// Commands run in order, on a second thread, so that `stop` and `isready` work during a count. A
/// bad command gets an `info string` line. Only a failure of the input or the output is an error.
///
/// # Errors
/// The input or the output fails.
pub fn serve(input: impl Read, output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(output);
    output.send(format!("{NAME}, a perft counter\n"))?;
    let (tasks, queue) = mpsc::sync_channel(QUEUE_LENGTH);
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || work(queue, &output))?;
        let read = read_commands(input, tasks, &output);
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(read)
    })
}

fn read_commands(
    input: impl Read,
    tasks: SyncSender<Task>,
    output: &Output<impl Write>,
) -> io::Result<()> {
    let mut lines = Lines::new(Normalized::new(input));
    let mut progress = Progress::new();
    loop {
        let text = match lines.next_line()? {
            Some(Line::Text(bytes)) => String::from_utf8_lossy(bytes).into_owned(),
            Some(Line::TooLong) => {
                let _ = tasks.send(Task::TooLong);
                continue;
            }
            None => return Ok(()),
        };
        match text.split_whitespace().next() {
            Some("quit") => return Ok(()),
            Some("stop") => std::mem::take(&mut progress).cancel(),
            Some("isready") => {
                let claim = Arc::default();
                let (answered, answer) = mpsc::channel();
                // If the queue is full, a long count is running, so there is no turn to wait for.
                let _ = tasks.try_send(Task::Ready(Arc::clone(&claim), answered));
                let _ = answer.recv_timeout(READY_PATIENCE);
                answer_ready(output, &claim)?;
            }
            _ => {
                if tasks.send(Task::Command(text, progress.clone())).is_err() {
                    // The worker has failed, and has the error.
                    return Ok(());
                }
            }
        }
    }
}

fn work(queue: Receiver<Task>, output: &Output<impl Write>) -> io::Result<()> {
    let mut session = Session::new();
    queue.into_iter().try_for_each(|task| match task {
        Task::Command(text, progress) => output.send(session.answer(&text, &progress)),
        Task::Ready(claim, _answered) => answer_ready(output, &claim),
        Task::TooLong => output.send(format!("info string error: {TOO_LONG}\n")),
    })
}
