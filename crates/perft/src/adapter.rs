use std::fmt;

/// A graphics card, or software that stands in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    pub(crate) name: String,
    pub(crate) driver: String,
    pub(crate) is_software: bool,
}

impl Adapter {
    /// This machine's adapters, the preferred ones first: cards of their own, integrated ones, and
    /// last software. [`Options::adapter`](crate::Options::adapter) numbers them so, from 0.
    /// A card that has several drivers is listed once.
    /// Without the `gpu` feature there are none.
    pub fn all() -> Vec<Adapter> {
        crate::gpu::adapters()
    }

    /// The name that its driver gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The driver, with its version and graphics API.
    pub fn driver(&self) -> &str {
        &self.driver
    }

    /// Whether it runs on the CPU. Its counts are right, but come later than a CPU back end's.
    pub fn is_software(&self) -> bool {
        self.is_software
    }
}

/// The name, and whether it is software.
impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.is_software { " (software adapter)" } else { "" })
    }
}
