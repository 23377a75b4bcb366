#!/usr/bin/env bash
# Runs weft, which the arguments start, as the manager of a cold fabric on the kernel's ib_umad.
grep -q INIT /sys/class/infiniband/mlx5_0/ports/1/state
"$@" serve --hardware --apply --state lids </dev/null &
pause "for the test"
kill $!
wait $!
check_kernel
