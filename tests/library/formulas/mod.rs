//! Exports, encodings, a person's own formula and the trace, through the library.

mod counters;
mod encodings;
mod exports;
mod marking;
mod trace;

use queens::{ExportSettings, Model, ModelFile, Options, Setup};

fn built_in(name: &str, n: i64) -> Model {
    ModelFile::built_in(name).unwrap().model(&Setup::new().param("n", n)).unwrap()
}

fn export(model: &Model, settings: &ExportSettings, options: &Options) -> String {
    let mut bytes = Vec::new();
    model.export(settings, options).unwrap().unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
