# A spine is drained, rebooted and put back under traffic, and no packet is sent twice. Without the
# drain, the reboot loses packets and stalls their flows for the transport's timeout.
version: 1
name: service-a-spine

switches:
  leaf[1-3]: {ports: 8}
  spine[1-2]: {ports: 4}
hosts:
  node[1-6]: {rate: 1xSDR}    # slow, so that the links that are left have room
links:
  - node[1-6] -- leaf[1-3]:[1-2]
  - leaf[1-3]:7 -- spine1:[1-3]
  - leaf[1-3]:8 -- spine2:[1-3]

scenario:
  - {at: 0s, traffic: {name: job, from: "node[1-2]", to: "node[3-4]", size: 1GB}}
  - {at: 100ms, drain: spine1}
  - {at: 200ms, set_counter: {port: spine1, counter: PortRcvPkts, value: 0}}
  # Only the manager's own packets still come there.
  - {at: 900ms, expect: {counter: PortRcvPkts, port: "spine1:[1-3]", value: "< 10"}}

  - {at: 1s, reboot: spine1}
  - {at: 3s, expect: {port: spine1, state: active}}
  - undrain: spine1
  - {at: 3500ms, expect: {counter: PortRcvPkts, port: "spine1:1", value: "> 10000"}}
  - {at: 5s, expect: {traffic: job, completed: true, retransmissions: 0}}
