#!/usr/bin/env bash
#SBATCH --array=1-16
#SBATCH --cpus-per-task=8
#SBATCH --mem=16G
#SBATCH --time=24:00:00
#SBATCH --requeue
# usage: sbatch count.sbatch FAMILY SIZE [OPTION...], and afterwards: luoshu merge shard-*.journal
# A task that is queued again, or submitted again as with --array=3,7, resumes from its journal.
set -eu

# Slurm says only how many tasks this submission has, so the first one leaves the number of shards in a file.
if [ -s shard-count ] && compgen -G 'shard-*.journal' >/dev/null; then
  shards=$(<shard-count)
else
  shards=$SLURM_ARRAY_TASK_COUNT
  # Only some tasks, and none has run before: take the array above.
  [ "${SLURM_ARRAY_TASK_MAX:-$shards}" -le "$shards" ] || shards=$(sed -n 's/^#SBATCH --array=1-//p' "$0")
  echo "$shards" >"shard-count.$SLURM_ARRAY_TASK_ID"
  mv "shard-count.$SLURM_ARRAY_TASK_ID" shard-count
fi
# Shards count from 1. In an array that counts from 0, task 0 takes the last.
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))
exec luoshu count "$@" --shard "$shard/$shards" --journal "shard-$shard.journal"
