//! What programs that wrap the library need of it.

use queens::{Columns, Engine, Format, ModelFile, Options, Report, Setup, Square, Style, Table};

fn built_in(name: &str, setup: Setup) -> queens::Result<queens::Model> {
    ModelFile::built_in(name)?.model(&setup)
}

#[test]
fn walls_add_to_those_of_the_model() {
    let file = ModelFile::parse("m", "board = { map = ['#.', '..'] }\npieces.stone = 1").unwrap();
    let model = file.model(&Setup::new().walls([Square::new(2, 1)])).unwrap();
    let boards = model.solutions(&Options::new()).unwrap().collect_sorted().unwrap();
    assert_eq!(boards.iter().map(|board| board.rows().join("/")).collect::<Vec<_>>(), ["#S/.#", "#./S#"]);
    assert!(file.model(&Setup::new().walls([Square::new(3, 1)])).unwrap_err().message().contains("c1"));
}

#[test]
fn an_embedded_picture_names_each_square_and_has_no_sentences() {
    for (name, n, squares) in [("nqueens", 4, 16), ("hexagon-queens", 2, 7), ("cube-queens", 2, 8)] {
        let model = built_in(name, Setup::new().param("n", n)).unwrap();
        let report = Report::hint(&model, &model.hint(&Options::new()).unwrap());
        let [plain, embedded] = [false, true].map(|it| report.render(Format::Svg, &Style::new().embedded(it)).unwrap());
        assert_eq!([&plain, &embedded].map(|svg| svg.matches("data-square=").count()), [0, squares]);
        assert!(report.has_boards() && plain.contains("Solved") && !embedded.contains("Solved"));
        assert!(report.sentences(&Style::new()).last().unwrap().starts_with("Solved"));
        assert!(!Report::count(&model, &model.count(&Options::new()).unwrap()).has_boards());
    }
}

#[test]
fn a_table_as_a_picture_has_every_cell() {
    let model = built_in("nqueens", Setup::new()).unwrap();
    let mut out = Vec::new();
    let mut table = Table::new(Columns::count(&model), Format::Svg, &mut out).unwrap();
    table.row(&Report::count(&model, &model.count(&Options::new()).unwrap())).unwrap();
    table.finish().unwrap();
    let svg = String::from_utf8(out).unwrap();
    assert!(["n", "8", "count", "92", "distinct", "12"].iter().all(|cell| svg.contains(&format!(">{cell}</text>"))));
}

#[test]
fn names_and_bytes_are_read() {
    assert_eq!("transfer".parse::<Engine>().unwrap(), Engine::Transfer);
    assert!("varisad".parse::<Engine>().unwrap_err().to_string().contains("did you mean `varisat`"));
    assert!(ModelFile::is_link("https://puzz.link/p?akari/4/3/k9.j\n"));
    assert!(!ModelFile::is_link("From https://example.org\nAB\nAB") && !ModelFile::is_link("models/akari.toml"));

    let utf16: Vec<u8> = "\u{feff}bord = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let error = ModelFile::from_bytes("mine", &utf16).unwrap_err();
    assert_eq!((error.file(), error.line(), error.message()), (Some("mine"), Some(1), "unknown key `bord`"));
}

#[test]
fn a_model_is_written_with_all_that_was_added_to_it() {
    let model = built_in("nqueens", Setup::new().param("n", 6).walls([Square::new(1, 1)])).unwrap();
    let model = model.with_givens(["a2"]).unwrap();
    let copy: queens::Model = model.to_toml().parse().unwrap();
    let rows = |model: &queens::Model| model.solve(&Options::new()).unwrap().solution().unwrap().rows();
    assert_eq!((rows(&copy), copy.params().count()), (rows(&model), 0));
}
