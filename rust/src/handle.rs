//! Owners of the library's objects.

use std::ffi::{c_char, CStr};
use std::ptr;

use crate::{ffi, Error};

/// A pointer that is null or owns its object.
pub struct Handle<T> {
    pub pointer: *mut T,
    destroy: unsafe extern "C" fn(*mut T),
}

impl<T> Handle<T> {
    /// Null, for a call to fill in.
    pub fn new(destroy: unsafe extern "C" fn(*mut T)) -> Self {
        Self {
            pointer: ptr::null_mut(),
            destroy,
        }
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and every destroy function accepts null.
        unsafe { (self.destroy)(self.pointer) }
    }
}

// SAFETY: the library's objects may belong to any one thread at a time.
unsafe impl<T> Send for Handle<T> {}

/// # Safety
/// `text` points to a terminated string.
pub unsafe fn string(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

impl Handle<ffi::Context> {
    /// The outcome of a call on this context.
    pub fn check(&self, status: ffi::Status) -> Result<(), Error> {
        if status == ffi::OK {
            return Ok(());
        }
        // SAFETY: both functions return terminated strings, which are copied at once.
        let message = unsafe {
            string(if self.pointer.is_null() {
                ffi::wezk_status_text(status)
            } else {
                ffi::wezk_last_error(self.pointer)
            })
        };
        Err(if status == ffi::ERR_INVALID {
            Error::Invalid(message)
        } else {
            Error::Failed(message)
        })
    }
}
