# Four hosts write to one store, and two of them cross the link between the leaves. Their packets
# wait for the store, and fill that link's buffer. A fifth flow only shares the link, yet it is held
# to their pace. Congestion control slows the writers down at their adapters, so the buffer stays
# empty and the bystander gets its whole rate. Compare with --no-congestion-control.
version: 1
name: congestion-control

defaults: {rate: 4xQDR}
switches:
  leaf[1-2]: {ports: 8, rate: 4xFDR}
hosts:
  writer[1-4],store,client,server: {}
links:
  - client,writer[1-2] -- leaf1:[1-3]
  - server,store,writer[3-4] -- leaf2:[1-4]
  - leaf1:8 -- leaf2:8
sm:
  - {host: client, congestion_control: true}

scenario:
  - {at: 0s, traffic: {name: incast, from: "writer[1-4]", to: store, size: 200MB}}
  - {at: 20ms, traffic: {name: bystander, from: client, to: server, size: 16MB}}
  # Alone it gets 31.8 Gb/s.
  - {within: 50ms, expect: {traffic: bystander, slowest_flow: "> 27.1Gb/s"}}
  # Each writer gets about a quarter of the store's link.
  - within: 400ms
    expect: {traffic: incast, slowest_flow: "> 7.5Gb/s", fastest_flow: "< 8.6Gb/s"}
