//! Which lanes the processor has.

use super::kernel::{Portable, Rows, count};
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512};
use crate::base::halt::Stoppable;

#[derive(Clone, Copy, Debug)]
pub(super) enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Width {
    /// Those that this processor has, the widest last.
    pub fn available() -> impl Iterator<Item = Width> {
        let widths = [Some(Width::Portable)].into_iter();
        #[cfg(target_arch = "x86_64")]
        let widths = widths.chain([Avx2::detect().map(Width::Avx2), Avx512::detect().map(Width::Avx512)]);
        widths.flatten()
    }

    pub fn widest() -> Width {
        Self::available().last().unwrap_or(Width::Portable)
    }

    pub fn count(self, rows: Rows) -> Stoppable<()> {
        match self {
            Width::Portable => count(Portable, rows),
            #[cfg(target_arch = "x86_64")]
            Width::Avx2(lanes) => lanes.count(rows),
            #[cfg(target_arch = "x86_64")]
            Width::Avx512(lanes) => lanes.count(rows),
        }
    }
}
