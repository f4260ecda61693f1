#!/bin/sh
# Runs the shards with GNU parallel, one for each core. Arguments go to parallel, as in `sh parallel.sh --jobs 4`.
# Running it again does only the shards that have no result. Set QUEENS if the program moves.
set -eu
program=@PROGRAM@
QUEENS=${QUEENS:-$program}
QUEENS_RUN=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
PARALLEL_SHELL=/bin/sh
export QUEENS QUEENS_RUN PARALLEL_SHELL

seq 0 @LAST_SHARD@ | parallel --env QUEENS --env QUEENS_RUN "$@" "\"\$QUEENS\" work \"\$QUEENS_RUN\" --shard {} --threads 1"
