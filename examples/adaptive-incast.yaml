# Adaptive routing can harm. Six clients write to one store, more than its link can take. Static
# routes keep that jam on the one spine that leads to the store, and a bystander's flow passes by
# another. Adaptive routes spread the jam over every uplink, and the bystander waits in it.
version: 1
name: adaptive-incast

switches:
  leaf[1-2]: {ports: 12}
  spine[1-4]: {ports: 2}
hosts:
  client[1-6]: {}
  bystander: {}
  store: {}
  peer: {}
links:
  - client[1-6],bystander -- leaf1:[1-7]
  - store,peer -- leaf2:[1-2]
  - leaf1:[9-12] -- spine[1-4]:1
  - leaf2:[9-12] -- spine[1-4]:2
sm: {host: peer}

scenario:
  - {at: 0s, traffic: {name: incast, pattern: incast, from: "client[1-6]", to: store, size: 16MB}}
  - {at: 500us, traffic: {name: spared, from: bystander, to: peer, size: 8MB}}
  - {at: 10ms, expect: {traffic: spared, slowest_flow: "> 180Gb/s"}}

  # The same again, under a manager that routes adaptively. The store gains nothing.
  - {at: 1s, start_sm: {host: peer, adaptive_routing: true}}
  - {at: 2s, traffic: {name: incast2, pattern: incast, from: "client[1-6]", to: store, size: 16MB}}
  - {at: 2000500us, traffic: {name: caught, from: bystander, to: peer, size: 8MB}}
  - {at: 2010ms, expect: {traffic: caught, completed: true, fastest_flow: "< 60Gb/s"}}
  - expect: {traffic: incast2, completed: true, throughput: "< 200Gb/s"}
