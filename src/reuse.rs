//! Buffers that a thread keeps from one query to the next, so that a query allocates nothing.

use std::{
    cell::RefCell,
    ops::{Deref, DerefMut},
    thread::LocalKey,
};

/// Buffers that have grown past this many items are freed, so one huge text holds no memory.
const MAX_KEPT_ITEMS: usize = 1 << 16;

pub(crate) type Spare<T> = RefCell<Vec<Box<T>>>;

/// A set of buffers. Its user clears each one before filling it.
pub(crate) trait Buffers: Default + 'static {
    /// The thread's sets that are not in use.
    fn spare() -> &'static LocalKey<Spare<Self>>;

    /// The capacity of its largest buffer.
    fn capacity(&self) -> usize;
}

/// Implements [`Buffers`] for a type, given the field that grows most.
macro_rules! buffers {
    ($type:ty, $($largest:ident).+) => {
        impl $crate::reuse::Buffers for $type {
            #[inline(always)]
            fn spare() -> &'static std::thread::LocalKey<$crate::reuse::Spare<Self>> {
                use $crate::reuse::Spare;
                thread_local!(static SPARE: Spare<$type> = const { Spare::new(Vec::new()) });
                &SPARE
            }

            fn capacity(&self) -> usize {
                self.$($largest).+.capacity()
            }
        }
    };
}
pub(crate) use buffers;

/// A set of buffers that goes back to its thread when dropped.
pub(crate) struct Reused<T: Buffers>(Option<Box<T>>);

impl<T: Buffers> Default for Reused<T> {
    #[inline]
    fn default() -> Self {
        let spare = T::spare().try_with(|spare| spare.borrow_mut().pop());
        Self(Some(spare.ok().flatten().unwrap_or_default()))
    }
}

impl<T: Buffers> Drop for Reused<T> {
    #[inline]
    fn drop(&mut self) {
        let kept = self.0.take().filter(|buffers| buffers.capacity() <= MAX_KEPT_ITEMS);
        // This fails only while the thread is ending, and then nothing need be kept.
        let _ = T::spare().try_with(|spare| spare.borrow_mut().extend(kept));
    }
}

impl<T: Buffers> Deref for Reused<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_ref().expect("only dropping takes the buffers")
    }
}

impl<T: Buffers> DerefMut for Reused<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("only dropping takes the buffers")
    }
}
