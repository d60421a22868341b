//! The pointers that C passes. Only C makes values of these types, and it promises that each is
//! null or valid for the call, as `mlir-c` requires. All unsafe code of the library is here.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use tilir_bindings::{CallError, Result};

/// `const T *`: the first of some items.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T> In<T> {
    /// A pointer that stays valid for as long as the context that holds `items`.
    pub fn to(items: &[T]) -> Self {
        Self(items.as_ptr())
    }

    /// The items, of which the caller has said that there are `count`.
    pub fn take(&self, count: impl TryInto<usize>) -> Result<&[T]> {
        let fits = |count: &usize| {
            count.checked_mul(size_of::<T>()).is_some_and(|size| size <= isize::MAX as usize)
        };
        match count.try_into().ok().filter(fits) {
            Some(0) => Ok(&[]),
            // SAFETY: the caller promises `count` items at a pointer that is not null.
            Some(count) if !self.0.is_null() => Ok(unsafe { slice::from_raw_parts(self.0, count) }),
            _ => Err(CallError::misuse("an array is null, or its length is negative")),
        }
    }
}

impl<T> Default for In<T> {
    fn default() -> Self {
        Self(ptr::null())
    }
}

/// `T *` that is only read, as `mlir-c` declares a few arrays.
pub type InMut<T> = In<T>;
/// `const void *`
pub type Bytes = In<u8>;
/// `void *`
pub type BytesMut = In<u8>;
/// `const char *` with a length of its own.
pub type Chars = In<u8>;

/// `T *`: room for results.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    /// Writes as many items as the function is documented to write.
    pub fn fill(&self, items: &[T]) -> Result {
        if self.0.is_null() && !items.is_empty() {
            return Err(CallError::misuse("the pointer for the results is null"));
        }
        // SAFETY: the caller promises room for them, which cannot overlap our own memory.
        unsafe { ptr::copy_nonoverlapping(items.as_ptr(), self.0, items.len()) };
        Ok(())
    }
}

/// `const char *` that ends with a zero.
#[repr(transparent)]
pub struct CText(*const c_char);

impl CText {
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the caller promises the zero at the end of a string that is not null.
        if self.0.is_null() { &[] } else { unsafe { CStr::from_ptr(self.0) }.to_bytes() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirStringRef {
    data: In<u8>,
    length: usize,
}

impl MlirStringRef {
    /// A reference to bytes that a context holds, or that outlive the callback which gets it.
    pub fn to(bytes: &[u8]) -> Self {
        Self { data: In::to(bytes), length: bytes.len() }
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        self.data.take(self.length)
    }

    pub fn text(&self) -> Result<&str> {
        str::from_utf8(self.bytes()?)
            .map_err(|_| CallError::misuse("a name or a text is not UTF-8"))
    }
}

unsafe extern "C" {
    fn realloc(memory: *mut c_void, size: usize) -> *mut c_void;
    fn free(memory: *mut c_void);
}

/// A count and an array of `MlirOperationState`, which C's allocator holds as in `mlir-c`.
#[repr(C)]
#[derive(Default)]
pub struct Growing<T> {
    count: isize,
    items: In<T>,
}

impl<T: Copy> Growing<T> {
    pub fn append(&mut self, more: &[T]) -> Result {
        let old = self.items.take(self.count)?.len();
        if more.is_empty() {
            return Ok(());
        }
        // SAFETY: the array is null or comes from `realloc`; both parts are at most `isize::MAX` bytes.
        let grown =
            unsafe { realloc(self.items.0.cast_mut().cast(), (old + more.len()) * size_of::<T>()) };
        if grown.is_null() {
            return Err(CallError::misuse("out of memory"));
        }
        (self.items, self.count) = (In(grown.cast()), (old + more.len()) as isize);
        Out(grown.cast::<T>().wrapping_add(old)).fill(more)
    }

    /// Takes the items and frees the array.
    pub fn drain(&mut self) -> Vec<T> {
        let items = self.items.take(self.count).unwrap_or_default().to_vec();
        // SAFETY: the array is null or comes from `realloc`, and is forgotten here.
        unsafe { free(std::mem::take(&mut self.items).0.cast_mut().cast()) };
        self.count = 0;
        items
    }
}

/// `void *` that is only handed back.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct UserData(*mut c_void);

// SAFETY: nothing here reads through it; what a callback does with it is the caller's affair.
unsafe impl Send for UserData {}

pub type MlirStringCallback = Option<extern "C" fn(MlirStringRef, UserData)>;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct MlirLogicalResult {
    pub value: i8,
}
