//! From a stated rule to the constraints that it means.

use itertools::Itertools;

use super::{Rule, RuleName};
use crate::base::error::{At, Error, PathPart, Result, Setting};
use crate::model::{
    Amount, Cell, CellSet, Clue, Constraint, Cover, Kind, Kinds, Layout, Moves, Per, PieceKind, Place, Terrain, Under,
    Wrap, name_of,
};

impl Rule {
    pub(super) fn build(&self, layout: &Layout, pieces: &[PieceKind]) -> Result<Vec<Constraint>> {
        let others = [
            ("squares", self.squares.is_some()),
            ("own", self.own.is_some()),
            ("times", self.times.is_some()),
            ("per", !self.per.is_empty()),
            ("on", self.on.is_some()),
        ];
        let stated = others.iter().filter(|entry| entry.1).map(|entry| entry.0);
        stated.chain(self.kinds.iter().map(|entry| entry.0)).try_for_each(|key| self.name.check_key(key))?;

        let kinds = |key| match self.names(key) {
            Some(names) => resolve_kinds(names, pieces).at(key),
            None => Ok((0..pieces.len()).map(Kind::new).collect()),
        };
        let count = || self.count.ok_or_else(|| self.lacks("count", "1"));
        Ok(vec![match self.name {
            RuleName::NoAttack if self.names("between").is_some() => {
                self.check_stands_alone("between")?;
                let between = kinds("between")?;
                if between.len() < 2 {
                    // A parameter may leave just one copy, which has nobody to attack.
                    if between.iter().all(|kind| pieces[kind.index()].copy_of.is_some()) {
                        return Ok(Vec::new());
                    }
                    let error = Error::input("`between` needs two or more different kinds");
                    return Err(error.help("for one kind, use `by` and `target`").at("between"));
                }
                Constraint::NoAttackBetween(between)
            }
            RuleName::NoAttack if self.names("within").is_some() => {
                self.check_stands_alone("within")?;
                let each = kinds("within")?.iter().map(Kinds::one);
                return Ok(each.map(|kind| Constraint::NoAttack { by: kind, target: kind }).collect());
            }
            RuleName::NoAttack => Constraint::NoAttack { by: kinds("by")?, target: kinds("target")? },
            RuleName::Cover => Constraint::Cover(Cover {
                by: kinds("by")?,
                squares: self.squares_to_cover(layout).at("squares")?,
                own: self.own.unwrap_or(true),
                times: self.times.unwrap_or(Amount::at_least(1)),
            }),
            RuleName::Attacks => Constraint::Attacks { by: kinds("by")?, target: kinds("target")?, count: count()? },
            RuleName::Place if self.reads_margins => return self.margins(layout, kinds("pieces")?),
            RuleName::Place => return self.places(layout, kinds("pieces")?, count()?),
            RuleName::Equal => Constraint::Equal(kinds("pieces")?),
            RuleName::Connected => Constraint::Connected(kinds("pieces")?),
            RuleName::Symmetric => Constraint::Symmetric(self.map_of(layout)?),
            RuleName::Irredundant => Constraint::Irredundant(kinds("by")?),
            RuleName::Pair => Constraint::Pair { by: kinds("by")?, target: kinds("target")? },
            RuleName::Clue => {
                let clue = self.clue_of(layout, kinds("pieces")?).at("sees")?;
                return Ok(Vec::from_iter((!layout.clues.is_empty()).then_some(Constraint::Clue(clue))));
            }
        }])
    }

    fn names(&self, key: &str) -> Option<&[String]> {
        self.kinds.iter().find(|entry| entry.0 == key).map(|entry| entry.1.as_slice())
    }

    fn check_stands_alone(&self, key: &str) -> Result<()> {
        let others = if self.names("within").is_some() && key != "within" { "`within`" } else { "`by` or `target`" };
        if self.kinds.len() > 1 {
            let error = Error::input(format!("`{key}` cannot be used with {others}"));
            return Err(error.help("write two rules").at(PathPart::Name).at(key));
        }
        Ok(())
    }

