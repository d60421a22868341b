//! NumPy's `.npy` files.
//!
//! A type that NumPy lacks is held as its bits, one element to a byte or two, as `ml_dtypes` saves it.

use std::io::{self, Write};
use std::ops::Range;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use tilir_ir::num::FloatFormat;
use tilir_tosa_eval::{Element, Tensor};

/// How a file of version 1.0 starts.
const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";

/// The most opening brackets in a header. A plain array has two, and `npyz` takes twice as long for each nested one.
const MOST_BRACKETS: usize = 8;

/// What `ml_dtypes` saves `float8_e5m2` as. NumPy itself has no such type, and `npyz` refuses it.
const E5M2: &[u8] = b"f1'";

/// Where the Python text that describes the array is. Its length has two bytes in version 1, and four later.
fn header_text(file: &[u8]) -> Range<usize> {
    let (start, len) = match *file.get(6..).unwrap_or_default() {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => (file.len(), 0),
    };
    start..file.len().min(start.saturating_add(len as usize))
}

/// NumPy's letter for the elements. Raw bits are `V`, as with `ml_dtypes`, or `u` where Arm's tools need that.
fn letter(element: Element) -> char {
    match element {
        Element::Bool => 'b',
        Element::Signed(_) => 'i',
        Element::Unsigned(_) => 'u',
        Element::Float(FloatFormat::F16 | FloatFormat::F32 | FloatFormat::F64) => 'f',
        Element::Float(FloatFormat::BF16 | FloatFormat::F8E4M3FN | FloatFormat::F8E8M0FNU) => 'V',
        _ => 'u',
    }
}

/// NumPy's spelling of how the elements are stored, such as `<f4`.
pub fn type_string(element: Element) -> String {
    let (letter, width) = (letter(element), element.width());
    format!("{}{letter}{width}", if width == 1 && letter != 'V' { '|' } else { '<' })
}

/// The elements that NumPy's kind of this many bytes is read as.
fn stored_element(kind: TypeChar, width: u64) -> Option<Element> {
    Some(match (kind, width) {
        (TypeChar::Float, 1) => Element::Float(FloatFormat::F8E5M2),
        (TypeChar::Float, 2) => Element::Float(FloatFormat::F16),
        (TypeChar::Float, 4) => Element::F32,
        (TypeChar::Float, 8) => Element::F64,
        (TypeChar::Int, 1 | 2 | 4 | 8) => Element::Signed(8 * width as u32),
        (TypeChar::Uint | TypeChar::Bool | TypeChar::RawData, 1 | 2 | 4 | 8) => {
            Element::Unsigned(8 * width as u32)
        }
        _ => return None,
    })
}

/// The array in a file. Booleans and raw bits are read as unsigned integers; [`Array::holds`] tells them apart.
pub struct Array {
    /// The elements as the file stores them.
    pub tensor: Tensor,
    kind: TypeChar,
}

