#!/usr/bin/env bash
# The start of every script that a test runs in a guest. A script that waits for its test says so,
# and reads a line.
set -euo pipefail
trap 'echo "failed at line $LINENO"; dmesg | tail -n 8' ERR

await() {
  until "$@" >/dev/null 2>&1; do sleep 0.2; done
}

# Logs in from a port of mlx5_0, and waits for the disk.
log_in() {
  echo "$2" >"/sys/class/infiniband_srp/srp-mlx5_0-$1/add_target"
  await test -b "/dev/$3"
}

pause() {
  echo "waiting: $1"
  read -r _
}

# The kernel must have met nothing that made it complain.
check_kernel() {
  if dmesg | grep -E 'WARNING:|BUG:|Call Trace|overran'; then exit 1; fi
}
