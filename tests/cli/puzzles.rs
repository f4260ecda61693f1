//! `generate`, `steps` and `hint --next`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{Folder, assert_fields, run};

const DRAFT: &str = "AABBB\nAABCC\nDDBCC\nDDDEC\nDEECC\n";

fn names(squares: &Value) -> impl Iterator<Item = &str> {
    squares.as_array().unwrap().iter().map(|square| square.as_str().unwrap())
}

#[test]
fn a_generated_puzzle_is_read_back_with_its_solution_and_its_grade() {
    for genre in ["star-battle", "akari", "tents"] {
        let (folder, made) = (Folder::default(), run(&format!("generate {genre} -n 6 --format json"), 0).json());
        folder.write("puzzle.txt", made["puzzle"].as_str().unwrap());
        for source in [&format!("{genre} --puzzle puzzle.txt"), made["url"].as_str().unwrap()] {
            let verdict = folder.run(&format!("unique {source} --format json"), 0).json();
            assert_eq!(verdict["solutions"], made["solutions"], "{source}");
        }
        let path = folder.run(&format!("steps {genre} --puzzle puzzle.txt --format json"), 0).json();
        assert_fields(&path, json!({ "grade": made["grade"], "difficulty": made["difficulty"] }));
    }
}

#[test]
fn runs_with_neighbouring_seeds_share_no_puzzle() {
    let puzzles = |seed| run(&format!("generate regions -n 7 --limit 3 --seed {seed} --format json"), 0).json_lines();
    let all = [1, 2].map(puzzles).concat();
    assert_eq!(all.iter().map(|made| made["puzzle"].as_str().unwrap()).unique().count(), 6);
    assert_eq!(puzzles(1), all[..3]);
}

#[test]
fn a_path_ends_where_nothing_more_is_forced() {
    let folder = Folder::default();
    folder.write("draft.txt", DRAFT);
    let path = folder.run("steps regions --regions draft.txt --format json", 0).json();
    folder.run("steps regions --regions draft.txt", 0).says("the solutions differ on 4 squares");
    let placed = path["steps"].as_array().unwrap().iter().flat_map(|step| names(&step["placed"]));
    assert_eq!(placed.sorted().collect_vec(), ["a2", "b4", "c1"]);
}

#[test]
fn the_next_step_starts_from_the_players_position() {
    let folder = Folder::default();
    folder.write("draft.txt", DRAFT);
    let hint = folder.run("hint regions --regions draft.txt --next --at b4 --format json", 0).json();
    let [step] = &hint["steps"].as_array().unwrap()[..] else { panic!("not one step: {hint}") };
    assert!(
        names(&step["because"][0]["squares"]).contains(&"b4") && names(&step["excluded"]).contains(&"a5"),
        "{step}"
    );
    folder.run("hint regions --regions draft.txt --next --at a5", 1).says("already wrong");
}

#[test]
fn a_draft_is_repaired_only_when_that_is_asked() {
    let folder = Folder::default();
    folder.write("draft.txt", DRAFT);
    folder.run("generate regions --regions draft.txt", 2).warns("--repair");
    let made = folder.run("generate regions --regions draft.txt --repair --format json", 0).json();
    assert_eq!(names(&made["changed"]).count(), 1);
    folder.feed(made["puzzle"].as_str().unwrap(), "unique regions --puzzle -", 0);
}

#[test]
fn what_cannot_be_made_ends_with_its_cause() {
    run("generate star-battle -n 5 -k 2", 2).warns("no such puzzle exists");
    run("generate nqueens", 2).warns("no rule of this model reads regions, clues or margins");
    run("generate regions --grade tricky", 2).warns("tricky");
}

#[test]
fn a_wrong_position_is_told_its_mistake_and_a_full_one_that_it_is_solved() {
    let folder = Folder::default();
    folder.write("puzzle.txt", "AABBB\nAABCC\nDDBBC\nDDDEC\nDEECC\n");
    folder.write("crossed.txt", "*..*.\n.Q...\n.....\n.....\n.....\n");
    let hint = |position: &str, code| folder.run(&format!("hint regions --regions puzzle.txt --next {position}"), code);
    hint("--map crossed.txt", 1).says("differs from it on d5.");
    hint("--at b4,e5", 1).says("differs from it on e5.");
    hint("--at d5,b4,e3,a2,c1", 0).says("This position is a solution");
}

#[test]
fn a_player_may_cross_out_a_numbered_square() {
    let folder = Folder::default();
    folder.write("mosaic.txt", "1 3\n0 - 1\n");
    folder.write("position.txt", "**.\n");
    let hint = folder.run("hint mosaic --puzzle mosaic.txt --map position.txt --next --format json", 0).json();
    assert_eq!(hint["steps"][0]["placed"], json!(["c1"]));
}

#[test]
fn a_repair_names_the_margin_that_it_changed() {
    let draft = "1 2\n- -\n2\nx -\n";
    Folder::default()
        .feed(draft, "generate tents --puzzle - --repair", 0)
        .says("Changed the clue of row 1 from 2 to 1.");
}

#[test]
fn a_small_board_gives_no_puzzle_twice() {
    let made = run("generate regions -n 1 --grade easy --limit 3 --format puzzle", 0);
    assert_eq!(made.warns("only 1 different").out, "1 1 1\nA\n");
}

#[test]
fn a_variant_keeps_each_of_its_rules_and_gets_no_link() {
    let folder = Folder::default();
    folder.write("sky.toml", "params = { n = 7 }\nboard.size = 'n'\npieces = { sun = { like = 'king' }, moon = { like = 'stone' } }
        rules = [{ rule = 'no-attack', within = 'sun' }, { rule = 'place', pieces = 'sun', count = 1, per = ['row', 'column', 'region'] },
                 { rule = 'place', pieces = 'moon', count = 1, per = ['row', 'column', 'region'] }]\npuzzle.grids = 'regions'");
    let made = folder.run("generate sky.toml -n 5 --format puzzle", 0).out;
    folder.feed(made, "unique sky.toml --puzzle -", 0);
    folder.write("knights.toml", run("models star-battle", 0).out.replace("\"king\"", "\"knight\""));
    folder.run("generate knights.toml", 0).says("It has no link: this model is a variant");
    for genre in ["regions", "star-battle", "akari", "tents", "norinori"] {
        assert_fields(&run(&format!("generate {genre} --format json"), 0).json(), json!({ "notes": null }));
    }
}

#[test]
fn a_conflict_with_acyclic_names_its_cycle() {
    let folder = Folder::default();
    folder.write("forest.toml", "board = { size = 6 }\npieces = { wazir = 10 }\nrules = ['acyclic']");
    folder
        .run("explain forest.toml --at a1,a2,b1,b2,e5", 0)
        .says("part of the rules: the cycle through a2, b2, a1, b1.");
}

#[test]
fn a_condition_is_quoted_once_for_all_its_groups() {
    let folder = Folder::default();
    let rules = "['no-attack', { rule = 'require', per = 'row', that = 'king == 1 or king == 3' }]";
    folder.write("m.toml", format!("board = {{ rows = 2, cols = 2 }}\npieces = {{ king = 'any' }}\nrules = {rules}"));
    folder.run("steps m.toml", 1).says("`king == 1 or king == 3` on row 1 and row 2.");
}

#[test]
fn a_search_for_room_for_all_the_pieces_is_not_graded_easy() {
    Folder::default().run("steps nqueens -n 6 --at a2", 0).says("expert by our own measure, difficulty 5.00");
    Folder::default().run("steps all-kings -n 4", 0).says("There is no step to take");
}
