//! One row, one region, one clue: the parts of the rules that a step may name.

use itertools::Itertools;

use super::name::Name;
use crate::lower::{Instance as Part, Origin};
use crate::model::expr::Variable;
use crate::model::{Amount, Cell, Constraint, Grouping, Kinds, Measure, Model, Per, Require, file_name};

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// The rule's name, or `count` or `bound`.
    pub rule: &'static str,
    /// A whole group, or the square that it is about. A rule over the whole board has none.
    pub cells: Vec<Cell>,
    pub subject: Subject,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// A group that holds so many of these kinds. Without cells, it is the whole board.
    Group {
        per: Option<Per>,
        kinds: Kinds,
        count: Amount,
    },
    Cover {
        by: Kinds,
        times: Amount,
    },
    /// A number, which counts these kinds.
    Clue(Kinds),
    /// How many pieces one on the square must attack.
    Attacks {
        by: Kinds,
        target: Kinds,
        count: Amount,
    },
    /// What a piece of these kinds needs, if one stands on the square.
    Piece(Kinds),
    /// That a piece of the first kinds needs a partner of the second.
    Partner(Kinds, Kinds),
    /// That the pieces do not close this cycle.
    Cycle,
    /// A rule that has no parts, in words.
    Whole(String),
    /// Any other part of a rule, by its name.
    Other(Name),
}

/// Says which instance a row of the lowered model belongs to. A rule that it does not know gets a plain name.
pub(crate) struct Namer<'a> {
    model: &'a Model,
    /// The groups of the last `place` rule that was asked about, with its position.
    groups: Option<(u32, Vec<Vec<Cell>>)>,
}

impl<'a> Namer<'a> {
    pub fn new(model: &'a Model) -> Self {
        Namer { model, groups: None }
    }

    /// `None` for what a solver never mentions: one piece a square, the givens, and plain `no-attack`.
    pub fn instance(&mut self, origin: Origin) -> Option<Instance> {
        let model = self.model;
        let total = |kinds, count| Subject::Group { per: None, kinds, count };
        let (rule, subject) = match origin {
            Origin::Square | Origin::Given | Origin::Apart => return None,
            Origin::Count(kind) if model.piece(kind).has_only_givens() => return None,
            Origin::Rule(position, part) => return Some(self.part_of_rule(position, part)),
            Origin::Count(kind) => ("count", total(Kinds::one(kind), model.piece(kind).count)),
            Origin::Bound => match model.goal()? {
                (Measure::Pieces(kinds), amount) => ("bound", total(kinds, amount)),
                (measure, _) => {
                    let value = model.value_in_words(measure, model.bound()?);
                    ("bound", Subject::Whole(format!("the board has {value}")))
                }
            },
        };
        Some(Instance { rule, cells: Vec::new(), subject })
    }

    fn part_of_rule(&mut self, position: u32, part: Part) -> Instance {
        let (model, layout) = (self.model, self.model.layout());
        let rule = &model.constraints()[position as usize];
        let (cells, subject) = match (rule, part) {
            (Constraint::Place(place), Part::Group(number)) => {
                self.groups.take_if(|known| known.0 != position);
                let all = || (position, layout.families(place.per, &place.squares).flatten().collect());
                let margin = [Per::Row, Per::Column].into_iter().find(|&per| layout.is_margin(per, place));
                let subject = Subject::Group { per: place.per.or(margin), kinds: place.kinds, count: place.count };
                (self.groups.get_or_insert_with(all).1[number as usize].clone(), subject)
            }
            (Constraint::Require(Require { criterion, .. }), Part::Group(number)) => {
                let (that, cells) = (model.condition_in_words(criterion), criterion.cells(number as usize));
                // A list of squares would run into the next one in a sentence.
                let group = match criterion.grouping_of(number as usize) {
                    Some(Grouping::Per(Per::Diagonal)) => format!("the diagonal {}", ends(model, cells)),
                    Some(Grouping::Per(Per::Line)) => format!("the line {}", ends(model, cells)),
                    Some(&Grouping::Per(per @ (Per::Row | Per::Column))) => noun_and_label(model, per, cells)
                        .map(|(noun, label)| format!("{noun} {label}"))
                        .unwrap_or_default(),
                    _ => model.member_in_words(criterion, number as usize),
                };
                let name = match cells {
                    [cell] if criterion.that.has(Variable::Clue) => {
                        Name::plain(format!("the {} on {group}", layout.clues[cell]))
                    }
                    _ => Name::headed(format!("{that} on"), group),
                };
                (cells.to_vec(), Subject::Other(name))
            }
            (_, Part::Square(cell)) => {
                let subject = match *rule {
                    Constraint::Cover(ref cover) => Subject::Cover { by: cover.by, times: cover.times },
                    Constraint::Clue(ref clue) => Subject::Clue(clue.kinds),
                    Constraint::Attacks { by, target, count } => Subject::Attacks { by, target, count },
                    Constraint::Irredundant(kinds) | Constraint::Minimal(kinds) => Subject::Piece(kinds),
                    Constraint::Pair { by, target } => Subject::Partner(by, target),
                    _ => Subject::Other(Name::headed(format!("`{}` at", rule.name()), layout.square(cell))),
                };
                (vec![cell], subject)
            }
            _ => (Vec::new(), Subject::Whole(model.constraint_in_words(rule))),
        };
        Instance { rule: rule.name(), cells, subject }
    }
}

