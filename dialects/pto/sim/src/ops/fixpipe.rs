//! What happens to an accumulator on its way out.

use tilir_ir::decl::OperandKey;
use tilir_ir::interpret::{ElementType, Result};
use tilir_pto::ReluPreMode;

use crate::block::Block;
use crate::element::Element;
use crate::execution::Execution;
use crate::matrix::Matrix;
use crate::region::Region;
use crate::tile::Tile;
use crate::undefined::DEFINED;

/// The 64 bits that say how a sum is quantized.
#[derive(Clone, Copy)]
struct Quantizer(i64);

impl Quantizer {
    const SIGNED: i64 = 1 << 46;

    /// An `f32`, of whose fraction the device takes the first 10 bits.
    fn scale(self) -> f32 {
        f32::from_bits(self.0 as u32 & !0x1FFF)
    }

    /// What is added to a byte: the signed number in bits 37 to 45.
    fn offset(self) -> i64 {
        self.0 << 18 >> 55
    }

    fn apply(self, sum: f64, to: Element) -> f64 {
        let scaled = f64::from(sum as f32 * self.scale());
        match to.number {
            Some(ElementType::Signed(8) | ElementType::Unsigned(8)) => {
                let byte = scaled.round_ties_even().clamp(-256.0, 255.0) as i64 + self.offset();
                // The quantizer decides the range, whatever the type says.
                let bits = if self.0 & Self::SIGNED == 0 {
                    byte.clamp(0, 255)
                } else {
                    byte.clamp(-128, 127)
                };
                if to.number == Some(ElementType::Signed(8)) {
                    (bits as i8).into()
                } else {
                    (bits as u8).into()
                }
            }
            Some(ElementType::Signed(16) | ElementType::Unsigned(16)) => {
                (sum as i64 >> ((self.0 >> 32 & 0xF) + 1)) as f64
            }
            _ => scaled,
        }
    }
}

/// Where the quantizers come from.
#[derive(Clone, Copy)]
pub(crate) enum Scales {
    /// One for all columns.
    Same(i64),
    /// The same, with the sign of the elements that it makes.
    Factor(f32),
    /// A tile with one for each column.
    Columns(Tile),
}

pub(super) struct Fixpipe {
    pub scales: Option<Scales>,
    pub has_relu: bool,
}

impl Fixpipe {
    /// That of an op with these optional operands.
    pub fn of(
        x: &Execution<'_, '_>,
        [fp, scalar]: [OperandKey; 2],
        relu: ReluPreMode,
    ) -> Result<Self> {
        let scales = match (x.optional(fp), x.optional(scalar)) {
            (Some(fp), _) => Some(Scales::Columns(x.tile(fp)?)),
            (_, Some(scalar)) => Some(Scales::Same(x.int(scalar)?)),
            _ => None,
        };
        match relu {
            ReluPreMode::NoRelu | ReluPreMode::NormalRelu => {
                Ok(Self { scales, has_relu: relu != ReluPreMode::NoRelu })
            }
            other => Err(x.unsupported(format_args!("with {other}"))),
        }
    }

    /// Applies the activation and the scales to sums from the column `first` on, and rounds to the type `to`.
    pub fn convert(
        &self,
        x: &mut Execution<'_, '_>,
        block: Block,
        first: usize,
        to: Element,
    ) -> Result<Block> {
        if !self.has_relu && self.scales.is_none() && block.element == to {
            return Ok(block);
        }
        let (shape, floor) = (block.shape, if self.has_relu { 0.0 } else { f64::NEG_INFINITY });
        let sums = Matrix::of(x.op, block)?.map(|value| if value < floor { floor } else { value });
        let quantizers = match self.scales {
            None => return Ok(sums.encode(to.arithmetic(x.op)?)),
            Some(Scales::Same(bits)) => Matrix::filled(shape, bits, DEFINED),
            Some(Scales::Factor(scale)) => {
                let sign =
                    if to.number == Some(ElementType::Signed(8)) { Quantizer::SIGNED } else { 0 };
                Matrix::filled(shape, i64::from(scale.to_bits()) | sign, DEFINED)
            }
            Some(Scales::Columns(tile)) => {
                let word = ElementType::Signed(64);
                let all = Region::row(tile.buffer, tile.address, word.into(), 0);
                Matrix::decode(x.read(&all.window([0, first], [1, shape[1]]))?, word)
                    .repeated(shape)
            }
        };
        sums.zip(&quantizers, |sum, bits| Quantizer(bits).apply(sum, to)).saturated(x.op, to)
    }
}
