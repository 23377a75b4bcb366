#!/usr/bin/env bash
# Writes files to a disk, and pings through a manager's failover. $1 is an add_target string.
log_in 1 "$1" sda
mke2fs -q -t ext4 /dev/sda
mount /dev/sda /mnt
head -c 8M /dev/urandom >/mnt/random
md5sum </mnt/random >checksum

manager=/sys/class/infiniband/mlx5_0/ports/1/sm_lid
first=$(<$manager)
ping -c 1 10.0.0.2
answers() {
  grep -c time= pings
}
has_more_answers_than() {
  (($(answers) > $1))
}
ping -i 0.2 10.0.0.2 >pings &
await has_more_answers_than 10
pause "to lose the manager"
await grep -vx "$first" $manager
await has_more_answers_than $(($(answers) + 10))
kill -INT $!
wait

# A peer that is new to us, so its path comes from the new manager. The packets are fragments.
ping -c 1 -w 20 -s 5000 10.0.0.3
check_kernel
# The file system is left mounted on purpose.
