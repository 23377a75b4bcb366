# A shuffled tree, sprayed over an oversubscribed fabric.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 18, rails: 2, radix: 9, oversubscription: 2}}
sm: {adaptive_routing: true}
scenario:
  - job: {collective: allreduce, algorithm: tree, size: 256MB, placement: random}