impl Array {
    /// Reads a whole file, in either byte order, and in C's or Fortran's order of elements.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let text = header_text(file);
        let (mut head, bytes) = (file[..text.end].to_vec(), &file[text.end..]);
        if file[text].iter().filter(|byte| b"([{".contains(byte)).count() > MOST_BRACKETS {
            return Err("its header does not describe a plain array of numbers".into());
        }
        let e5m2 = memchr::memmem::find(&head, E5M2).inspect(|&letter| head[letter] = b'V');
        let header = NpyHeader::from_reader(&head[..]).map_err(|error| {
            // The later lines of a syntax error only quote the header.
            tilir_ir::clip(error.to_string().split(":  -->").next().unwrap_or_default(), 100)
        })?;
        let unsupported = || {
            format!(
                "its elements, {}, are not numbers of 1 to 8 bytes",
                tilir_ir::clip(header.dtype().descr(), 60)
            )
        };
        let DType::Plain(ty) = header.dtype() else { return Err(unsupported()) };
        let (kind, width) =
            (if e5m2.is_some() { TypeChar::Float } else { ty.type_char() }, ty.size_field());
        let element = stored_element(kind, width).ok_or_else(unsupported)?;
        let size = header.shape().iter().try_fold(width, |size, &extent| size.checked_mul(extent));
        if size != Some(bytes.len() as u64) {
            return Err(format!(
                "it has {} bytes of data for the shape {:?} of {element}",
                bytes.len(),
                header.shape()
            ));
        }
        let mut data = bytes.to_vec();
        if ty.endianness() == Endianness::Big {
            data.chunks_mut(element.width()).for_each(<[u8]>::reverse);
        }
        let mut shape: Vec<usize> = header.shape().iter().map(|&extent| extent as usize).collect();
        let tensor = match header.order() {
            Order::C => Tensor::from_bytes(element, &shape, data),
            Order::Fortran => {
                shape.reverse();
                Tensor::from_bytes(element, &shape, data)
                    .and_then(|tensor| tensor.with_axes_reversed())
            }
        };
        Ok(Self { tensor: tensor.map_err(|error| format!("it {error}"))?, kind })
    }

    /// An array in memory, whose little-endian, row-major elements are not copied. `kind` and `width` are those of
    /// its NumPy type.
    pub fn from_memory(
        (kind, width): (char, u64),
        shape: &[usize],
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<Self, String> {
        let stored =
            TypeChar::from_char(kind).and_then(|it| Some((it, stored_element(it, width)?)));
        let (kind, element) = stored.ok_or("its elements are not numbers of 1 to 8 bytes")?;
        let tensor = Tensor::from_shared_bytes(element, shape, bytes);
        Ok(Self { tensor: tensor.map_err(|error| format!("it {error}"))?, kind })
    }

    /// Whether files of this kind are how `element` is saved.
    pub fn holds(&self, element: Element) -> bool {
        let is_bits = !element.is_integer() && letter(element) != 'f';
        self.tensor.element().width() == element.width()
            && match self.kind {
                TypeChar::Float => self.tensor.element() == element,
                TypeChar::RawData => is_bits || element.bits() < 8,
                TypeChar::Uint if is_bits => true,
                kind => kind.to_str().starts_with(letter(element)),
            }
    }

    /// The array as elements that it [holds](Self::holds), unless a value has more bits than they do.
    pub fn to_tensor(&self, element: Element) -> Option<Tensor> {
        if self.tensor.element() == element {
            return Some(self.tensor.clone());
        }
        let stored = self.tensor.bytes();
        let tensor = Tensor::from_bytes(element, self.tensor.shape(), stored.to_vec()).ok()?;
        // `ml_dtypes` does not extend the sign of an integer narrower than a byte.
        let is_narrow = self.kind == TypeChar::RawData && element.bits() < 8;
        let fits = |(&stored, &read): (&u8, &u8)| stored == read || stored >> element.bits() == 0;
        (stored == tensor.bytes() || is_narrow && stored.iter().zip(tensor.bytes()).all(fits))
            .then_some(tensor)
    }

    /// The array as the memory behind a pointer to `element`. Integers may have either sign, and keep it.
    pub fn into_memory(self, element: Element) -> Option<Tensor> {
        let is_integer = matches!(self.kind, TypeChar::Int | TypeChar::Uint | TypeChar::Bool);
        if is_integer && element.is_integer() && self.tensor.element().width() == element.width() {
            return Some(self.tensor);
        }
        let shape = self.holds(element).then(|| self.tensor.shape().to_vec())?;
        Tensor::from_bytes(element, &shape, self.tensor.into_bytes()).ok()
    }

    /// The array's type in MLIR's words.
    pub fn describe(&self) -> String {
        let extents: String =
            self.tensor.shape().iter().map(|extent| format!("{extent}x")).collect();
        match self.kind {
            TypeChar::Bool => format!("tensor<{extents}i1>"),
            TypeChar::RawData => format!("{} as raw bits", self.tensor),
            _ => self.tensor.to_string(),
        }
    }
}

/// Writes a tensor that stores all its elements.
///
/// The header is spelled as NumPy spells it, since Arm's tools misread the trailing comma in `npyz`'s shapes.
pub fn write(tensor: &Tensor, out: &mut dyn Write) -> io::Result<()> {
    let stored = type_string(tensor.element());
    let extents: Vec<String> = tensor.shape().iter().map(usize::to_string).collect();
    let shape = extents.join(", ") + if extents.len() == 1 { "," } else { "" };
    let header = format!("{{'descr': '{stored}', 'fortran_order': False, 'shape': ({shape}), }}");
    // The data starts at a multiple of 64, after the magic, the length and a newline.
    let padded = (MAGIC.len() + 2 + header.len() + 1).next_multiple_of(64) - MAGIC.len() - 2 - 1;
    let length = u16::try_from(padded + 1).map_err(io::Error::other)?;
    out.write_all(
        &[MAGIC, &length.to_le_bytes(), format!("{header:padded$}\n").as_bytes()].concat(),
    )?;
    out.write_all(tensor.bytes())
}
