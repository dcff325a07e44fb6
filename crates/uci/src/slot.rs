//! A running child, where another thread can kill it.

use std::{
    io,
    process::{self, ExitStatus},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

type Child = Option<Box<dyn ChildWrapper>>;

/// It holds one child at a time. The child is in a group of its own, so it does not get the
/// terminal's Ctrl-C: the program that keeps a clone of the slot must kill it.
#[derive(Clone)]
pub struct Slot {
    child: Arc<Mutex<Child>>,
    /// The id of our process. A fork leaves its parent's child alone.
    owner: u32,
}

impl Default for Slot {
    fn default() -> Slot {
        Slot { child: Arc::default(), owner: process::id() }
    }
}

impl Slot {
    pub fn is_ours(&self) -> bool {
        self.owner == process::id()
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn spawn(&self, mut command: CommandWrap) -> io::Result<()> {
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = self.child();
        *child = Some(command.spawn()?);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.child().is_none()
    }

    /// How the child has exited, if it has.
    pub(crate) fn status(&self) -> Option<ExitStatus> {
        self.child().as_mut()?.try_wait().ok()?
    }

    /// Kills the child, and every process that the child started.
    pub fn kill(&self) {
        self.kill_then(|| ());
    }

    /// No other child can start until `last` returns.
    pub fn kill_then(&self, last: impl FnOnce()) {
        if self.is_ours() {
            let mut slot = self.child();
            if let Some(mut child) = slot.take() {
                let _ = child.start_kill();
                let _ = child.wait();
            }
            last();
        }
    }
}
