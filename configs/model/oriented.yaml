encoder:
  _target_: sprouts_rl.nets.encoders.OrientedEncoder
  width: 64  # Up to 1,024. The core runs it without torch if this is a multiple of 16.
  layers: 5  # Up to 32.
# nimber: a nimber for each land. winloss: one outcome for the whole position.
# hybrid: an outcome, helped by nimbers. auto: hybrid for misere play, and otherwise nimber.
head: auto
