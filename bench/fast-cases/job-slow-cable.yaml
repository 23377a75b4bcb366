# One slow adapter holds up a whole ring.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 16, rails: 2, radix: 8}}
sm: {adaptive_routing: true}
scenario:
  - {at: boot, cable_rate: {port: node0005/mlx5_1, rate: 2xNDR}}
  - {at: 0s, job: {collective: allgather, size: 256MB, placement: random}}
