//! Queens that may attack each other: armies, set numbers of attacks, and huddles.

use super::sequence::{SQUARE, TORUS, Term, catalogue, catalogue_with_k, written};

const ARMIES: &str = "pieces = { white = { like = 'queen' }, black = { like = 'queen' } }";
const AT_PEACE: &str = "rules = [{ rule = 'no-attack', between = ['white', 'black'] }, 'equal']";

#[test]
fn a250000_peaceable_armies() {
    Term::Optimum.runs(catalogue("peaceable"), 1, &[0, 0, 1, 2, 4, 5]);
}

#[test]
fn a260680_peaceable_army_classes() {
    let family = written(&[SQUARE, ARMIES, AT_PEACE, "maximize = 'white'", "up-to = ['colour']"]);
    Term::Distinct.runs(family, 1, &[1, 1, 1, 10, 3, 35]);
}

#[test]
fn a279405_peaceable_armies_on_a_torus() {
    let family = written(&[TORUS, ARMIES, AT_PEACE, "maximize = 'white'"]);
    Term::Optimum.runs(family, 1, &[0, 0, 0, 2, 2, 4]);
}

#[test]
fn a328283_three_peaceable_armies() {
    let family = written(&[
        SQUARE,
        "pieces = { red = { like = 'queen' }, green = { like = 'queen' }, blue = { like = 'queen' } }",
        "rules = [{ rule = 'no-attack', between = ['red', 'green', 'blue'] }, 'equal']",
        "maximize = 'red'",
    ]);
    Term::Optimum.runs(family, 1, &[0, 0, 0, 1, 1, 2]);
}

#[test]
fn a051754_most_queens_that_attack_one() {
    Term::Optimum.runs(catalogue_with_k("attacking-queens", 1), 2, &[2, 2, 4, 4, 8]);
}

#[test]
fn a051757_classes_of_queens_that_attack_one() {
    Term::Distinct.runs(catalogue_with_k("attacking-queens", 1), 2, &[2, 7, 5, 93, 2]);
}

#[test]
fn a051755_most_queens_that_attack_two() {
    Term::Optimum.runs(catalogue_with_k("attacking-queens", 2), 2, &[3, 4, 6, 8]);
}

#[test]
fn a063724_most_queens_that_attack_four() {
    Term::Optimum.runs(catalogue_with_k("attacking-queens", 4), 1, &[0, 0, 0, 8, 11]);
}

#[test]
fn a001366_most_free_squares() {
    Term::Optimum.runs(catalogue("most-free-squares"), 1, &[0, 0, 0, 1, 3, 5]);
}

#[test]
fn a019317_classes_with_most_free_squares() {
    Term::Distinct.runs(catalogue("most-free-squares"), 1, &[1, 2, 16, 25, 1, 3]);
}
