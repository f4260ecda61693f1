//! Random sketches. Most start from a theme that some shortcut looks for, and get extras that may spoil it.

use fastrand::Rng;

use super::maps::{Map, NAMES};
use super::oracle::BUILT_IN;
use super::sketch::{Law, Man, Offset, Range, Score, Set, Sketch, set_of, size};

const RIDERS: [&str; 8] = ["queen", "queen", "queen", "rook", "rook", "bishop", "amazon", "empress"];
const CLASSICS: [&str; 8] = ["queen", "queen", "queen", "rook", "bishop", "king", "king", "knight"];

/// A sketch on at most 5 x 5 squares.
pub fn small(rng: &mut Rng) -> Sketch {
    let (rows, cols) = match rng.u8(..10) {
        0 => (1, rng.usize(1..=9)),
        1 => (rng.usize(1..=7), rng.usize(1..=2)),
        2 | 3 => (rng.usize(2..=4), rng.usize(2..=5)),
        _ => [rng.choice([1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5]).unwrap(); 2].into(),
    };
    let mut draw = Draw::new(rng, rows, cols);
    match draw.rng.u8(..10) {
        0 | 1 => draw.full_lines(),
        2 => draw.armies(),
        3 => draw.covering(),
        4 => draw.packing(),
        _ => draw.anything(),
    }
    draw.finish()
}

/// A sketch that is too large for brute force.
/// The seed fixes the theme, so that a theme whose sketches are often passed over still gets its share.
pub fn medium(seed: u64, rng: &mut Rng) -> Sketch {
    let theme = seed % 10;
    let side = match theme {
        0..=2 => rng.usize(5..=8),
        3 => rng.usize(4..=5),
        _ => rng.usize(5..=6),
    };
    let (rows, cols) = match theme {
        8 => (rng.usize(1..=2), rng.usize(30..=40)),
        9 => (rng.usize(30..=40), rng.usize(1..=2)),
        _ => (side, side + usize::from(rng.u8(..4) == 0) - usize::from(rng.u8(..6) == 0)),
    };
    let mut draw = Draw::new(rng, rows, cols);
    match theme {
        0..=2 => draw.full_lines(),
        3 => draw.armies(),
        4 | 5 => draw.covering(),
        6 => draw.packing(),
        _ => draw.few_pieces(),
    }
    draw.finish()
}

/// A cover of a flat square board by at most half as many queens as it has rows, which is where the frame split works.
pub fn tight_cover(rng: &mut Rng) -> Sketch {
    let side = rng.choice([4, 4, 4, 5, 6]).unwrap();
    let mut draw = Draw::new(rng, side, side);
    (draw.sketch.joins_files, draw.sketch.joins_ranks, draw.sketch.walls, draw.sketch.holes) = (false, false, 0, 0);
    let count = draw.pick(&[Range::just(side / 2), Range(0, side / 2)]);
    draw.add_man("queen", count);
    let own = !draw.one_in(6);
    draw.sketch.laws.push(Law::Cover { by: 1, squares: draw.sketch.squares(), own, times: Range::SOME });
    if draw.one_in(3) {
        draw.aim(Score::Pieces(1), false);
    }
    draw.finish()
}

struct Draw<'a> {
    rng: &'a mut Rng,
    sketch: Sketch,
    /// Maps that sets of squares are closed under, so that walls and givens often leave some symmetry.
    kept: Vec<Map>,
}

impl<'a> Draw<'a> {
    fn new(rng: &'a mut Rng, rows: usize, cols: usize) -> Self {
        let mut draw = Draw { rng, sketch: Sketch { rows, cols, ..Sketch::default() }, kept: Vec::new() };
        for _ in 0..draw.rng.u8(..3) {
            let name = draw.map_name();
            draw.kept.push(Map::named(&draw.sketch, name));
        }
        draw.sketch.joins_files = draw.one_in(3);
        draw.sketch.joins_ranks = draw.sketch.joins_files && !draw.one_in(3);
        draw.sketch.is_transparent = draw.one_in(6);
        draw.sketch.avoids_lists = draw.one_in(3);
        draw.sketch.walls = draw.rare_squares(6);
        draw.sketch.holes = draw.rare_squares(9) & !draw.sketch.walls;
        draw.sketch.reserved = draw.rare_squares(9) & draw.sketch.to_cover();
        if draw.one_in(6) {
            draw.regions();
        }
        draw
    }

