# @package _global_
# As long, and it also learns from the certificate. It makes the shipped network for misere play.
defaults:
  - long
  - override /target: certificate
  - _self_

rules: misere
target:
  positions_per_sample: 5
  nodes_per_sample: 90
  nodes_per_proof: 4000
curriculum:
  last_lives: 69
  growth_iterations: 120
  small_share: 0.2
learner:
  samples_per_iteration: 3500
