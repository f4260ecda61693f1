//! The input as `--puzzle` of each genre, and as a link. What is read and can be written must come back the same.
#![no_main]

use std::sync::LazyLock;

use queens::{Model, ModelFile, Setup};

static FILES: LazyLock<[ModelFile; 5]> = LazyLock::new(|| {
    ["star-battle", "akari", "tents", "minesweeper", "norinori"].map(|name| ModelFile::built_in(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for input in [bytes, &[b"https://puzz.link/p?", bytes].concat()] {
        for file in FILES.iter() {
            let read = |bytes: &[u8]| file.model(&Setup::new().puzzle("puzzle", bytes));
            let Ok(model) = read(input).map_err(|error| error.to_string()) else { continue };
            for write in [Model::to_plain_puzzle, Model::to_link] {
                if let Ok(text) = write(&model) {
                    assert_eq!(write(&read(text.as_bytes()).unwrap()).unwrap(), text);
                }
            }
        }
    }
});