impl Instance {
    /// "row 3", "the 2 on c4".
    pub fn name(&self, model: &Model) -> Name {
        let square = || model.layout().square(self.cells[0]);
        if let Some((noun, label)) = self.noun_and_label(model) {
            return Name::counted(noun, "", label);
        }
        match self.subject {
            Subject::Group { kinds, .. } if self.cells.is_empty() => {
                Name::plain(format!("the total of the {}", model.counted(2, kinds)))
            }
            Subject::Group { per, .. } => {
                let noun = match per {
                    Some(Per::Diagonal) => "the diagonal",
                    Some(Per::Line) => "the line",
                    _ => "the group",
                };
                Name::counted(noun, "", ends(model, &self.cells))
            }
            Subject::Cover { .. } => Name::counted("the cover", " of", square()),
            Subject::Clue(_) => Name::plain(format!("the {} on {}", model.layout().clues[&self.cells[0]], square())),
            Subject::Attacks { by, .. } => {
                let noun = if only_touch(model, by) { "the neighbour count" } else { "the attack count" };
                Name::counted(noun, " at", square())
            }
            Subject::Piece(kinds) => {
                Name::headed(format!("`{}` for {} on", self.rule, model.one_in_words(kinds)), square())
            }
            Subject::Partner(kinds, _) => {
                Name::counted("the pairing", &format!(" of {} on", model.one_in_words(kinds)), square())
            }
            Subject::Cycle => Name::plain(format!("the cycle through {}", model.squares_in_words(&self.cells))),
            Subject::Whole(ref words) => Name::plain(format!("the rule that {words}")),
            Subject::Other(ref name) => name.clone(),
        }
    }

    /// "row" and "3", for a group that has a label.
    pub fn noun_and_label(&self, model: &Model) -> Option<(&'static str, String)> {
        let Subject::Group { per, .. } = self.subject else { return None };
        noun_and_label(model, per?, &self.cells)
    }
}

fn noun_and_label(model: &Model, per: Per, cells: &[Cell]) -> Option<(&'static str, String)> {
    let square = model.layout().square(*cells.first()?);
    let layer = square.coordinates().skip(2).join(".");
    let in_layer = if layer.is_empty() { String::new() } else { format!(" of layer {layer}") };
    Some(match per {
        Per::Row => ("row", format!("{}{in_layer}", square.rank())),
        Per::Column => ("column", format!("{}{in_layer}", file_name(square.file()))),
        Per::Region => ("region", model.region(square)?.to_owned()),
        Per::Layer => ("layer", layer),
        Per::Diagonal | Per::Line | Per::Square => return None,
    })
}

/// "a2-g8".
fn ends(model: &Model, cells: &[Cell]) -> String {
    cells.first().into_iter().chain(cells.last()).dedup().map(|&cell| model.layout().square(cell)).join("-")
}

/// Whether these kinds reach only the squares beside them, so that "attack" would mislead.
pub(crate) fn only_touch(model: &Model, kinds: Kinds) -> bool {
    let moves_as = |kind, name| model.piece(kind).moves.are_those_of(name, model.layout());
    kinds.iter().all(|kind| moves_as(kind, "king") || moves_as(kind, "wazir"))
}
