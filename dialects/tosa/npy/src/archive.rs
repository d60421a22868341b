//! NumPy's `.npz` files: zip archives of `.npy` files, stored or deflated.

use std::borrow::Cow;

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{
    CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive, ZipVerification, crc32,
};

/// The arrays of a file.
pub struct Archive<'a>(ZipSliceArchive<&'a [u8]>);

impl<'a> Archive<'a> {
    /// Whether a file starts as an archive does.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK")
    }

    /// Finds the table of contents of a whole file.
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        ZipArchive::from_slice(bytes).map(Self).map_err(|error| error.to_string())
    }

    fn members(&self) -> Result<Vec<(String, ZipFileHeaderRecord<'_>)>, String> {
        let mut members = Vec::new();
        for record in self.0.entries() {
            let record = record.map_err(|error| error.to_string())?;
            if let Some(name) = record.file_path().as_bytes().strip_suffix(b".npy") {
                members.push((String::from_utf8_lossy(name).into_owned(), record));
            }
        }
        Ok(members)
    }

    /// The names of the arrays.
    pub fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.members()?.into_iter().map(|(name, _)| name).collect())
    }

    /// The `.npy` file of an array.
    pub fn array(&self, name: &str) -> Result<Cow<'_, [u8]>, String> {
        let member = self.members()?.into_iter().rfind(|(own, _)| own == name);
        let (_, record) = member.ok_or("it has no such array")?;
        let entry = self.0.get_entry(record.wayfinder()).map_err(|error| error.to_string())?;
        let expected = entry.claim_verifier();
        let bytes: Cow<'_, [u8]> = match record.compression_method() {
            CompressionMethod::STORE => entry.data().into(),
            CompressionMethod::DEFLATE => {
                let limit = usize::try_from(expected.uncompressed_size).unwrap_or(usize::MAX);
                let inflated = decompress_to_vec_with_limit(entry.data(), limit);
                inflated.map_err(|_| "its compressed data is damaged")?.into()
            }
            _ => return Err("it is compressed in a way that NumPy does not write".into()),
        };
        let found = ZipVerification { crc: crc32(&bytes), uncompressed_size: bytes.len() as u64 };
        expected.valid(found).map(|()| bytes).map_err(|error| error.to_string())
    }
}
