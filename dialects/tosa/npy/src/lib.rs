//! NumPy's `.npy` and `.npz` files as [tensors](tilir_tosa_eval::Tensor). It takes bytes, and does no file I/O.
//!
//! [`Quantization`] converts float arrays for a model whose ends are integers.
//!
//! A file's error is a clause that follows "cannot read 'x.npy' as a .npy file: ".
//!
//! ```
//! use tilir_npy::Array;
//! use tilir_tosa_eval::{Element, Tensor};
//!
//! let tensor = Tensor::from_values(Element::F32, &[2], &[0.5, 4.0]).unwrap();
//! let mut file = Vec::new();
//! tilir_npy::write(&tensor, &mut file).unwrap();
//!
//! let array = Array::read(&file).unwrap();
//! assert!(array.holds(Element::F32));
//! assert_eq!(array.tensor, tensor);
//! ```

mod archive;
mod array;
mod quantization;

pub use archive::Archive;
pub use array::{Array, type_string, write};
pub use quantization::Quantization;
