//! Why a move is good or bad.
//!
//! Each game lists all that is good about a move, as [`Reason`](reason::Reason)s. A move is then
//! explained by those that it has and another move lacks.

// Each module uses only those listed after it.
#[cfg(test)]
mod tests;

mod annotation;

mod compare;

mod mnk;
mod ultimate;

mod reason;
mod threats;

pub use self::annotation::Annotation;
