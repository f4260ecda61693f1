//! `plan`, `work` and `merge`: the answer is that of one process, whatever happens on the way.

mod answers;
mod mishaps;
#[cfg(unix)]
mod scripts;
mod stored;

use serde_json::{Value, json};

use crate::common::{Folder, assert_fields};

/// A working folder with a plan in `run`.
#[track_caller]
fn planned(arguments: &str) -> Folder {
    let folder = Folder::default();
    folder.run(&format!("plan {arguments} -o run"), 0);
    folder
}

fn result_name(shard: usize) -> String {
    format!("run/results/{shard:04}.json")
}

#[track_caller]
fn read_json(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

#[track_caller]
fn assert_total(folder: &Folder, count: u64, distinct: u64) {
    let merged = folder.run("merge run --format json", 0);
    assert_fields(&merged.json(), json!({ "count": count, "distinct": distinct }));
    assert_eq!(merged.err, "");
}

/// Does all that remains, and says which shards those were.
#[track_caller]
fn finish(folder: &Folder) -> Value {
    folder.run("work run --threads 1 --format json", 0).json()["done"].take()
}
