# Two service levels share every link, one to three.
generate: {fat_tree: {radix: 8, levels: 2}}
qos: {sl2vl: [0, 1], vlarb_low: "0:64,1:192", max_vls: 2}
scenario:
  - traffic: {pattern: permutation, size: 16MB, name: backup}
  - traffic: {pattern: permutation, size: 32MB, name: storage, sl: 1}
