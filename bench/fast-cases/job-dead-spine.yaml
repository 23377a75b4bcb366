# A spine dies under a job.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 16, rails: 2, radix: 8}}
scenario:
  - job: {collective: allreduce, algorithm: tree, size: 256MB, placement: random}
  - {at: 2ms, power_off: spine02}
