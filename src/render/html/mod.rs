//! `html`: one page that needs nothing else. Users' text goes only into elements and attributes, never into the script.

mod boards;
mod plot;
mod shell;
mod table;

pub use boards::page;
pub use table::{Row, table_page};
