# A small site for a real Linux kernel. docs/guides/test-storage-failover.md uses it.
#
#   weft exec --vm examples/linux-host.yaml -- ping -c 3 10.0.0.2
#
# The guest takes the place of `client`, with its adapter and its address. Under any other command
# the simulated client plays the same part.
version: 1
name: linux-host

switches:
  switch1: {ports: 8}
hosts:
  client:
    hcas:
      mlx5_0: {ports: 2}
  peer: {}
  array: {}
links:
  - client/mlx5_0:[1-2] -- switch1:[1-2]
  - peer -- switch1:3
  - array -- switch1:4

# weft's manager goes on running beside a guest on its host.
sm:
  - {host: client, priority: 10}
  - {host: peer, priority: 5}

ipoib:
  - {hosts: "client,peer,array", address: 10.0.0.1/24}

srp:
  volumes:
    # With `data: {file: data.img}` the content outlasts the run.
    data: 256MiB
  targets:
    - {port: array, luns: [data]}
