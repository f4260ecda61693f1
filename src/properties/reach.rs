//! What the cases reached, so that the generator cannot go dull unnoticed.

use itertools::Itertools;

use super::board::{Shape, Wrap};
use super::every_shortcut;
use super::sets::members;
use super::sketch::{Cut, Law, Score, Sketch, Weight};
use crate::base::shortcut::{Shortcut, Shortcuts};

type Feature = (&'static str, fn(&Sketch) -> bool);

/// The parts of the language that only wide sketches have.
const FEATURES: [Feature; 24] = [
    ("three dimensions", |sketch| sketch.board.dimensions() == 3),
    ("four dimensions", |sketch| sketch.board.dimensions() == 4),
    ("joined faces", |sketch| sketch.board.dimensions() > 2 && sketch.board.wrap != Wrap::None),
    ("hexagon", |sketch| sketch.board.shape == Shape::Hexagon),
    ("triangle", |sketch| sketch.board.shape == Shape::Triangle),
    ("rhombus", |sketch| sketch.board.shape == Shape::Rhombus),
    ("sliding rhombus", |sketch| sketch.board.shape == Shape::Rhombus && sketch.up_to_shift),
    ("mobius", |sketch| sketch.board.wrap == Wrap::Mobius),
    ("klein", |sketch| sketch.board.wrap == Wrap::Klein),
    ("sliding twist", |sketch| sketch.board.is_twisted() && sketch.up_to_shift),
    ("directed twist", |sketch| sketch.board.is_twisted() && sketch.men.iter().any(|man| man.directed)),
    ("minimal", |sketch| sketch.minimal != 0),
    ("maximal", |sketch| sketch.maximal != 0),
    ("weight", is_weighted),
    ("copies", |sketch| sketch.men.iter().any(|man| man.copies() > 1)),
    ("2 colours", |sketch| exchanges_copies(sketch, 2)),
    ("3 colours", |sketch| exchanges_copies(sketch, 3)),
    ("4 colours", |sketch| exchanges_copies(sketch, 4)),
    ("only given", |sketch| sketch.men.iter().any(|man| man.is_only_given)),
    ("within", |sketch| sketch.laws.iter().any(|law| matches!(law, Law::Within(_)))),
    ("irredundant", |sketch| sketch.laws.iter().any(|law| matches!(law, Law::Irredundant(_)))),
    ("pair", |sketch| sketch.global_rules().contains(&"pair")),
    ("clues", |sketch| sketch.clues().is_some()),
    ("margins", |sketch| sketch.margins().is_some()),
];

/// Those of the open-ended sketches.
pub const OPEN_ENDED: [Feature; 12] = [
    ("range", |sketch| sketch.men.iter().any(|man| man.range.is_some())),
    ("lame", |sketch| sketch.men.iter().any(|man| man.lame == Some(true) || man.like.contains(&"horse"))),
    ("hops", |sketch| sketch.men.iter().any(|man| man.hops.is_some())),
    ("leaps by a condition", |sketch| sketch.men.iter().any(|man| man.leaps_if.is_some())),
    ("remainder", |sketch| sketch.conditions().any(|condition| condition.that.spelled(sketch).contains('%'))),
    ("clue in a condition", |sketch| sketch.conditions().any(|condition| condition.reads_clues())),
    ("times", |sketch| sketch.laws.iter().any(|law| matches!(law, Law::Require { times: Some(_), .. }))),
    ("scale", |sketch| {
        sketch
            .conditions()
            .flat_map(|it| &it.per)
            .any(|cut| matches!(cut, Cut::Shape { scale, .. } if *scale != "none"))
    }),
    ("groups as objective", |sketch| sketch.score == Some(Score::Groups)),
    ("extremal condition", |sketch| sketch.conditions().next().is_some() && sketch.minimal | sketch.maximal != 0),
    ("different", |sketch| sketch.laws.iter().any(|law| matches!(law, Law::Different { .. }))),
    ("acyclic", |sketch| sketch.global_rules().contains(&"acyclic")),
];

fn is_weighted(sketch: &Sketch) -> bool {
    let Some(Score::Pieces(scored)) = sketch.score else { return false };
    members(scored).any(|kind| !matches!(sketch.each_kind()[kind].man.weight, Weight::Flat(1)))
}

fn exchanges_copies(sketch: &Sketch, copies: usize) -> bool {
    sketch.up_to_colour && sketch.men.iter().any(|man| man.copies() == copies)
}

/// How many sketches had each feature.
#[derive(Default)]
pub struct Features([usize; FEATURES.len()]);

impl Features {
    pub fn record(&mut self, sketch: &Sketch) {
        for (count, (_, is_in)) in self.0.iter_mut().zip(FEATURES) {
            *count += usize::from(is_in(sketch));
        }
    }

    pub fn assert_has(&self, names: &[&str]) {
        for name in names {
            let index = FEATURES.iter().position(|feature| feature.0 == *name).expect("the name of a feature");
            assert!(self.0[index] > 0, "no case has `{name}`: {}", self.table());
        }
    }

    pub fn assert_has_all(&self) {
        self.assert_has(&FEATURES.map(|feature| feature.0));
    }

    fn table(&self) -> String {
        FEATURES.iter().zip(self.0).map(|(feature, count)| format!("{} {count}", feature.0)).join(", ")
    }
}

#[derive(Default)]
pub struct Reach {
    /// The shortcuts of each case.
    pub used: Vec<Shortcuts>,
    /// Cases where some placements are solutions and some are not.
    pub telling: usize,
    /// Of the telling cases.
    pub features: Features,
    symmetric: usize,
}

impl Reach {
    pub fn record(&mut self, sketch: &Sketch, is_telling: bool, is_symmetric: bool, used: Shortcuts) {
        self.used.push(used);
        self.symmetric += usize::from(is_symmetric);
        if is_telling {
            self.telling += 1;
            self.features.record(sketch);
        }
    }

    pub fn assert_varied(&self, expected: &[Shortcut]) {
        let (cases, telling, symmetric) = (self.used.len(), self.telling, self.symmetric);
        let uses = |shortcut| self.used.iter().filter(|used| used.has(shortcut)).count();
        let table = every_shortcut().map(|shortcut| format!("{shortcut:?} {}", uses(shortcut))).join(", ");
        println!("{cases} cases, {telling} telling, {symmetric} symmetric; {table}; {}", self.features.table());
        assert!(5 * telling >= 3 * cases && 2 * symmetric >= cases && symmetric < cases);
        for &shortcut in expected {
            assert!(100 * uses(shortcut) >= cases, "{shortcut:?} is hardly used");
        }
    }
}
