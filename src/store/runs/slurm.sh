#!/bin/sh
#SBATCH --job-name=queens
#SBATCH --array=0-@LAST_TASK@
#SBATCH --cpus-per-task=1
#SBATCH --output=@LOG@
#SBATCH --open-mode=append
# Submit with `sbatch slurm.sh`, adding --time, --partition and so on as your cluster needs.
# Submitting it again does only the shards that have no result. Each task's output, and Slurm's, is in logs/.
# Slurm runs a copy of this file, so the paths are written out. If the program moves, set QUEENS.
# If this folder moves to DIR, submit with `QUEENS_RUN=DIR sbatch --output=DIR/logs/%a.log slurm.sh`.
set -eu
run=@RUN@
program=@PROGRAM@
run=${QUEENS_RUN:-$run}
program=${QUEENS:-$program}

[ -f "$run/plan.json" ] || exit 2
mkdir -p "$run/logs"
exec >>"$run/logs/$SLURM_ARRAY_TASK_ID.log" 2>&1

# Slurm reports another number of tasks when only some are submitted again, so the numbers are the plan's.
shard=$SLURM_ARRAY_TASK_ID
status=0
while [ "$shard" -lt @SHARDS@ ]; do
    "$program" work "$run" --shard "$shard" --threads "${SLURM_CPUS_PER_TASK:-1}" || status=$?
    # 2 is this shard's own failure. Any other, such as an interrupt, ends the task.
    [ "$status" -eq 0 ] || [ "$status" -eq 2 ] || break
    shard=$((shard + @TASKS@))
done
exit "$status"
