# Congestion control shields the victims of an incast.
generate: {fat_tree: {radix: 8, levels: 2}}
sm: {congestion_control: true}
scenario:
  - traffic: {pattern: incast, from: "node[0002,0005,0008,0011,0014,0017,0020,0023]", to: node0032, size: 32MB}
  - {at: 1ms, traffic: {name: victims, pattern: permutation, hosts: "node[0001,0003,0006,0007,0009,0010,0013,0015,0018,0019,0021,0022,0025-0031]", size: 16MB}}
