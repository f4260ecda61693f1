//! Random plans. Most start from a theme that some shortcut looks for, and get extras that may spoil it.

use fastrand::Rng;

use super::maps::{Map, NAMES};
use super::oracle::BUILT_IN;
use super::plan::{Law, Man, Offset, Plan, Range, Score, Set, set_of, size};

const RIDERS: [&str; 8] = ["queen", "queen", "queen", "rook", "rook", "bishop", "amazon", "empress"];
const CLASSICS: [&str; 8] = ["queen", "queen", "queen", "rook", "bishop", "king", "king", "knight"];

/// A plan on at most 5 x 5 squares.
pub fn small(rng: &mut Rng) -> Plan {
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

/// A plan that is too large for brute force.
/// The seed fixes the theme, so that a theme whose plans are often passed over still gets its share.
pub fn medium(seed: u64, rng: &mut Rng) -> Plan {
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
pub fn tight_cover(rng: &mut Rng) -> Plan {
    let side = rng.choice([4, 4, 4, 5, 6]).unwrap();
    let mut draw = Draw::new(rng, side, side);
    (draw.plan.joins_files, draw.plan.joins_ranks, draw.plan.walls, draw.plan.holes) = (false, false, 0, 0);
    let count = draw.pick(&[Range::just(side / 2), Range(0, side / 2)]);
    draw.add_man("queen", count);
    let own = !draw.one_in(6);
    draw.plan.laws.push(Law::Cover { by: 1, squares: draw.plan.squares(), own, times: Range::SOME });
    if draw.one_in(3) {
        draw.aim(Score::Pieces(1), false);
    }
    draw.finish()
}

struct Draw<'a> {
    rng: &'a mut Rng,
    plan: Plan,
    /// Maps that sets of squares are closed under, so that walls and givens often leave some symmetry.
    kept: Vec<Map>,
}

impl<'a> Draw<'a> {
    fn new(rng: &'a mut Rng, rows: usize, cols: usize) -> Self {
        let mut draw = Draw { rng, plan: Plan { rows, cols, ..Plan::default() }, kept: Vec::new() };
        for _ in 0..draw.rng.u8(..3) {
            let name = draw.map_name();
            draw.kept.push(Map::named(&draw.plan, name));
        }
        draw.plan.joins_files = draw.one_in(3);
        draw.plan.joins_ranks = draw.plan.joins_files && !draw.one_in(3);
        draw.plan.is_transparent = draw.one_in(6);
        draw.plan.avoids_lists = draw.one_in(3);
        draw.plan.walls = draw.rare_squares(6);
        draw.plan.holes = draw.rare_squares(9) & !draw.plan.walls;
        draw.plan.reserved = draw.rare_squares(9) & draw.plan.to_cover();
        if draw.one_in(6) {
            draw.regions();
        }
        draw
    }

    fn full_lines(&mut self) {
        let (rows, cols) = (self.plan.rows, self.plan.cols);
        let count = self.pick(&[rows, rows, rows, cols, rows.min(cols), rows - 1, rows + 1]);
        let like = self.pick(&RIDERS);
        self.add_man(like, Range::just(count));
        match self.rng.u8(..8) {
            0 => {
                self.plan.men[0].like = vec![self.pick(&["king", "knight", "stone", "bishop"])];
                let each = if self.plan.area() > 25 { 1 } else { self.rng.usize(1..=2) };
                self.plan.men[0].count = Range::just(each * rows);
                let count = self.pick(&[Range::just(each), Range(0, each), Range(each, usize::MAX)]);
                let per = vec!["row", "column", self.per()];
                self.plan.laws.push(Law::Place { kinds: 1, squares: self.plan.squares(), count, per });
            }
            1 if self.plan.area() <= 36 => {
                let blocker = self.pick(&["stone", "pawn", like]);
                self.add_man(blocker, Range::just(1));
            }
            _ => {}
        }
        let target = self.pick(&[1, self.plan.kinds()]);
        self.plan.laws.push(Law::NoAttack { by: target, target });
    }

    fn armies(&mut self) {
        let (like, count) = (self.pick(&CLASSICS), self.rng.usize(1..=self.plan.rows.min(3)));
        let count = self.pick(&[Range::ANY, Range::just(count)]);
        for _ in 0..if self.plan.area() <= 16 && self.one_in(4) { 3 } else { 2 } {
            self.add_man(like, count);
        }
        self.plan.laws.extend([Law::Between(self.plan.kinds()), Law::Equal(self.plan.kinds())]);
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
        self.plan.laws.push(Law::Cover {
            by: self.plan.kinds(),
            squares: self.plan.squares(),
            own,
            times: Range::SOME,
        });
        if self.one_in(4) {
            self.plan.laws.push(Law::NoAttack { by: 1, target: 1 });
        }
        if count == Range::ANY || self.one_in(3) {
            self.aim(Score::Pieces(1), false);
        }
    }

    fn packing(&mut self) {
        let like = self.pick(&["king", "king", "knight", "knight", "queen", "bishop", "nightrider", "pawn"]);
        self.add_man(like, Range::ANY);
        self.plan.laws.push(Law::NoAttack { by: 1, target: 1 });
        self.aim(Score::Pieces(1), true);
    }

    fn anything(&mut self) {
        for _ in 0..self.pick(&[1, 1, 2, 2, 2, 3]) {
            if !self.plan.men.is_empty() && self.one_in(3) {
                self.plan.men.push(self.plan.men[0].clone());
                // One-way twins that face each other are alike only under a turn with an exchange of kinds.
                if self.rng.bool() {
                    let twin = self.plan.men.last_mut().unwrap();
                    twin.leaps.iter_mut().chain(&mut twin.rides).for_each(|step| step.1 = -step.1);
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
            self.plan.men[0].like = vec![self.pick(&RIDERS)];
            let target = self.kinds();
            self.plan.laws.push(Law::NoAttack { by: 1, target });
        }
        let most = if self.plan.men.len() == 1 { self.rng.usize(2..=3) } else { 1 };
        self.plan.men.iter_mut().for_each(|man| man.count = Range(man.count.0.clamp(most - 1, most), most));
    }

    fn finish(mut self) -> Plan {
        if self.one_in(4) {
            self.add_law();
        }
        let mut vacant = self.plan.free();
        for kind in 0..self.plan.men.len() {
            self.plan.men[kind].at = self.rare_squares(9) & vacant;
            vacant &= !self.plan.men[kind].at;
            if self.one_in(9) {
                self.plan.men[kind].on = self.squares();
            }
        }
        self.plan.up_to_shift = self.plan.joins_files && self.rng.bool();
        self.plan.up_to_colour = self.plan.men.len() > 1 && self.rng.bool();
        self.plan
    }

    fn aim(&mut self, score: Score, maximizes: bool) {
        (self.plan.score, self.plan.maximizes) = (Some(score), maximizes);
    }

    fn add_man(&mut self, like: &'static str, count: Range) {
        let (on, leaps, rides) = (self.plan.squares(), Vec::new(), Vec::new());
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
        self.plan.men.push(man);
    }

    fn add_law(&mut self) {
        let (by, target) = (self.kinds(), self.kinds());
        let squares = if self.one_in(3) { self.squares() } else { self.plan.squares() };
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
        self.plan.laws.push(law);
    }

    fn regions(&mut self) {
        let (rows, cols, pattern) = (self.plan.rows, self.plan.cols, self.rng.u8(..4));
        let mut regions = [0; 4];
        for square in 0..self.plan.area() {
            let (x, y) = (square % cols, square / cols);
            let label = match pattern {
                0 => (x + y) % 2,
                1 => 2 * x / cols + 2 * (2 * y / rows),
                2 => y,
                _ => self.rng.usize(..if square == 0 { 4 } else { 5 }),
            };
            regions.iter_mut().skip(label).take(1).for_each(|region| *region |= 1 << square);
        }
        self.plan.regions = regions.into_iter().filter(|&region| region != 0).collect();
    }

    fn per(&mut self) -> &'static str {
        match self.pick(&["row", "column", "diagonal", "line"]) {
            _ if !self.plan.regions.is_empty() && self.rng.bool() => "region",
            "line" if self.plan.joins_files => "diagonal",
            per => per,
        }
    }

    fn map_name(&mut self) -> &'static str {
        self.pick(&NAMES[..if self.plan.rows == self.plan.cols { 6 } else { 3 }])
    }

    /// Mostly near `scale`; now and then the whole board, or more.
    fn range(&mut self, scale: usize) -> Range {
        let count = match self.rng.u8(..16) {
            0 => 0,
            1 => size(self.plan.free()) + self.rng.usize(..2),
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
        if self.rng.bool() { self.plan.kinds() } else { self.rng.u128(1..=self.plan.kinds()) }
    }

    fn squares(&mut self) -> Set {
        match self.rng.u8(..8) {
            0 => 0,
            1 | 2 => self.rare_squares(1),
            3 | 4 => self.plan.squares() & !self.rare_squares(1),
            5 => set_of(0..self.plan.cols * self.rng.usize(1..=self.plan.rows)),
            _ => self.rng.u128(..) & self.plan.squares(),
        }
    }

    /// A few squares once in `odds` times, and otherwise none.
    fn rare_squares(&mut self, odds: u8) -> Set {
        let count = if self.one_in(odds) { self.pick(&[1, 1, 2]) } else { 0 };
        let squares = set_of((0..count).map(|_| self.rng.usize(..self.plan.area())));
        self.kept.iter().fold(squares, |squares, map| map.closure(squares))
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }
}
