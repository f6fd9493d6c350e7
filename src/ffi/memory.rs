//! Arrays that callers pass in, and the memory behind the records that they get back.

use std::{any::Any, mem::MaybeUninit, ptr, slice};

use smallvec::SmallVec;

use super::{
    boundary::{Checked, null},
    geolect_error,
    geolect_status::GEOLECT_ERROR_BUFFER_TOO_SMALL,
    geolect_text,
};
use crate::Error;

/// The caller's array `name`, as a slice.
///
/// # Safety
/// Unless `items` is null, it points to `count` items that stay unchanged for `'a`.
#[inline(always)]
pub(super) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    Ok(match has_items(items, count, name)? {
        // SAFETY: the caller's promise, for a pointer that is not null and a size that can exist.
        true => unsafe { slice::from_raw_parts(items, count) },
        false => &[],
    })
}

/// The caller's output array `name`, as a slice.
///
/// # Safety
/// Unless `items` is null, it points to room for `count` items that nothing else uses for `'a`.
pub(super) unsafe fn room<'a, T>(
    items: *mut T,
    count: usize,
    name: &str,
) -> Checked<&'a mut [MaybeUninit<T>]> {
    Ok(match has_items(items, count, name)? {
        // SAFETY: the caller's promise, for a pointer that is not null and a size that can exist.
        true => unsafe { slice::from_raw_parts_mut(items.cast(), count) },
        false => &mut [],
    })
}

#[inline(always)]
fn has_items<T>(items: *const T, count: usize, name: &str) -> Checked<bool> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(too_long(name, count));
    }
    if count > 0 && items.is_null() { Err(null(name)) } else { Ok(count > 0) }
}

#[cold]
fn too_long(name: &str, count: usize) -> Box<geolect_error> {
    Error::invalid("length", format!("`{name}` cannot have {count}; was it negative?")).into()
}

/// Copies all of `items` to the start of `room`, or nothing if they do not fit.
pub(super) fn copy_into<T>(
    room: &mut [MaybeUninit<T>],
    items: impl ExactSizeIterator<Item = T>,
) -> Checked<()> {
    let (capacity, needed) = (room.len(), items.len());
    if capacity < needed {
        let message = format_args!("the buffer holds {capacity} items, and {needed} are needed");
        return Err(geolect_error::new(GEOLECT_ERROR_BUFFER_TOO_SMALL, message));
    }
    for (slot, item) in room.iter_mut().zip(items) {
        slot.write(item);
    }
    Ok(())
}

/// Converts each item of the argument `name`. A failure says which item it was.
pub(super) fn each<'a, T, U>(
    items: &'a [T],
    name: &str,
    mut convert: impl FnMut(&'a T) -> Checked<U>,
) -> Checked<Vec<U>> {
    let converted = items.iter().enumerate().map(|(index, item)| {
        convert(item).map_err(|failure| failure.at(format_args!("{name}[{index}]")))
    });
    converted.collect()
}

/// The address of a handle's array, or null for a null handle. `count` gets its length.
pub(super) fn lend<T>(items: Option<&[T]>, count: Option<&mut usize>) -> *const T {
    if let Some(count) = count {
        *count = items.map_or(0, <[T]>::len);
    }
    items.map_or(ptr::null(), <[T]>::as_ptr)
}

/// The memory that a record's pointers lead to. It is freed with the record.
#[derive(Default)]
pub struct geolect_storage {
    /// Blocks of texts. None grows beyond its capacity, so no text moves.
    texts: SmallVec<[String; 2]>,
    lists: SmallVec<[Box<dyn Any>; 2]>,
}

impl geolect_storage {
    /// Keeps a copy of `text`. The result is valid only as long as this storage is.
    pub(super) fn text(&mut self, text: impl AsRef<str>) -> geolect_text<'static> {
        /// Enough for the texts of most records.
        const FIRST_BLOCK: usize = 128;
        let text = text.as_ref();
        let (len, capacity) = self.texts.last().map_or((0, 0), |it| (it.len(), it.capacity()));
        if capacity - len <= text.len() {
            let size = FIRST_BLOCK.max(2 * capacity).max(text.len() + 1);
            self.texts.push(String::with_capacity(size));
        }
        let last = self.texts.len() - 1;
        let block = &mut self.texts[last];
        let start = block.len();
        block.extend([text, "\0"]);
        geolect_text::stored(&block[start..])
    }

    /// Keeps what `convert` makes of each item, and returns its address and length.
    pub(super) fn list<T, U: 'static>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut convert: impl FnMut(&mut Self, T) -> U,
    ) -> (*const U, usize) {
        let list: Vec<U> = items.into_iter().map(|item| convert(self, item)).collect();
        if list.is_empty() {
            return (ptr::null(), 0);
        }
        let kept = (list.as_ptr(), list.len());
        self.lists.push(Box::new(list));
        kept
    }

    /// Keeps one item, or returns null for none.
    pub(super) fn one<T: 'static>(&mut self, item: Option<T>) -> *const T {
        self.list(item, |_, item| item).0
    }
}
