# Random pairs collide on static routes.
generate: {fat_tree: {radix: 8, levels: 3}}
scenario:
  - traffic: {pattern: permutation, size: 16MB}
