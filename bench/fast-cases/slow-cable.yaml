# Back-pressure spreads from two uplinks that have lost three of their four lanes.
generate: {fat_tree: {radix: 8, levels: 2}}
scenario:
  - {at: boot, cable_rate: {port: "leaf[01-02]:5", rate: 1xHDR}}
  - {at: 0s, traffic: {pattern: permutation, size: 32MB}}
