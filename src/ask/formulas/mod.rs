//! Questions about a model's formula.
