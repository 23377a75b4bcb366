#!/usr/bin/env bash
#SBATCH --job-name=weft
#SBATCH --array=1-16
#SBATCH --cpus-per-task=4
#SBATCH --mem=4G
#SBATCH --time=1:00:00
#
# Spreads a what-if, a compare or a fuzz over a Slurm job array. Each task does one shard.
#
#   job=$(sbatch --parsable --array=1-32 job-array.sh what-if site.topo --each link)
#   weft what-if --merge "weft-$job"/*.json        # once the array has ended
#
# WEFT is the program, if it is not on the PATH. To do lost shards again, say whose they are:
#
#   SHARDS=32 RESULTS=weft-$job sbatch --array=3,7 job-array.sh what-if site.topo --each link
set -euo pipefail

task=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}
if [[ -z ${SHARDS:-} ]] && ((SLURM_ARRAY_TASK_MIN != 1 || SLURM_ARRAY_TASK_MAX != SLURM_ARRAY_TASK_COUNT)); then
  echo "Use --array=1-N, or set SHARDS to the number in the whole study" >&2
  exit 2
fi
results=${RESULTS:-weft-$SLURM_ARRAY_JOB_ID}
mkdir -p "$results"

status=0
"${WEFT:-weft}" "$@" --shard "$task/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" --json >"$results/$task.partial" || status=$?

# Status 1 is a finding, which the merge reports. A task that dies leaves no report to merge.
((status <= 1)) || exit "$status"
mv "$results/$task.partial" "$results/$task.json"
