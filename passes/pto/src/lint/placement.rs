//! Memory that does not fit its on-chip buffer.

use tilir_ir::{Diagnostic, Op};
use tilir_pto::Arch;

use crate::memory::Claim;

pub(super) fn past_the_buffer(op: Op<'_>) -> Option<Diagnostic> {
    let Claim { space, start, bytes } = Claim::of(op)?;
    let arch = Arch::of(op);
    let capacity = arch.capacity(space)?;
    let end = start.unwrap_or(0).saturating_add(bytes);
    (end > capacity).then(|| {
        let claimed = match start {
            Some(start) => format!("bytes {start} to {end}"),
            None => format!("{bytes} bytes"),
        };
        super::warning(
            op,
            format_args!("takes {claimed} of {space}, which has {capacity} on {arch}"),
        )
    })
}
