//! A problem at each size that formulas are held against. Each size is read and worked out once for a whole class.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::ask::{Exam, OtherSizes};
use crate::base::error::Result;
use crate::engines::lock;
use crate::model::Model;
use crate::text::Reading;

/// Values for some parameters.
type Size = BTreeMap<String, i64>;
type Source = dyn Fn(&Size) -> Result<Reading<Model>> + Send + Sync;
type Read = Result<Reading<Arc<Exam>>>;

/// Clones share what is known.
#[derive(Clone)]
pub(super) struct Exams {
    source: Arc<Source>,
    known: Arc<Mutex<BTreeMap<Size, Read>>>,
}

impl Exams {
    pub fn new(source: impl Fn(&Size) -> Result<Reading<Model>> + Send + Sync + 'static) -> Self {
        Exams { source: Arc::new(source), known: Arc::default() }
    }

    /// A later value of a parameter replaces an earlier one.
    pub fn at(&self, size: &[(String, i64)]) -> Read {
        let read = |size: &Size| (self.source)(size)?.try_map(|model| Ok(Exam::new(&model)));
        lock(&self.known).entry(size.iter().cloned().collect()).or_insert_with_key(read).clone()
    }

    /// The sizes that differ from this one in one parameter.
    pub fn around(&self, size: &[(String, i64)]) -> OtherSizes {
        let (exams, size) = (self.clone(), size.to_vec());
        Arc::new(move |name, value| {
            exams.at(&[&size[..], &[(name.to_owned(), value)]].concat()).ok().map(Reading::into_value)
        })
    }
}
