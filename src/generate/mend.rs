//! Makes a draft unique by a small edit. It tries several of the draft's solutions, and keeps the smallest edit that it
//! finds, which need not be the smallest that there is.

use super::numbers::{Spot, numbered_spots};
use super::workshop::{Design, Workshop};
use crate::base::error::Error;
use crate::base::halt::Stoppable;
use crate::check::is_solution;
use crate::model::builder::Content;
use crate::model::{Cell, Model, Per, SlotSet};

const TRIES: usize = 24;
const MOST_TRIES: usize = 400;
const RIVALS_AT_ONCE: usize = 8;

impl Workshop<'_> {
    /// The mended design, and the squares that changed.
    pub(super) fn repaired(&mut self, draft: &Model) -> Stoppable<(Design, Vec<Cell>)> {
        let (original, first) = (Content::of(draft), self.search.find(draft, self.halt)?);
        let mut solutions = Vec::new();
        if let Some(first) = first.map(|solution| solution.into_slots()) {
            solutions = self.rivals(draft, &first, TRIES)?;
            solutions.push(first);
        }
        let mut best: Option<(Design, Vec<Cell>)> = None;
        for tried in 0..MOST_TRIES {
            let fewest = best.as_ref().map(|best| best.1.len());
            if fewest.is_some_and(|fewest| fewest <= 1 || tried >= TRIES) {
                break;
            }
            let start = match solutions.get(tried % solutions.len().max(1)) {
                Some(solution) => Some(Design { content: original.clone(), solution: solution.clone() }),
                None => self.made_solvable(&original, 1 + tried / TRIES)?,
            };
            let Some(mut design) = start else { continue };
            let edits = fewest.unwrap_or(original.terrain.len());
            let is_unique = match self.ground().filter(|_| !self.has_numbers()) {
                Some(ground) => self.make_regions_unique(&ground, &mut design, edits)?,
                None => self.make_numbers_unique(&mut design, edits)?,
            };
            let changed = self.changes(&original, &design.content);
            if is_unique && fewest.is_none_or(|fewest| changed.len() < fewest) {
                best = Some((design, changed));
            }
        }
        let failure = || {
            Error::input(format!("{MOST_TRIES} tries found no small edit that makes the draft unique"))
                .help("change it by hand, or make a new one")
        };
        Ok(best.ok_or_else(failure)?)
    }

    /// The content after so many random edits, if it then has a solution.
    fn made_solvable(&mut self, original: &Content, edits: usize) -> Stoppable<Option<Design>> {
        let mut design = Design { content: original.clone(), solution: SlotSet::default() };
        for _ in 0..edits {
            match (self.rng.choice(numbered_spots(&design.content)), self.ground()) {
                (Some(Spot::Square(cell)), _) => drop(design.content.clues.remove(&cell)),
                (Some(Spot::Margin(per, line)), _) => drop(design.content.margins.remove(&(per, line))),
                (None, Some(ground)) => self.random_move(&ground, &mut design),
                (None, None) => {}
            }
        }
        let Some(solution) = self.search.find(&self.model(&design.content)?, self.halt)? else { return Ok(None) };
        design.solution = solution.into_slots();
        // Each number that went comes back with its right value.
        self.write_numbers(&mut design, &numbered_spots(original));
        Ok(Some(design))
    }

    /// Adds the number that spoils the most rivals or, if none does, draws a part of the solution again.
    fn make_numbers_unique(&mut self, design: &mut Design, edits: usize) -> Stoppable<bool> {
        for _ in 0..=edits {
            let model = self.model(&design.content)?;
            if !is_solution(&model, &design.solution) {
                return Ok(false);
            }
            let rivals = self.rivals(&model, &design.solution, RIVALS_AT_ONCE)?;
            if rivals.is_empty() {
                return Ok(true);
            }
            let (mut spots, mut candidates) = (numbered_spots(&design.content), self.spots(design));
            self.rng.shuffle(&mut candidates);
            let (own, mut spoilt) =
                (self.numbers_of(&design.content, &design.solution, &candidates), vec![0; candidates.len()]);
            for rival in &rivals {
                for (index, number) in self.numbers_of(&design.content, rival, &candidates).into_iter().enumerate() {
                    spoilt[index] += usize::from(number != own[index]);
                }
            }
            match candidates.iter().zip(spoilt).max_by_key(|entry| entry.1).filter(|entry| entry.1 > 0) {
                Some((&spot, _)) => spots.push(spot),
                None => {
                    if !self.redraw(design, &rivals[0], &mut spots)? {
                        return Ok(false);
                    }
                }
            }
            self.write_numbers(design, &spots);
        }
        Ok(false)
    }

    /// False if the new ground has no solution.
    fn redraw(&mut self, design: &mut Design, rival: &SlotSet, spots: &mut Vec<Spot>) -> Stoppable<bool> {
        let before = design.content.terrain.clone();
        let wishes = self.unsettle(&mut design.content, &design.solution, std::slice::from_ref(rival));
        let new_walls =
            self.plain().layout().cells().filter(|cell| design.content.terrain[cell.index()] != before[cell.index()]);
        spots.extend(new_walls.map(Spot::Square));
        self.give_pieces(&mut design.content, &SlotSet::default());
        let Some(solution) = self.draw_solution(&design.content, &wishes)? else { return Ok(false) };
        self.give_pieces(&mut design.content, &solution);
        design.solution = solution;
        Ok(true)
    }

    fn changes(&self, before: &Content, after: &Content) -> Vec<Cell> {
        let layout = self.plain().layout();
        let differs = |&cell: &Cell| {
            let (row, col) = layout.row_col(cell);
            let is_first = [col == layout.span(row).start, row == 0 || layout.cell_at(row - 1, col).is_none()];
            let lines = [(Per::Row, row), (Per::Column, col)].into_iter().zip(is_first).filter(|entry| entry.1);
            let of = |content: &Content| {
                let margins: Vec<_> = lines.clone().map(|(line, _)| content.margins.get(&line).copied()).collect();
                let index = cell.index();
                (
                    content.terrain[index],
                    content.givens[index],
                    content.regions.get(index).copied(),
                    content.clues.get(&cell).copied(),
                    margins,
                )
            };
            of(before) != of(after)
        };
        layout.cells().filter(differs).collect()
    }
}
