#!/usr/bin/env bash
# Writes numbered blocks until it is killed, beside a heavier load. $1 is an add_target string.
log_in 1 "$1" sda
while dd if=/dev/zero of=/dev/sda bs=256K seek=128 count=128 oflag=direct status=none; do :; done &
for ((block = 0; block < 8192; block++)); do
  printf %4096d $block | dd of=/dev/sda bs=4K seek=$block iflag=fullblock conv=fsync status=none
  echo "flushed $block"
done