    fn full_lines(&mut self) {
        let (rows, cols) = (self.sketch.rows, self.sketch.cols);
        let count = self.pick(&[rows, rows, rows, cols, rows.min(cols), rows - 1, rows + 1]);
        let like = self.pick(&RIDERS);
        self.add_man(like, Range::just(count));
        match self.rng.u8(..8) {
            0 => {
                self.sketch.men[0].like = vec![self.pick(&["king", "knight", "stone", "bishop"])];
                let each = if self.sketch.area() > 25 { 1 } else { self.rng.usize(1..=2) };
                self.sketch.men[0].count = Range::just(each * rows);
                let count = self.pick(&[Range::just(each), Range(0, each), Range(each, usize::MAX)]);
                let per = vec!["row", "column", self.per()];
                self.sketch.laws.push(Law::Place { kinds: 1, squares: self.sketch.squares(), count, per });
            }
            1 if self.sketch.area() <= 36 => {
                let blocker = self.pick(&["stone", "pawn", like]);
                self.add_man(blocker, Range::just(1));
            }
            _ => {}
        }
        let target = self.pick(&[1, self.sketch.kinds()]);
        self.sketch.laws.push(Law::NoAttack { by: target, target });
    }

    fn armies(&mut self) {
        let (like, count) = (self.pick(&CLASSICS), self.rng.usize(1..=self.sketch.rows.min(3)));
        let count = self.pick(&[Range::ANY, Range::just(count)]);
        for _ in 0..if self.sketch.area() <= 16 && self.one_in(4) { 3 } else { 2 } {
            self.add_man(like, count);
        }
        self.sketch.laws.extend([Law::Between(self.sketch.kinds()), Law::Equal(self.sketch.kinds())]);
        if count == Range::ANY {
            self.aim(Score::Pieces(1), true);
        }
    }

    fn covering(&mut self) {
        let (like, count) = (self.pick(&CLASSICS), self.rng.usize(1..=4));
        let count = self.pick(&[Range::ANY, Range::ANY, Range::just(count), Range(0, count)]);
        self.add_man(like, count);
        if self.one_in(4) {
            let like = self.pick(&CLASSICS);
            self.add_man(like, Range::just(1));
        }
        let own = !self.one_in(5);
        self.sketch.laws.push(Law::Cover {
            by: self.sketch.kinds(),
            squares: self.sketch.squares(),
            own,
            times: Range::SOME,
        });
        if self.one_in(4) {
            self.sketch.laws.push(Law::NoAttack { by: 1, target: 1 });
        }
        if count == Range::ANY || self.one_in(3) {
            self.aim(Score::Pieces(1), false);
        }
    }

    fn packing(&mut self) {
        let like = self.pick(&["king", "king", "knight", "knight", "queen", "bishop", "nightrider", "pawn"]);
        self.add_man(like, Range::ANY);
        self.sketch.laws.push(Law::NoAttack { by: 1, target: 1 });
        self.aim(Score::Pieces(1), true);
    }

    fn anything(&mut self) {
        for _ in 0..self.pick(&[1, 1, 2, 2, 2, 3]) {
            if !self.sketch.men.is_empty() && self.one_in(3) {
                self.sketch.men.push(self.sketch.men[0].clone());
                // One-way twins that face each other are alike only under a turn with an exchange of kinds.
                if self.rng.bool() {
                    let twin = self.sketch.men.last_mut().unwrap();
                    for step in twin.leaps.iter_mut().chain(&mut twin.rides) {
                        step.1 = -step.1;
                    }
                }
                continue;
            }
            let names = if self.one_in(3) { BUILT_IN.len() } else { 7 };
            let count = if self.one_in(3) { Range::ANY } else { self.range(4) };
            let like = self.pick(&BUILT_IN[..names]).0;
            self.add_man(like, count);
        }
        for _ in 0..self.pick(&[0, 1, 1, 1, 1, 2, 2, 3]) {
            self.add_law();
        }
        if self.one_in(3) {
            let (kinds, maximizes) = (self.kinds(), self.rng.bool());
            let score = self.pick(&[Score::Pieces(kinds), Score::Pieces(kinds), Score::Covered, Score::Uncovered]);
            self.aim(score, maximizes);
        }
    }

    fn few_pieces(&mut self) {
        self.anything();
        if self.rng.bool() {
            self.sketch.men[0].like = vec![self.pick(&RIDERS)];
            let target = self.kinds();
            self.sketch.laws.push(Law::NoAttack { by: 1, target });
        }
        let most = if self.sketch.men.len() == 1 { self.rng.usize(2..=3) } else { 1 };
        for man in &mut self.sketch.men {
            man.count = Range(man.count.0.clamp(most - 1, most), most);
        }
    }

    fn finish(mut self) -> Sketch {
        if self.one_in(4) {
            self.add_law();
        }
        let mut vacant = self.sketch.free();
        for kind in 0..self.sketch.men.len() {
            self.sketch.men[kind].at = self.rare_squares(9) & vacant;
            vacant &= !self.sketch.men[kind].at;
            if self.one_in(9) {
                self.sketch.men[kind].on = self.squares();
            }
        }
        self.sketch.up_to_shift = self.sketch.joins_files && self.rng.bool();
        self.sketch.up_to_colour = self.sketch.men.len() > 1 && self.rng.bool();
        self.sketch
    }

