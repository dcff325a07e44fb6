//! A stand-in for a driver that loses work and reports it as finished.

use std::collections::HashMap;

use crate::gpu::shaders::Shader;

/// A clear is a dispatch of [`Shader::Clear`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Dispatch(Shader),
    JobUpload,
    Upload,
    ReadBack,
}

impl Command {
    pub(crate) fn upload_to(buffer: &wgpu::Buffer) -> Command {
        let is_job = buffer.usage().contains(wgpu::BufferUsages::UNIFORM);
        if is_job { Command::JobUpload } else { Command::Upload }
    }
}

/// Commands and submissions are each numbered from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    Whole(usize),
    /// The last workgroup of a dispatch, or the last word of a copy.
    End(usize),
    Submission(usize),
    /// This submission and all later ones.
    Onwards(usize),
}

#[derive(Default)]
pub(crate) struct LossyDriver {
    loss: Option<Loss>,
    /// Each command that was given, with its workgroups or words.
    pub(super) commands: Vec<(Command, usize)>,
    pub(super) submissions: usize,
    /// The commands that were not carried out in full.
    pub(super) lost: Vec<Command>,
    /// The last read-back of each length. It is what a reused staging buffer would still hold.
    pub(crate) read_backs: HashMap<usize, Vec<u32>>,
}

impl LossyDriver {
    /// Numbers the commands from 0 again.
    pub(super) fn plan(&mut self, loss: Option<Loss>) {
        let read_backs = std::mem::take(&mut self.read_backs);
        *self = LossyDriver { loss, read_backs, ..Default::default() };
    }

    /// How many of a command's workgroups or words are carried out.
    pub(crate) fn carries_out(&mut self, command: Command, size: usize) -> usize {
        let carried_out = match self.loss {
            Some(Loss::Whole(number)) if number == self.commands.len() => 0,
            Some(Loss::End(number)) if number == self.commands.len() => size - 1,
            Some(Loss::Submission(number)) if number == self.submissions => 0,
            Some(Loss::Onwards(number)) if number <= self.submissions => 0,
            _ => size,
        };
        self.commands.push((command, size));
        self.lost.extend((carried_out < size).then_some(command));
        carried_out
    }

    pub(crate) fn end_submission(&mut self) {
        self.submissions += 1;
    }
}
