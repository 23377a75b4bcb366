#!/usr/bin/env bash
# Ends with a write in its cache that can reach no disk. $1 is an add_target string.
log_in 1 "$1" sda
echo 1 | tee /sys/class/srp_remote_ports/*/fast_io_fail_tmo
mke2fs -q -t ext2 /dev/sda 4M
mount /dev/sda /mnt
echo old >/mnt/file
sync
pause "for the target to go"
echo new 1<>/mnt/file