    fn aim(&mut self, score: Score, maximizes: bool) {
        (self.sketch.score, self.sketch.maximizes) = (Some(score), maximizes);
    }

    fn add_man(&mut self, like: &'static str, count: Range) {
        let (on, leaps, rides) = (self.sketch.squares(), Vec::new(), Vec::new());
        let mut man = Man { like: vec![like], leaps, rides, directed: false, count, at: 0, on };
        if self.one_in(10) {
            man.like.push(self.pick(&BUILT_IN).0);
        }
        if self.one_in(4) {
            man.directed = self.rng.bool();
            if self.rng.bool() {
                man.like = vec![self.pick(&["stone", "rook"])];
            }
            for _ in 0..self.rng.u8(1..=3) {
                let (step, is_two_way) = (self.step(), self.one_in(3));
                let steps = if self.rng.bool() { &mut man.leaps } else { &mut man.rides };
                steps.push(step);
                steps.extend(is_two_way.then_some((-step.0, -step.1)));
            }
        }
        self.sketch.men.push(man);
    }

    fn add_law(&mut self) {
        let (by, target) = (self.kinds(), self.kinds());
        let squares = if self.one_in(3) { self.squares() } else { self.sketch.squares() };
        let law = match self.rng.u8(..14) {
            0 if size(by) > 1 => Law::Between(by),
            1 | 2 if size(by) > 1 => Law::Equal(by),
            0 | 3 | 4 => Law::NoAttack { by, target },
            1 | 5 | 6 => {
                let times = if self.rng.bool() { Range::SOME } else { self.range(2) };
                Law::Cover { by, squares, own: !self.one_in(3), times }
            }
            7 | 8 => Law::Attacks { by, target, count: self.range(2) },
            9..=11 => {
                let per = (0..self.pick(&[0, 1, 1, 2, 3])).map(|_| self.per()).collect();
                Law::Place { kinds: by, squares, count: self.range(2), per }
            }
            2 | 12 => Law::Connected(by),
            _ => Law::Symmetric(self.map_name()),
        };
        self.sketch.laws.push(law);
    }

    fn regions(&mut self) {
        let (rows, cols, pattern) = (self.sketch.rows, self.sketch.cols, self.rng.u8(..4));
        let mut regions = [0; 4];
        for square in 0..self.sketch.area() {
            let (x, y) = (square % cols, square / cols);
            let label = match pattern {
                0 => (x + y) % 2,
                1 => 2 * x / cols + 2 * (2 * y / rows),
                2 => y,
                _ => self.rng.usize(..if square == 0 { 4 } else { 5 }),
            };
            if let Some(region) = regions.get_mut(label) {
                *region |= 1 << square;
            }
        }
        self.sketch.regions = regions.into_iter().filter(|&region| region != 0).collect();
    }

    fn per(&mut self) -> &'static str {
        match self.pick(&["row", "column", "diagonal", "line"]) {
            _ if !self.sketch.regions.is_empty() && self.rng.bool() => "region",
            "line" if self.sketch.joins_files => "diagonal",
            per => per,
        }
    }

    fn map_name(&mut self) -> &'static str {
        self.pick(&NAMES[..if self.sketch.rows == self.sketch.cols { 6 } else { 3 }])
    }

    /// Mostly near `scale`; now and then the whole board, or more.
    fn range(&mut self, scale: usize) -> Range {
        let count = match self.rng.u8(..16) {
            0 => 0,
            1 => size(self.sketch.free()) + self.rng.usize(..2),
            _ => self.rng.usize(1..=scale),
        };
        let (just, at_most) = (Range::just(count), Range(0, count));
        self.pick(&[just, just, just, at_most, at_most, Range(count, usize::MAX), Range(count, count + 1)])
    }

    fn step(&mut self) -> Offset {
        let reach = self.pick(&[1, 1, 2, 2, 3, 11]);
        let step = (self.rng.i32(-reach..=reach), self.rng.i32(-reach..=reach));
        if step == (0, 0) { self.step() } else { step }
    }

    fn kinds(&mut self) -> Set {
        if self.rng.bool() { self.sketch.kinds() } else { self.rng.u128(1..=self.sketch.kinds()) }
    }

    fn squares(&mut self) -> Set {
        match self.rng.u8(..8) {
            0 => 0,
            1 | 2 => self.rare_squares(1),
            3 | 4 => self.sketch.squares() & !self.rare_squares(1),
            5 => set_of(0..self.sketch.cols * self.rng.usize(1..=self.sketch.rows)),
            _ => self.rng.u128(..) & self.sketch.squares(),
        }
    }

    /// A few squares once in `odds` times, and otherwise none.
    fn rare_squares(&mut self, odds: u8) -> Set {
        let count = if self.one_in(odds) { self.pick(&[1, 1, 2]) } else { 0 };
        let squares = set_of((0..count).map(|_| self.rng.usize(..self.sketch.area())));
        self.kept.iter().fold(squares, |squares, map| map.closure(squares))
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}
