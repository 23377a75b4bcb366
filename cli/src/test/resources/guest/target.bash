#!/usr/bin/env bash
# Offers linux.img through Linux's own target, to the initiator port whose GUID is $1.
modprobe -a configfs target_core_file ib_srpt
mount -t configfs configfs /sys/kernel/config
store=/sys/kernel/config/target/core/fileio_0/disk
mkdir -p $store
echo "fd_dev_name=$PWD/linux.img,fd_dev_size=$(stat -c %s linux.img)" >$store/control
echo 1 >$store/enable

group=/sys/kernel/config/target/srpt/$(cut -d : -f 5- /sys/class/infiniband/mlx5_0/ports/1/gids/0)/tpgt_1
mkdir -p "$group"/{lun/lun_0,acls/"$1"/lun_0}
ln -s $store "$group/lun/lun_0/disk"
ln -s "$group/lun/lun_0" "$group/acls/$1/lun_0/disk"
echo 1 >"$group/enable"
pause "for the initiator"
check_kernel
