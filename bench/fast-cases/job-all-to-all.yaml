# An all-to-all across an oversubscribed fabric.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 18, rails: 2, radix: 9, oversubscription: 2}}
scenario:
  - job: {collective: all-to-all, size: 128MB, placement: random}