    fn clue_of(&self, layout: &Layout, kinds: Kinds) -> Result<Clue> {
        let sees = self.names("sees").map_or(vec!["wazir".to_owned()], <[String]>::to_vec);
        if sees.is_empty() {
            return Err(Error::input("the list of pieces is empty").help("name one, such as \"king\""));
        }
        let mut moves = Moves::default();
        for (i, name) in sees.iter().enumerate() {
            moves = moves.union(&Moves::named(name, layout).at(i)?);
        }
        Ok(Clue { sees: sees.into_iter().sorted().dedup().collect(), moves, kinds, own: self.own.unwrap_or(false) })
    }

    /// A rule for each numbered line.
    fn margins(&self, layout: &Layout, kinds: Kinds) -> Result<Vec<Constraint>> {
        let advice = "write `per = [\"row\", \"column\"]`, or one of the two";
        if self.per.is_empty() {
            return Err(Error::input("`count = \"clue\"` needs `per`").help(advice).at("count"));
        }
        if let Some(i) = self.per.iter().position(|per| !matches!(per, Per::Row | Per::Column)) {
            return Err(Error::input("only rows and columns have clues").help(advice).at(i).at("per"));
        }
        let (squares, mut places) = (self.squares_to_count(layout)?, Vec::new());
        for &per in self.per.iter().filter(|&&per| !layout.margin(per).is_empty()) {
            for line in layout.families(Some(per), &squares).flatten() {
                let squares = CellSet::of(layout.area(), line);
                let count = layout.line_of(per, &squares).map_or(Amount::any(), |line| layout.margin(per)[line]);
                if count != Amount::any() {
                    places.push(Constraint::Place(Place { kinds, count, squares, per: None }));
                }
            }
        }
        Ok(places)
    }

    fn squares_to_count(&self, layout: &Layout) -> Result<CellSet> {
        self.squares.as_ref().map_or(Ok(CellSet::all(layout.area())), |squares| squares.cells(layout)).at("squares")
    }

    fn lacks(&self, key: &str, example: &str) -> Error {
        let name = name_of(&RuleName::NAMES, self.name);
        Error::input(format!("`{name}` needs its `{key}`"))
            .help(format!("write {{ rule = \"{name}\", {key} = {example} }}"))
    }

    fn squares_to_cover(&self, layout: &Layout) -> Result<CellSet> {
        let Some(squares) = &self.squares else { return Ok(layout.coverable()) };
        let refuse = |cell: Cell| {
            let (square, terrain) = (layout.square(cell), layout.terrain(cell).described());
            Error::input(format!("{square} is {terrain}, which cannot be covered")).help("take it off the list")
        };
        if !squares.is_condition() {
            squares.visit(layout, |cell| if layout.is_coverable(cell) { Ok(()) } else { Err(refuse(cell)) })?;
        }
        Ok(squares.cells(layout)?.intersection(&layout.coverable()))
    }

    fn places(&self, layout: &Layout, kinds: Kinds, count: Amount) -> Result<Vec<Constraint>> {
        for (i, per) in self.per.iter().enumerate() {
            let error = match per {
                Per::Line if layout.wrap != Wrap::None => {
                    Error::input("`per = \"line\"` needs a flat board").help("remove `wrap`, or use other groups")
                }
                Per::Diagonal if layout.dimensions() > 2 => {
                    Error::input("`per = \"diagonal\"` needs a board of 2 dimensions")
                        .help("keep bishops apart with `no-attack`, or use other groups")
                }
                Per::Layer if layout.dimensions() == 2 => Error::input("the board has no layers")
                    .help("give it `dimensions` or `layers`, or use other groups"),
                Per::Region if layout.regions.is_none() => Error::input("the board has no regions")
                    .help("add `regions` to the board, or hand in a grid")
                    .mended_by(Setting::Regions),
                _ => continue,
            };
            return Err(error.at(i).at("per"));
        }
        let squares = self.squares_to_count(layout)?;
        let pers = if self.per.is_empty() { vec![None] } else { self.per.iter().copied().unique().map(Some).collect() };
        Ok(pers
            .into_iter()
            .map(|per| Constraint::Place(Place { kinds, count, squares: squares.clone(), per }))
            .collect())
    }

