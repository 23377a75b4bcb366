# 1,000 initiators each find 64 target ports, log in to all of them, and scan their LUNs.
switches: {"leaf[1-27]": {ports: 64}, "spine[1-8]": {ports: 64}}
hosts: {"node[1-1000]": {}, "array[1-64]": {}}
links:
  - node[1-1000] -- leaf[1-25]:[1-40]
  - array[1-64] -- leaf[26-27]:[1-32]
  - leaf[1-27]:57 -- spine1:[1-27]
  - leaf[1-27]:58 -- spine2:[1-27]
  - leaf[1-27]:59 -- spine3:[1-27]
  - leaf[1-27]:60 -- spine4:[1-27]
  - leaf[1-27]:61 -- spine5:[1-27]
  - leaf[1-27]:62 -- spine6:[1-27]
  - leaf[1-27]:63 -- spine7:[1-27]
  - leaf[1-27]:64 -- spine8:[1-27]
srp:
  targets: {port: "array[1-64]", luns: 1TiB}
scenario:
  - srp_connect: node[1-1000]
  - {at: 1min, expect: {disks: 64000, from: "node[1-1000]", state: running}}
