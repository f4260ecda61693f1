//! The input as `--regions` and as `--map`, which also takes FEN, Essence, ASP and MiniZinc data.
#![no_main]

use std::sync::LazyLock;

use queens::{ModelFile, ReadAs, Setup};

static FILES: LazyLock<[ModelFile; 2]> =
    LazyLock::new(|| ["regions", "nqueens"].map(|name| ModelFile::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (file, setup) in FILES.iter().zip([Setup::new().regions("grid", bytes), Setup::new().map("grid", bytes)]) {
        let _ = file.model(&setup).map_err(|error| error.to_string());
        let word = ReadAs::words().nth(bytes.len() % ReadAs::words().count()).unwrap();
        let _ = file.model(&setup.read_as(word.parse().unwrap())).map_err(|error| error.to_string());
    }
});
