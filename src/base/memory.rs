//! The memory budget.

use std::fmt;
use std::sync::LazyLock;

use crate::base::error::{Error, Result, Setting};

/// An amount of memory. It is a float because estimates for hopeless sizes pass every integer type.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Bytes(pub f64);

/// Assumed where the machine does not say what it has.
const FALLBACK_MEMORY: u64 = 8 << 30;

impl Bytes {
    /// Half of what the machine, or the container, has.
    pub fn default_budget() -> Bytes {
        static BUDGET: LazyLock<Bytes> = LazyLock::new(|| {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            let limits = [Some(system.total_memory()), system.cgroup_limits().map(|limits| limits.total_memory)];
            Bytes(limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(FALLBACK_MEMORY) as f64 / 2.0)
        });
        *BUDGET
    }

    /// Refuses `what` if it needs more than this budget.
    pub fn admit(self, what: &str, needed: Bytes) -> Result<()> {
        if needed <= self {
            return Ok(());
        }
        Err(Error::limit(format!("{what} would need about {needed}, past the memory limit of {self}"))
            .help("use a smaller board, or raise the limit")
            .mended_by(Setting::MaxMemory))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
        let power = ((self.0.max(1.0).log2() / 10.0) as usize).min(units.len() - 1);
        write!(f, "{:.*} {}", power.min(1), self.0 / 1024f64.powi(power as i32), units[power])
    }
}
