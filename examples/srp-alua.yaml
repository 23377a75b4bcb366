# An active/passive array has two controllers, and each owns one volume. One controller is failed
# over and back under I/O, and every write that was acknowledged reads back intact.
version: 1
name: srp-alua
defaults: {rate: 4xHDR, mtu: 4096}

switches:
  leaf1: {ports: 40}

hosts:
  client: {}
  ctrl[1-2]: {}

links:
  - client,ctrl[1-2] -- leaf1

srp:
  volumes:
    db: {size: 1TiB, owner: a}
    logs: {size: 1TiB, owner: b}
  targets:
    - {port: "ctrl[1-2]", luns: [db, logs], service_time: 5ms}
  arrays:
    box:
      controllers: {a: ctrl1, b: ctrl2}
      non_owner: standby
      failover_time: 2s
  mapping: all

scenario:
  - {at: 0s, srp_connect: client}
  - io: {name: mixed, from: client, pattern: random, depth: 4, span: 4MiB, duration: 9s, verify: true}
  - {at: 500ms, expect: {disks: 1, from: client, to: ctrl1, volume: db, access: optimised}}

  # I/O to db waits while the volume moves. I/O to logs goes on.
  - {at: 1s, controller_failover: a, for: 4s}
  - {at: 4s, expect: {disks: 2, from: client, to: ctrl2, access: optimised}}
  - {at: 8s, expect: {disks: 1, from: client, to: ctrl2, volume: db, access: standby}}

  - {at: 9s, within: 2s, expect: {io: mixed, completed: true, corrupt: 0, latency_max: "< 2.5s"}}
  - {at: 11s, expect: {invariants: writes_intact}}
