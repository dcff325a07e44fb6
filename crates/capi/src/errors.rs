//! How a failure reaches C: as a result, and as text that the thread keeps.

use std::{
    cell::Cell,
    ffi::c_char,
    fmt::Display,
    panic::{self, AssertUnwindSafe},
};

use bitply_core::MoveError;
use bitply_game::GameError;

/// How a call ended. Later releases may add failures, so test against `BITPLY_RESULT_OK`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitplyResult {
    /// It worked.
    Ok = 0,
    /// A pointer is null.
    NullPointer = 1,
    /// The answer does not fit the buffer.
    BufferTooSmall = 2,
    /// Another argument is out of range, or is not UTF-8.
    BadArgument = 3,
    /// The FEN cannot be read or played.
    BadFen = 4,
    /// The rules refuse the move, undo or claim. `bitply_error_code` says why.
    Refused = 5,
    /// The count is past a limit.
    CountFailed = 6,
    /// A bug in bitply was caught. Free the handles that the call was given.
    InternalError = 7,
}

pub struct Failure {
    result: BitplyResult,
    code: &'static str,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(result: BitplyResult, code: &'static str, message: impl Display) -> Failure {
        Failure { result, code, message: message.to_string() }
    }

    pub fn bad_argument(message: &str) -> Failure {
        Failure::new(BitplyResult::BadArgument, "bad_argument", message)
    }
}

impl From<GameError> for Failure {
    fn from(refusal: GameError) -> Failure {
        Failure::new(BitplyResult::Refused, refusal.code(), refusal)
    }
}

impl From<MoveError> for Failure {
    fn from(refusal: MoveError) -> Failure {
        GameError::from(refusal).into()
    }
}

// Arrays, so that there is nothing to free when a thread ends.
thread_local! {
    static CODE: Cell<[u8; 32]> = const { Cell::new([0; 32]) };
    static MESSAGE: Cell<[u8; 256]> = const { Cell::new([0; 256]) };
}

fn with_nul<const N: usize>(text: &str) -> [u8; N] {
    let mut bytes = [0; N];
    let length = text.floor_char_boundary(N - 1);
    bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
    bytes
}

/// Runs the body of an exported function, and lets no panic out.
#[inline]
pub fn guard(body: impl FnOnce() -> Outcome) -> BitplyResult {
    let failure = match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return BitplyResult::Ok,
        Ok(Err(failure)) => failure,
        Err(_) => Failure::new(
            BitplyResult::InternalError,
            "internal_error",
            "a bug in bitply was caught",
        ),
    };
    CODE.set(with_nul(failure.code));
    MESSAGE.set(with_nul(&failure.message));
    failure.result
}

/// The stable name of this thread's last failure, such as "path_blocked". It lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_error_code() -> *const c_char {
    CODE.with(|code| code.as_ptr().cast())
}

/// This thread's last failure in words for a person. It lasts until the next.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_error_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

#[test]
fn a_panic_becomes_a_result() {
    assert_eq!(guard(|| panic!("a planted bug")), BitplyResult::InternalError);
    assert!(CODE.get().starts_with(b"internal_error\0"));
}
