#!/usr/bin/env bash
# Writes through multipathd's device until the test has had its way. $1 is the folder of the unpacked
# packages, and $2 and $3 are add_target strings for the two controllers.
modprobe -a dm_multipath dm_service_time dm_round_robin
mkdir -p /run/etc/{upper,work} /run/udev/rules.d
mount -t overlay -o lowerdir=/etc,upperdir=/run/etc/upper,workdir=/run/etc/work overlay /etc
if [[ ! -d /lib/multipath ]]; then
  mkdir -p /run/lib
  cp -r "$1/root/lib/multipath" /run/lib
  mount -t overlay -o lowerdir=/run/lib:/lib/ overlay /lib/
fi
cat >/etc/multipath.conf <<CONF
defaults {
  find_multipaths no
  user_friendly_names yes
  path_grouping_policy group_by_prio
  failback immediate
  no_path_retry queue
  polling_interval 1
  uid_attribute ""
}
CONF
cp "$1/root/lib/udev/rules.d/55-dm.rules" /run/udev/rules.d
sed -i 's,/sbin/dmsetup,'"$1"'/bin/dmsetup,' /run/udev/rules.d/55-dm.rules
(LD_LIBRARY_PATH=$1/lib exec -a systemd-udevd "$1/root/bin/udevadm" --daemon)

log_in 1 "$2" sda
log_in 2 "$2" sdb
log_in 2 "$3" sdc
echo 1 | tee /sys/class/srp_remote_ports/*/fast_io_fail_tmo
udevadm settle
multipathd -d -s >multipathd.log 2>&1 &
paths() {
  multipathd show paths raw format '%d %t %p' | sort | xargs
}
paths_are() {
  [[ $(paths) == "$1" ]]
}
await paths_are "sda active 50 sdb active 50 sdc active 1"
await test -b /dev/dm-0

# Each block is read back as soon as it is written, and the test compares them all outside.
write() {
  for ((block = 0; block < 2000; block++)); do
    head -c 64K /dev/urandom >/run/block
    dd if=/run/block of=/dev/dm-0 bs=64K seek=$block oflag=direct status=none
    dd if=/dev/dm-0 bs=64K skip=$block count=1 iflag=direct status=none | cmp - /run/block
    cat /run/block >>written
    [[ ! -e /run/stop ]] || return 0
  done
  return 1
}
has_written_since() {
  (($(stat -c %s written) > $1 + 2 * 65536))
}
goes_on() {
  await has_written_since "$(stat -c %s written)"
}
: >written
write &
writer=$!
goes_on

pause "for the cable"
await paths_are "sda failed 50 sdb active 50 sdc active 1"
goes_on
pause "for the failover"
await eval 'paths | grep "sdb active 1 sdc active 50"'
goes_on
touch /run/stop
wait $writer
check_kernel
