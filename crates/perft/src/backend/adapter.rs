use std::fmt;

/// A graphics card, or software that stands in for one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    pub(crate) name: String,
    pub(crate) driver: String,
    pub(crate) is_software: bool,
    pub(crate) is_discrete: bool,
}

impl Adapter {
    /// This machine's adapters, the preferred ones first: cards of their own, integrated ones, and
    /// last software. [`Options::adapter`](crate::Options::adapter) numbers them so, from 0.
    /// A card that has several drivers is listed once.
    /// Without the `gpu` feature there are none.
    pub fn all() -> Vec<Adapter> {
        crate::gpu::adapters()
    }

    /// How many adapters, from the first, should each get a worker of a cluster. Beside a discrete
    /// card, an integrated one would only hold up the end of the count.
    #[doc(hidden)]
    pub fn cards_for_workers(adapters: &[Adapter]) -> usize {
        match adapters.iter().filter(|adapter| adapter.is_discrete).count() {
            0 => adapters.iter().filter(|adapter| !adapter.is_software).count(),
            discrete => discrete,
        }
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

#[test]
fn an_integrated_gpu_gets_a_worker_only_if_there_is_no_discrete_one() {
    let [discrete, integrated, software] = [(true, false), (false, false), (false, true)];
    let workers = |kinds: &[(bool, bool)]| {
        let adapter = |&(is_discrete, is_software)| Adapter {
            name: String::new(),
            driver: String::new(),
            is_software,
            is_discrete,
        };
        Adapter::cards_for_workers(&kinds.iter().map(adapter).collect::<Vec<_>>())
    };
    assert_eq!(workers(&[discrete, discrete, integrated, software]), 2);
    assert_eq!(workers(&[integrated, software]), 1);
    assert_eq!(workers(&[software]), 0);
}
