# 256 GPUs in 32 hosts, with two storage arrays. Each GPU has its own adapter, and the adapters with
# one number share a leaf, so that the same GPU of any two hosts is one switch apart.
version: 1
name: gpu-cluster
defaults: {rate: 4xNDR}

switches:
  rail[1-8]: {ports: 64}
  store[1-2]: {ports: 64}
  spine[1-8]: {ports: 64}

hosts:
  gpu[01-32]: {hcas: 8}
  array[1-2]: {hcas: 2}

links:
  - gpu[01-32]/mlx5_0 -- rail1
  - gpu[01-32]/mlx5_1 -- rail2
  - gpu[01-32]/mlx5_2 -- rail3
  - gpu[01-32]/mlx5_3 -- rail4
  - gpu[01-32]/mlx5_4 -- rail5
  - gpu[01-32]/mlx5_5 -- rail6
  - gpu[01-32]/mlx5_6 -- rail7
  - gpu[01-32]/mlx5_7 -- rail8
  - array[1-2]/mlx5_0 -- store1
  - array[1-2]/mlx5_1 -- store2
  - rail1:[33-64] -- spine[1-8]:[1-4]
  - rail2:[33-64] -- spine[1-8]:[5-8]
  - rail3:[33-64] -- spine[1-8]:[9-12]
  - rail4:[33-64] -- spine[1-8]:[13-16]
  - rail5:[33-64] -- spine[1-8]:[17-20]
  - rail6:[33-64] -- spine[1-8]:[21-24]
  - rail7:[33-64] -- spine[1-8]:[25-28]
  - rail8:[33-64] -- spine[1-8]:[29-32]
  - store1:[33-64] -- spine[1-8]:[33-36]
  - store2:[33-64] -- spine[1-8]:[37-40]

srp:
  targets:
    - {port: "array[1-2]", luns: [100TiB]}
  # Two paths to each array, which share neither an adapter nor a leaf.
  mapping:
    - {from: mlx5_0, to: array1/mlx5_0}
    - {from: mlx5_0, to: array2/mlx5_0}
    - {from: mlx5_4, to: array1/mlx5_1}
    - {from: mlx5_4, to: array2/mlx5_1}

scenario:
  - {at: 0s, srp_connect: "gpu[01-32]"}
  - {within: 100ms, expect: {disks: 128, from: "gpu[01-32]", state: running}}

  # A checkpoint is written while the GPUs of one rail sum their gradients.
  - {at: 1s, io: {name: checkpoint, from: "gpu[01-32]", reads: 0%, size: 1MiB, count: 2}}
  - traffic: {name: healthy, pattern: allreduce, hosts: "gpu[01-32]/mlx5_3", size: 4MB}
  - {within: 100ms, expect: {io: checkpoint, completed: true, throughput: "> 600Gb/s"}}
  - {within: 100ms, expect: {traffic: healthy, completed: true, throughput: "> 6000Gb/s"}}

  # One cable that has lost three of its four lanes holds up the whole ring.
  - {at: 2s, cable_rate: {port: gpu07/mlx5_3, rate: 1xNDR}}
  - {at: 3s, traffic: {name: degraded, pattern: allreduce, hosts: "gpu[01-32]/mlx5_3", size: 4MB}}
  - {within: 100ms, expect: {traffic: degraded, completed: true}}
  - {at: 3.1s, expect: {traffic: degraded, throughput: "< 4000Gb/s"}}

  # The manager routes round a dead spine. The slow cable stays, for weft check to find.
  - {at: 4s, power_off: spine2, for: 2s}
  - {at: 5s, io: {name: restore, from: "gpu[01-32]", size: 1MiB, count: 1}}
  - {within: 100ms, expect: {io: restore, completed: true}}
