//! A search in parts, for engines that visit boards: how it is cut under the model's group, and how the classes of
//! the parts are added up.

mod classes;
mod split;
mod walk;

pub(crate) use classes::{Classes, Emit, Enumeration};
pub(crate) use split::{Part, Propagation};
pub(crate) use walk::{PartSolver, Portion, Solved, stabiliser_of_case, walk};
