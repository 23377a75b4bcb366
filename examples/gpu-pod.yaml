# 1,024 GPUs in 128 hosts, on a full rail-optimised tree with adaptive routing. Each rail has four leaves
# of 32 hosts, and 16 spines join all the leaves.
version: 1
name: gpu-pod
defaults: {rate: 4xNDR}
generate: {rail: {hosts: 128, rails: 8, radix: 64}}
sm: {adaptive_routing: true}
