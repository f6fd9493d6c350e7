//! Grouping items by a small number, with a counting sort.

use std::ops::Range;

/// Numbered lists, stored end to end. Each keeps its items in the order given.
#[derive(Clone, Default)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and then where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Each item comes after the number of its list, which is below `lists`. They are read twice.
    pub fn new(lists: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // With a spare place, each list's start serves as its cursor and ends as the next one's.
        let mut starts = vec![0u32; lists + 2];
        items.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut grouped = vec![T::default(); starts[lists + 1] as usize];
        items.for_each(|(list, item)| {
            let cursor = &mut starts[list as usize + 1];
            grouped[*cursor as usize] = item;
            *cursor += 1;
        });
        starts.pop();
        Self { starts, items: grouped }
    }
}

impl<T> Lists<T> {
    #[inline]
    pub fn of(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }

    /// Where a list is in [`Self::items`].
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.starts[list] as usize..self.starts[list + 1] as usize
    }

    /// Every item, in order of list.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let mut rest = &mut self.items[..];
        self.starts
            .windows(2)
            .filter_map(move |ends| rest.split_off_mut(..(ends[1] - ends[0]) as usize))
    }
}
