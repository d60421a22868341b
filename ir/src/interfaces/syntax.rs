//! What an op's custom form does not keep.

use crate::{Ir, OpId};

/// The interface of a dialect whose custom forms print some equivalent ops alike.
///
/// The function gets each op of the dialect, and makes it what its custom form reads back as.
/// `--verify-roundtrip` applies it before it compares.
#[derive(Clone, Copy, Debug)]
pub struct NormalizeSyntax(pub fn(&mut Ir, OpId));
