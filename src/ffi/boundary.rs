//! The one place where failures and panics become statuses.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

use super::{geolect_error, geolect_status, geolect_status::*};

pub(super) type Checked<T> = Result<T, Box<geolect_error>>;

/// Runs a call that may end without an answer, and says so in its status.
#[inline(always)]
pub(super) fn answer(
    error: Option<&mut *mut geolect_error>,
    call: impl FnOnce() -> Checked<geolect_status>,
) -> geolect_status {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(status)) => status,
        Ok(Err(failure)) => report(failure, error),
        Err(panic) => report(panicked(panic), error),
    }
}

/// Runs a call that has no result.
#[inline]
pub(super) fn run(
    error: Option<&mut *mut geolect_error>,
    call: impl FnOnce() -> Checked<()>,
) -> geolect_status {
    answer(error, || call().map(|()| GEOLECT_OK))
}

/// Runs a call whose result is a plain value.
#[inline]
pub(super) fn fill<T: Copy>(
    out: Option<&mut T>,
    error: Option<&mut *mut geolect_error>,
    call: impl FnOnce() -> Checked<T>,
) -> geolect_status {
    run(error, || {
        let out = required(out, "out")?;
        call().map(|value| *out = value)
    })
}

/// Runs a call whose result the caller frees. After a failure `out` is null.
#[inline]
pub(super) fn create<T>(
    out: Option<&mut *mut T>,
    error: Option<&mut *mut geolect_error>,
    call: impl FnOnce() -> Checked<T>,
) -> geolect_status {
    run(error, || {
        let out = required(out, "out")?;
        *out = ptr::null_mut();
        call().map(|value| *out = Box::into_raw(Box::new(value)))
    })
}

/// Refuses a null argument, by its name in the header.
#[inline(always)]
pub(super) fn required<T>(pointer: Option<T>, name: &str) -> Checked<T> {
    pointer.ok_or_else(|| null(name))
}

#[cold]
pub(super) fn null(name: &str) -> Box<geolect_error> {
    geolect_error::new(GEOLECT_ERROR_NULL_POINTER, format_args!("`{name}` is NULL"))
}

/// What a member of the C enum `name` stands for. Callers pass it as a number, since a Rust enum
/// with an unknown value would be undefined behaviour.
pub(super) fn member<T>(
    members: impl IntoIterator<Item = (u32, T)>,
    value: u32,
    name: &str,
) -> Checked<T> {
    let found = members.into_iter().find(|member| member.0 == value).map(|member| member.1);
    found.ok_or_else(|| {
        geolect_error::new(GEOLECT_ERROR_INVALID_ARGUMENT, format_args!("{value} is not a {name}"))
    })
}

/// Refuses NaN, which the Rust API would accept. From C it is usually an unset variable.
#[inline(always)]
pub(super) fn number(value: f64, name: &'static str) -> Checked<f64> {
    if value.is_nan() { Err(crate::Error::invalid(name, "it is NaN").into()) } else { Ok(value) }
}

#[cold]
fn report(failure: Box<geolect_error>, error: Option<&mut *mut geolect_error>) -> geolect_status {
    let status = failure.status();
    if let Some(error) = error {
        *error = Box::into_raw(failure);
    }
    status
}

#[cold]
fn panicked(panic: Box<dyn Any + Send>) -> Box<geolect_error> {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    geolect_error::new(GEOLECT_ERROR_INTERNAL, format_args!("a bug in geolect: {cause}"))
}

// No input is known to cause a panic, so no public function can show this.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::geolect_error_message;

    #[test]
    fn a_panic_becomes_a_status_and_a_null_result() {
        let (mut out, mut error) = (ptr::dangling_mut::<u8>(), ptr::null_mut());
        let status = create(Some(&mut out), Some(&mut error), || panic!("cell {}", u8::MAX));
        assert_eq!(status, GEOLECT_ERROR_INTERNAL);
        assert!(out.is_null());
        // SAFETY: a failed call hands over its error, whose message lives as long as it does.
        unsafe {
            let error = Box::from_raw(error);
            let message = std::ffi::CStr::from_ptr(geolect_error_message(Some(&error)));
            assert_eq!(message, c"a bug in geolect: cell 255");
        }
    }
}
