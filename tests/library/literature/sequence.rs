//! Compares a family of models with the terms of a sequence.

use queens::{Engine, Model, ModelFile, Options, Setup};

pub const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Varisat, Engine::Backtrack];

/// What a term says about its model.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Count,
    Distinct,
    Optimum,
}

impl Term {
    pub fn of(self, model: &Model, engine: Engine) -> u64 {
        self.in_decimal(model, engine).parse().unwrap()
    }

    pub fn in_decimal(self, model: &Model, engine: Engine) -> String {
        let options = Options::new().engine(engine);
        match self {
            Term::Count => model.count(&options).unwrap().count().unwrap().to_string(),
            Term::Distinct => model.count(&options).unwrap().distinct().unwrap().to_string(),
            Term::Optimum => {
                let outcome = model.solve(&options).unwrap();
                assert!(outcome.is_optimal());
                outcome.objective().unwrap().to_string()
            }
        }
    }

    /// `terms` starts at n = `first`. The last two are the costly ones, so only the default engine finds those.
    #[track_caller]
    pub fn runs(self, family: impl Fn(i64) -> Model, first: i64, terms: &[u64]) {
        for (index, (n, &term)) in (first..).zip(terms).enumerate() {
            let engines = if index < 2 || index + 2 < terms.len() { &ENGINES[..] } else { &ENGINES[..1] };
            for &engine in engines {
                assert_eq!(self.of(&family(n), engine), term, "{self:?} for n = {n} with {engine:?}");
            }
        }
    }
}

pub fn catalogue(name: &str) -> impl Fn(i64) -> Model + use<> {
    by_n(ModelFile::built_in(name).unwrap(), Setup::new())
}

pub fn catalogue_with_k(name: &str, k: i64) -> impl Fn(i64) -> Model + use<> {
    by_n(ModelFile::built_in(name).unwrap(), Setup::new().param("k", k))
}

/// A model file with the parameter n, from its other lines.
pub fn written(lines: &[&str]) -> impl Fn(i64) -> Model + use<> {
    by_n(ModelFile::parse("test", &format!("params = {{ n = 1 }}\n{}", lines.join("\n"))).unwrap(), Setup::new())
}

fn by_n(file: ModelFile, setup: Setup) -> impl Fn(i64) -> Model {
    move |n| file.model(&setup.clone().param("n", n)).unwrap()
}

pub const SQUARE: &str = "board = { size = 'n' }";
pub const TORUS: &str = "board = { size = 'n', wrap = 'torus' }";
pub const NO_ATTACK: &str = "rules = ['no-attack']";
pub const COVER: &str = "rules = ['cover']";
pub const MOST: &str = "maximize = 'pieces'";
pub const FEWEST: &str = "minimize = 'pieces'";
