#!/usr/bin/env bash
# One login on port 2 of a two-port adapter. $1 is its add_target string, and the rest runs weft.
log_in 2 "$1" sda
shift
for port in 1 2; do
  echo "under port $port:" "$(cd /sys/class/infiniband_srp/srp-mlx5_0-$port/device && echo host*/target*/*:0/block/*)"
done
"$@" srp paths --hardware --json >paths.json

received() {
  cat /sys/class/infiniband/mlx5_0/ports/{1,2}/counters/port_rcv_data | xargs
}
received >before
dd if=/dev/sda of=/dev/null bs=1M count=32 iflag=direct
received >after
check_kernel
