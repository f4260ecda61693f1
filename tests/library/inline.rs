//! Searches on the caller's thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use queens::{Cancel, Engine, Model, ModelFile, Options, Setup, Status};

fn built_in(name: &str, n: i64) -> Model {
    ModelFile::built_in(name).unwrap().model(&Setup::new().param("n", n)).unwrap()
}

fn inline() -> Options {
    Options::new().inline(true)
}

#[test]
fn every_question_has_the_answer_that_it_has_on_threads() {
    let count = built_in("nqueens", 11).count(&inline()).unwrap();
    assert_eq!((count.count().unwrap().to_u64(), count.distinct().unwrap().to_u64()), (Some(2680), Some(341)));
    assert_eq!(built_in("nqueens", 100).solve(&inline()).unwrap().status(), Status::Solved);
    let fewest = built_in("min-domination", 10).solve(&inline()).unwrap();
    assert_eq!((fewest.objective(), fewest.is_optimal()), (Some(5), true));
    assert_eq!(built_in("nqueens", 7).compare(&inline()).unwrap().agree(), Some(true));
    assert_eq!(built_in("nqueens", 6).hint(&inline()).unwrap().excluded().unwrap().len(), 12);
    assert!(built_in("nqueens", 3).explain(&inline()).unwrap().conflict().is_some());
}

#[test]
fn a_stream_is_lazy_whole_and_the_same_each_time() {
    assert_eq!(built_in("nqueens", 30).solutions(&inline()).unwrap().take(50).flatten().count(), 50);
    let model = built_in("nqueens", 11);
    let [first, second] = [(); 2].map(|()| model.solutions(&inline()).unwrap().map(Result::unwrap).collect::<Vec<_>>());
    assert!(first == second);
    let mut stream = model.solutions(&inline()).unwrap();
    assert!(stream.collect_sorted().unwrap() == model.solutions(&Options::new()).unwrap().collect_sorted().unwrap());
    assert_eq!(stream.outcome().count().unwrap().to_u64(), Some(2680));
}

#[test]
fn the_deadline_and_the_signal_are_polled_on_the_calling_thread() {
    for engine in [Engine::Auto, Engine::Varisat, Engine::Backtrack] {
        let endless = built_in("nqueens", 24);
        let timed_out = endless.count(&inline().engine(engine).timeout(Duration::from_millis(30))).unwrap();
        assert_eq!((timed_out.status(), timed_out.count()), (Status::Stopped, None));

        let (cancel, threads) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let (signal, seen) = (cancel.clone(), Arc::clone(&threads));
        let options = inline().engine(engine).cancel(&cancel).on_progress(move |_| {
            seen.lock().unwrap().push(std::thread::current().id());
            signal.cancel();
        });
        assert_eq!(endless.count(&options).unwrap().status(), Status::Stopped);
        assert_eq!(*threads.lock().unwrap(), [std::thread::current().id()]);
    }
}

/// A thread that a search starts inherits the name of the one that calls it.
#[cfg(target_os = "linux")]
#[test]
fn no_thread_is_started() {
    let namesakes = || {
        let tasks = std::fs::read_dir("/proc/self/task").unwrap().flatten();
        tasks
            .filter(|task| std::fs::read_to_string(task.path().join("comm")).is_ok_and(|name| name == "lone\n"))
            .count()
    };
    let threads_during = move |options: Options| {
        let (cancel, most) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
        let (signal, seen) = (cancel.clone(), Arc::clone(&most));
        let options = options.cancel(&cancel).on_progress(move |_| {
            seen.store(namesakes(), Relaxed);
            signal.cancel();
        });
        built_in("peaceable", 13).solve(&options).unwrap();
        most.load(Relaxed)
    };
    let both = move || (threads_during(inline()), threads_during(Options::new().threads(1)) > 1);
    assert_eq!(std::thread::Builder::new().name("lone".to_owned()).spawn(both).unwrap().join().unwrap(), (1, true));
}

#[test]
fn depth_takes_no_stack() {
    let model: Model = "board = { size = 64 }\npieces = { stone = 4095 }".parse().unwrap();
    let solve = move || model.solve(&inline().engine(Engine::Backtrack).plain(true)).unwrap().status();
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    assert_eq!(small_stack.spawn(solve).unwrap().join().unwrap(), Status::Solved);
}
