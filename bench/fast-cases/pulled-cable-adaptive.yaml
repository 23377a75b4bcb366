# Flows go round a pulled uplink, and send again what it lost.
generate: {fat_tree: {radix: 8, levels: 2}}
sm: {adaptive_routing: true}
scenario:
  - traffic: {pattern: permutation, size: 64MB}
  - {at: 500us, link_down: "leaf02:6"}
