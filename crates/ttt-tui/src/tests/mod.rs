//! The screen as it is drawn after keys and clicks, with each job done on the spot.

mod learning;
mod play;
mod review;
mod ultimate;
mod window;
