//! What stands in for the GPU back end in a build without it.

use crate::{
    Adapter, Options, PerftError,
    backend::gpu_error::Fault,
    tree::{Sink, Work},
};

pub(crate) fn adapters() -> Vec<Adapter> {
    Vec::new()
}

pub(crate) enum Gpu {}

impl Gpu {
    pub(crate) fn new(_: &Options) -> Result<Gpu, PerftError> {
        Err(Fault::NotBuilt.into())
    }

    pub(crate) fn adapter(&self) -> &Adapter {
        match *self {}
    }

    pub(crate) fn hash_mib(&self) -> u64 {
        match *self {}
    }

    pub(crate) fn count_all(&self, _: &Work, _: Sink) -> Result<(), PerftError> {
        match *self {}
    }
}
