//! The input as the board of `check` and the list of `compare --against`: grids, FEN, JSON, squares, permutations, atoms.
#![no_main]

use std::sync::LazyLock;

use queens::{Model, ReadAs};

static MODELS: LazyLock<[Model; 2]> = LazyLock::new(|| {
    [
        "board = { size = 4 }\npieces = { queen = 4 }",
        "board = { rows = 2, cols = 3, walls = 'a1' }\npieces = { queen = 1, knight = 1 }",
    ]
    .map(|text| text.parse().unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks a word, so that every input is also read as it is.
    let word = ReadAs::words().nth(bytes.len() % ReadAs::words().count()).unwrap();
    for model in MODELS.iter() {
        let _ = model.read_boards("boards", bytes, word.parse().unwrap()).map_err(|error| error.to_string());
        let _ = model.read_placement("board", bytes).map(|board| board.check()).map_err(|error| error.to_string());
        let _ = model.read_placements("boards", bytes).map_err(|error| error.to_string());
    }
});