    fn map_of(&self, layout: &Layout) -> Result<Under> {
        let under = self.under.ok_or_else(|| self.lacks("under", "\"half-turn\""))?;
        if under.turn_of(layout).is_some() {
            return Ok(under);
        }
        let (name, rows, cols) = (name_of(&Under::NAMES, under), layout.rows, layout.cols);
        let error = if layout.is_hexagonal() {
            let fitting = Under::NAMES.iter().filter(|entry| entry.1.turn_of(layout).is_some());
            Error::input(format!("`{name}` has no meaning on the {}", layout.in_words()))
                .help(format!("choose from: {}", fitting.map(|entry| entry.0).join(", ")))
        } else {
            Error::input(format!("`{name}` changes the shape of a board of {rows} rows and {cols} columns"))
                .help("use a square board, or `half-turn`, `mirror` or `flip`")
        };
        Err(error.at("under"))
    }
}

/// The terrain that the `clue` rules give the numbered squares, if there is such a rule.
pub(super) fn terrain_of_clues(rules: &[Rule]) -> Result<Option<Terrain>> {
    let mut agreed = None;
    for (i, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.name == RuleName::Clue) {
        let error = match rule.on.unwrap_or(Terrain::Hole) {
            Terrain::Reserved => Error::input("a numbered square cannot be reserved").help("choose hole, wall or free"),
            terrain if *agreed.get_or_insert(terrain) == terrain => continue,
            _ => Error::input("two `clue` rules differ in `on`").help("give them the same"),
        };
        return Err(error.at("on").at(i));
    }
    Ok(agreed)
}

/// Refuses a margin that no rule reads, and drops one whose numbers all miss the `squares` of the rules that do.
pub(super) fn settle_margins(rules: &[Rule], constraints: &[Constraint], layout: &mut Layout) -> Result<()> {
    for (per, key) in [(Per::Row, "row-clues"), (Per::Column, "column-clues")] {
        let is_read = rules.iter().any(|rule| rule.reads_margins && rule.per.contains(&per));
        if !is_read && !layout.margin(per).is_empty() {
            let per = name_of(&Per::NAMES, per);
            return Err(Error::input("no rule reads these clues")
                .help(format!("add the rule {{ rule = \"place\", per = \"{per}\", count = \"clue\" }}"))
                .at(key));
        }
        if !constraints.iter().any(|rule| matches!(rule, Constraint::Place(place) if layout.is_margin(per, place))) {
            if per == Per::Row { &mut layout.row_clues } else { &mut layout.column_clues }.clear();
        }
    }
    Ok(())
}

/// All that may stand for kinds.
pub(super) fn kind_names(pieces: &[PieceKind]) -> impl Iterator<Item = &str> {
    pieces.iter().flat_map(|piece| piece.copy_of.iter().chain([&piece.name])).map(String::as_str).unique()
}

pub(super) fn resolve_kinds(names: &[String], pieces: &[PieceKind]) -> Result<Kinds> {
    if names.is_empty() {
        return Err(Error::input("the list of kinds is empty").help("name at least one kind"));
    }
    let mut all = Kinds::default();
    for (i, name) in names.iter().enumerate() {
        let kinds: Kinds = pieces.iter().positions(|piece| piece.answers_to(name)).map(Kind::new).collect();
        if kinds.is_empty() {
            return Err(Error::unknown("kind", name, kind_names(pieces)).at(i));
        }
        all = all.union(kinds);
    }
    Ok(all)
}
