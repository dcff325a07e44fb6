use crate::Adapter;

/// Why the GPU back end refused a count, or did not finish it.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct GpuError(Box<Fault>);

#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "gpu"), allow(dead_code))]
pub(crate) enum Fault {
    #[cfg(not(feature = "gpu"))]
    #[error("this build has no gpu back end; it needs the Cargo feature gpu")]
    NotBuilt,
    #[error(
        "the gpu back end found no adapter; it needs a Vulkan, Metal or DirectX 12 driver. On \
         Linux it also needs the Vulkan loader (libvulkan1), and for DirectX 12 dxcompiler.dll"
    )]
    NoAdapter,
    #[error("no adapter is numbered or named {0:?}; there are: {all}", all = listed(.1))]
    UnknownAdapter(String, Vec<Adapter>),
    #[error("an adapter was chosen, but only the gpu back end uses one")]
    NeedlessAdapter,
    #[error("the gpu back end cannot {0}; choose a CPU back end for that")]
    Unsupported(&'static str),
    #[error("{0} with the driver {driver} cannot run the gpu back end: {1}", driver = .0.driver())]
    Unusable(Adapter, String),
    #[error(
        "{0} with the driver {driver} is refused, as it computes wrongly: {1}; update the driver, \
         or choose another adapter or back end",
        driver = .0.driver()
    )]
    Miscounts(Adapter, String),
    #[error("{0} was lost during the count: {1}; a journal keeps the units that had finished")]
    Lost(Adapter, String),
    #[error(
        "{0} did not finish all the work that it was given, so there is no count; the system may \
         have aborted that work, or run short of memory for the hash; a journal keeps the units \
         that had finished"
    )]
    Unfinished(Adapter),
    #[error("{0} ran out of memory; ask for a smaller hash, or close what else is using it")]
    OutOfMemory(Adapter),
}

impl GpuError {
    pub(crate) fn code(&self) -> &'static str {
        match *self.0 {
            #[cfg(not(feature = "gpu"))]
            Fault::NotBuilt => "backend_unavailable",
            Fault::NoAdapter | Fault::Unusable(..) => "backend_unavailable",
            Fault::UnknownAdapter(..) | Fault::NeedlessAdapter => "bad_adapter",
            Fault::Unsupported(_) => "unsupported_on_gpu",
            Fault::Miscounts(..) => "gpu_miscounts",
            Fault::Lost(..) | Fault::Unfinished(_) => "gpu_lost",
            Fault::OutOfMemory(_) => "gpu_out_of_memory",
        }
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(*self.0, Fault::OutOfMemory(_))
    }
}

impl From<Fault> for crate::PerftError {
    fn from(fault: Fault) -> crate::PerftError {
        GpuError(Box::new(fault)).into()
    }
}

fn listed(adapters: &[Adapter]) -> String {
    let numbered = adapters.iter().enumerate().map(|(number, one)| format!("{number} {one}"));
    numbered.collect::<Vec<_>>().join(", ")
}
