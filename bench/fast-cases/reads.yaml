# Random pairs read from each other across an oversubscribed tree.
generate: {fat_tree: {radix: 12, levels: 2, oversubscription: 2}}
scenario:
  - traffic: {pattern: permutation, size: 16MB, operation: read}
