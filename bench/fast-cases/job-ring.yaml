# A shuffled ring on static routes.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 16, rails: 2, radix: 8}}
scenario:
  - job: {collective: allreduce, algorithm: ring, size: 256MB, placement: random}
