//! The scripts for Slurm and GNU parallel. Slurm's is run as Slurm would run it: from elsewhere, with a task number.

use std::fs;
use std::os::unix::fs::symlink;

use assert_cmd::Command;
use queens::{Model, Options, Plan};

use super::{assert_total, planned, result_name};
use crate::common::{Folder, PROGRAM};

const AWKWARD: &str = "it's a \"run\" $(touch oops) `touch oops` $HOME; \\ * {} @RUN@ @PROGRAM@ @";

fn shell(folder: &Folder) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(folder.path("")).env_remove("QUEENS").env_remove("QUEENS_RUN");
    command
}

fn slurm_task(folder: &Folder, run: &str, task: usize) -> Command {
    folder.write("job", folder.read(&format!("{run}/slurm.sh")));
    let mut command = shell(folder);
    command.arg("job").env("SLURM_ARRAY_TASK_ID", task.to_string());
    command
}

/// Both the run's folder and the program have an awkward name.
fn awkward_plan() -> Folder {
    let folder = Folder::default();
    let program = folder.path(&format!("{AWKWARD}.exe"));
    symlink(PROGRAM, &program).unwrap();
    let model: Model = "board = { size = 8 }\npieces = { queen = 8 }\nrules = [\"no-attack\"]".parse().unwrap();
    model.plan(&Plan::count(2).program(program), folder.path(AWKWARD), &Options::new()).unwrap().unwrap();
    folder
}

fn assert_awkward_total(folder: &Folder) {
    assert!(!folder.path("oops").exists());
    fs::rename(folder.path(AWKWARD), folder.path("run")).unwrap();
    assert_total(folder, 92, 12);
}

#[test]
fn paths_stay_text_in_the_slurm_script() {
    let folder = awkward_plan();
    for task in 0..2 {
        slurm_task(&folder, AWKWARD, task).assert().success();
    }
    assert!(folder.read(&format!("{AWKWARD}/logs/1.log")).contains("Shard 1 is done"));
    assert_awkward_total(&folder);
}

#[test]
fn a_path_with_a_line_break_is_refused() {
    let folder = Folder::default();
    folder.command(&["plan", "nqueens", "--shards", "2", "-o", "run\n#SBATCH --hold"]).assert().code(2);
    assert!(folder.names().is_empty());
}

#[test]
fn a_moved_run_is_found_through_the_environment() {
    let folder = planned("nqueens -n 6 --count --shards 1");
    fs::rename(folder.path("run"), folder.path("moved")).unwrap();
    slurm_task(&folder, "moved", 0).assert().failure();
    assert!(!folder.path("run").exists());
    slurm_task(&folder, "moved", 0).env("QUEENS_RUN", "moved").env("QUEENS", PROGRAM).assert().success();
    folder.run("merge moved", 0).says("4 solutions");
}

#[test]
fn a_task_does_several_shards_when_there_are_more_than_an_array_holds() {
    let folder = planned("nqueens -n 6 --count --shards 2002");
    assert!(folder.read("run/slurm.sh").contains("\n#SBATCH --array=0-999\n"));
    // A shard that fails must not hold up the task's others.
    folder.write("run/shards/0002.json", "");
    for (task, code) in [(1, 0), (2, 2), (999, 0)] {
        slurm_task(&folder, "run", task).assert().code(code);
    }
    let done: Vec<usize> = (0..3000).filter(|&shard| folder.path(&result_name(shard)).exists()).collect();
    assert_eq!(done, [1, 999, 1001, 1002, 1999, 2001]);
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_counts_14_queens() {
    let folder = planned("nqueens -n 14 --count --engine varisat --shards 16");
    shell(&folder).arg("run/parallel.sh").assert().success();
    assert_total(&folder, 365_596, 45_752);
}

#[test]
#[ignore = "needs GNU parallel"]
fn paths_stay_text_under_gnu_parallel() {
    let folder = awkward_plan();
    shell(&folder).args([&format!("{AWKWARD}/parallel.sh"), "--jobs", "2"]).assert().success();
    assert_awkward_total(&folder);
}

#[test]
#[ignore = "needs shellcheck"]
fn the_scripts_pass_shellcheck() {
    let folder = planned("nqueens -n 8 --count --shards 4");
    Command::new("shellcheck")
        .args(["run/slurm.sh", "run/parallel.sh"].map(|name| folder.path(name)))
        .assert()
        .success();
}

#[test]
fn slurm_writes_its_own_messages_to_the_log_of_the_task() {
    let folder = Folder::default();
    folder.command(&["plan", "nqueens", "--shards", "2", "-o", "a \"5%\" run"]).assert().success();
    let script = folder.read("a \"5%\" run/slurm.sh");
    assert!(script.contains("/a \\\"5%%\\\" run/logs/%a.log\"\n#SBATCH --open-mode=append\n"), "{script}");
    assert!(folder.path("a \"5%\" run/logs").is_dir());
}
