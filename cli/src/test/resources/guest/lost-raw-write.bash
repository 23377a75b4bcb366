#!/usr/bin/env bash
# Succeeds, and leaves a write to a raw disk that will fail. $1 is an add_target string.
log_in 1 "$1" sda
# While the disk is open, the write stays in the cache.
sleep 600 3</dev/sda &
await test -e /proc/$!/fd/3
head -c 64K /dev/urandom >/dev/sda
echo offline >/sys/block/sda/device/state
echo written
