//! The files of `models/`, built into the library.

macro_rules! models {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../models/", $name, ".toml")))),*]
    };
}

/// Each model's name and text, with related problems side by side.
pub(super) const MODELS: &[(&str, &str)] = models![
    "nqueens",
    "toroidal",
    "symmetric-queens",
    "semi-queens",
    "amazons",
    "rooks",
    "bishops",
    "queens-and-pawn",
    "most-kings",
    "most-knights",
    "nightriders",
    "all-kings",
    "all-knights",
    "maximal-kings",
    "domination",
    "min-domination",
    "independent-domination",
    "total-domination",
    "connected-domination",
    "diagonal-domination",
    "toroidal-domination",
    "knight-domination",
    "king-domination",
    "grid-domination",
    "king-covers",
    "grid-covers",
    "peaceable",
    "attacking-queens",
    "most-free-squares",
    "no-three-in-line",
    "regions",
];
