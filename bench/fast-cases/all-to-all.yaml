# Each host sends to all others in turn, across an oversubscribed tree.
generate: {fat_tree: {radix: 9, levels: 2, oversubscription: 2, hosts: 24}}
scenario:
  - traffic: {pattern: all-to-all, size: 8MB}
