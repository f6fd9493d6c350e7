//! The method of Doran, Gokhale and Dagnino (2014), and their search for its parameters.

pub(super) mod bigram;
pub(super) mod tune;
