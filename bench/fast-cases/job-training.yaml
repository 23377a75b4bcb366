# Training with a straggler.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 16, rails: 2, radix: 8}}
sm: {adaptive_routing: true}
scenario:
  - job:
      iterations: 2
      placement: random
      phases:
        - {compute: 500us, ranks: 7}
        - {collective: all-to-all, size: 16MB, group_size: 8}
        - {collective: allreduce, size: 64MB}
