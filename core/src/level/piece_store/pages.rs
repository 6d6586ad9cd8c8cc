//! Huge pages for the store's arrays. They make filling and loading a large level a quarter faster: each page is one
//! fault, and lookups by id land all over their table.

/// Asks for them where the system waits to be asked. It is only a hint.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const WORTH_ASKING: usize = 2 << 20;
    let (start, bytes) = (items.as_mut_ptr().cast::<libc::c_void>(), items.capacity() * size_of::<T>());
    if bytes >= WORTH_ASKING {
        #[expect(unsafe_code, reason = "no library offers this advice as a safe call")]
        // SAFETY: the pages are those that the vector's allocation lies on, and this advice changes nothing in them.
        unsafe {
            // Advice for part of a mapping would split it, and the vector could then grow only by being copied.
            let before = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_byte_sub(before), before + bytes, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

#[inline]
pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve(more);
        prefer_huge_pages(items);
    }
}

/// A level is copied in order to be edited, and room that is never written takes no memory.
pub(super) fn copy_with_room<T: Clone>(items: &[T]) -> Vec<T> {
    let mut copy = Vec::new();
    reserve(&mut copy, items.len() + items.len() / 4);
    copy.extend_from_slice(items);
    copy
}
