use std::{
    ffi::{CStr, c_char},
    marker::PhantomData,
    ptr,
};

use super::{
    boundary::Checked, geolect_error, geolect_status::GEOLECT_ERROR_INVALID_UTF8, memory::array,
};

/// UTF-8 text. Text that you pass in needs no NUL, and is not used after the call. `{NULL, 0}` is
/// the empty text. Text that you get back has a NUL after its `len` bytes, and belongs to the
/// record that it is in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_text<'a> {
    /// The first byte.
    data: *const c_char,
    /// The number of bytes.
    len: usize,
    borrowed: PhantomData<&'a [u8]>,
}

// SAFETY: it is a shared slice of bytes.
unsafe impl Sync for geolect_text<'_> {}

impl<'a> From<&'a str> for geolect_text<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::new(text.as_ptr().cast(), text.len())
    }
}

impl<'a> geolect_text<'a> {
    fn new(data: *const c_char, len: usize) -> Self {
        Self { data, len, borrowed: PhantomData }
    }

    /// A text without its final NUL. The result must not outlive `text`, though its type lets it.
    pub(super) fn stored(text: &str) -> Self {
        Self::new(text.as_ptr().cast(), text.len() - 1)
    }

    /// Checks the argument or field `name`.
    #[inline(always)]
    pub(super) fn get(self, name: &str) -> Checked<&'a str> {
        // SAFETY: Rust makes a text only from a slice, and C callers promise the same.
        let bytes = unsafe { array(self.data.cast::<u8>(), self.len, name) }?;
        if !is_utf8(bytes) {
            return Err(not_utf8(name, bytes));
        }
        // SAFETY: just checked.
        Ok(unsafe { str::from_utf8_unchecked(bytes) })
    }

    /// As [`Self::get`], where the empty text stands for none.
    pub(super) fn optional(self, name: &str) -> Checked<Option<&'a str>> {
        Ok(Some(self.get(name)?).filter(|text| !text.is_empty()))
    }
}

/// The standard library's check would add a twentieth to the time of a query in Chinese.
#[inline]
fn is_utf8(bytes: &[u8]) -> bool {
    /// `simdutf8` leaves anything shorter to the standard library.
    const BLOCK: usize = 64;
    if bytes.len() >= BLOCK {
        return simdutf8::basic::from_utf8(bytes).is_ok();
    }
    let mut padded = [0; BLOCK];
    padded[..bytes.len()].copy_from_slice(bytes);
    simdutf8::basic::from_utf8(&padded).is_ok()
}

#[cold]
pub(super) fn not_utf8(name: &str, bytes: &[u8]) -> Box<geolect_error> {
    let offset = bytes.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
    let message = format_args!("`{name}` is not UTF-8 at byte {offset}");
    geolect_error::new(GEOLECT_ERROR_INVALID_UTF8, message)
}

/// A NUL-terminated string as a text, without copying it. NULL gives the empty text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_text_of<'a>(string: *const c_char) -> geolect_text<'a> {
    if string.is_null() {
        return geolect_text::new(ptr::null(), 0);
    }
    // SAFETY: the caller passes a NUL-terminated string.
    geolect_text::new(string, unsafe { CStr::from_ptr(string) }.count_bytes())
}
