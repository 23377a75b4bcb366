# Flows lose their route, time out, and resume after the repair.
generate: {fat_tree: {radix: 8, levels: 2}}
scenario:
  - traffic: {pattern: permutation, size: 32MB}
  - {at: 500us, link_down: "leaf[02-03]:6"}
