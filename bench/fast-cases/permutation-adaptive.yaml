# Random pairs, sprayed over a full tree.
generate: {fat_tree: {radix: 8, levels: 3}}
sm: {adaptive_routing: true}
scenario:
  - traffic: {pattern: permutation, size: 16MB}
