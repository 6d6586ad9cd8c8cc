//! Huge pages for the store's arrays. They make filling and loading a large level a quarter faster: each page is one
//! fault, and lookups by id land all over their table.

/// Asks for them where the system waits to be asked. It is only a hint.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let (start, bytes) = (items.as_mut_ptr().cast::<libc::c_void>(), items.capacity() * size_of::<T>());
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    if let length @ 1.. = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE {
        #[expect(unsafe_code, reason = "no library offers this advice as a safe call")]
        // SAFETY: the range is within the vector's allocation, and this advice changes nothing that it holds.
        let _ = unsafe { libc::madvise(start.wrapping_byte_add(skipped), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut Vec<T>) {}
