# Two jobs share the spines.
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 18, rails: 2, radix: 9, oversubscription: 2}}
scenario:
  - job: {name: sum, collective: allreduce, size: 256MB, hosts: "node[0001-0003,0007-0009,0013-0015]", placement: random}
  - job: {name: experts, collective: all-to-all, size: 256MB, hosts: "node[0004-0006,0010-0012,0016-0018]", placement: random}
