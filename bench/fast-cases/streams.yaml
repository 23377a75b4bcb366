# Random pairs send messages for a fixed time.
generate: {fat_tree: {radix: 8, levels: 2}}
scenario:
  - traffic: {pattern: permutation, size: 1MB, duration: 3ms}
