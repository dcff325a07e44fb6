//! A bar on the terminal, for a run that has taken a second.

use std::{
    fs,
    io::{self, IsTerminal},
    path::PathBuf,
};

use bitply_text::Input;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::{format::counted, progress::QUIET_START};

pub struct Bar {
    bar: ProgressBar,
    may_show: bool,
}

impl Bar {
    /// The bar stays away from a terminal on which the games are listed.
    pub fn new(files: &[PathBuf], lists_games: bool) -> Bar {
        let size =
            |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        let bytes: Option<u64> = files.iter().map(size).sum();
        let template = match bytes {
            Some(_) => "{wide_bar:.cyan} {percent}%, {msg}, about {eta} remaining",
            None => "{bytes} read, {msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar =
            ProgressBar::with_draw_target(bytes, ProgressDrawTarget::hidden()).with_style(style);
        Bar {
            bar,
            may_show: io::stderr().is_terminal() && !(lists_games && io::stdout().is_terminal()),
        }
    }

    /// The file, with its bytes counted as they are read.
    pub fn counting(&self, file: Input) -> Input {
        if self.may_show { Box::new(self.bar.wrap_read(file)) } else { file }
    }

    pub fn show(&self, games: u64) {
        if self.may_show && self.bar.elapsed() > QUIET_START {
            if self.bar.is_hidden() {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.set_message(counted(games, "game"));
        }
    }

    /// Takes the bar off the terminal while something else is written there.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
