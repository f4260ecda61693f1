//! The progress bar: on standard error, on a terminal, after a second.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::Duration;

use crate::{Options, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use itertools::Itertools;

const QUIET_FOR: Duration = Duration::from_secs(1);
const STEPS: f64 = 1000.0;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn attach(options: Options) -> Options {
    if std::io::stderr().is_terminal() { options.on_progress(show) } else { options }
}

/// Removes the bar, before anything else is printed.
pub fn clear() {
    if let Some(bar) = BAR.lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}

fn show(progress: &Progress) {
    let elapsed = progress.elapsed();
    if elapsed < QUIET_FOR {
        return;
    }
    let Ok(mut bar) = BAR.lock() else { return };
    let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
    let template =
        if progress.fraction().is_some() { "[{bar:24}] {percent}% {wide_msg}" } else { "{spinner} {wide_msg}" };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    let left = progress
        .fraction()
        .and_then(|done| Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done).ok());
    let parts = [
        Some(format!("{} s", elapsed.as_secs())),
        left.map(|left| format!("about {} left", HumanDuration(left.min(Duration::from_secs(1 << 40))))),
        progress.found().map(|found| format!("{found} found")),
        progress.objective().map(|value| format!("best {value}")),
        progress.bound().map(|bound| format!("bound {bound}")),
    ];
    bar.set_position((progress.fraction().unwrap_or(0.0) * STEPS) as u64);
    bar.set_message(parts.into_iter().flatten().join(", "));
}
