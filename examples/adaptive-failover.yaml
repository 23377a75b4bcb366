# An uplink is pulled under load while no subnet manager runs. leaf1 sends by the other ports of its
# group at once. spine4 has no other way to leaf1, and tells leaf2 to avoid it. The senders repeat
# the few packets that were lost with the link. With --no-adaptive-routing, flows fail.
version: 1
name: adaptive-failover
defaults: {rate: 4xQDR}

switches:
  leaf[1-2]: {ports: 8}
  spine[1-4]: {ports: 2}
hosts:
  node[1-8]: {}
links:
  - node[1-4] -- leaf1:[1-4]
  - node[5-8] -- leaf2:[1-4]
  - leaf1:[5-8] -- spine[1-4]:1
  - leaf2:[5-8] -- spine[1-4]:2
sm: {host: node1, adaptive_routing: true}

scenario:
  - {at: 0s, stop_sm: node1}
  - traffic: {pattern: shift, size: 20MB}
  - {at: 1ms, link_down: "leaf1:8"}
  - {within: 1s, expect: {traffic: shift, completed: true, completion_max: "< 15ms"}}

  - {at: 2s, link_up: "leaf1:8"}
  - start_sm: node1
