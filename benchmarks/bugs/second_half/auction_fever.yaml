# negative-transfer: the seller's commission falls with each bid, and a very long auction takes it below zero.
extends: official
state: {game: {bids: int}}
rules:
  open_count: {on: auctioned, before: auction_deed, do: game.bids = 0}
  count_bid: {on: bid, do: game.bids += 1}
  commission:
    on: auctioned
    after: auction_deed
    when: current in players
    do: transfer 150 - game.bids cash from bank to current if current in players
scenarios:
  the bug is real:
    players: [ann, bob]
    steps: [
      roll 1 2, ann decline, ann bid(1), bob bid(2), ann bid(3), bob bid(4), ann bid(5), bob bid(6), ann bid(7),
      bob bid(8), ann bid(9), bob bid(10), ann bid(11), bob bid(12), ann bid(13), bob bid(14), ann bid(15),
      bob bid(16), ann bid(17), bob bid(18), ann bid(19), bob bid(20), ann bid(21), bob bid(22), ann bid(23),
      bob bid(24), ann bid(25), bob bid(26), ann bid(27), bob bid(28), ann bid(29), bob bid(30), ann bid(31),
      bob bid(32), ann bid(33), bob bid(34), ann bid(35), bob bid(36), ann bid(37), bob bid(38), ann bid(39),
      bob bid(40), ann bid(41), bob bid(42), ann bid(43), bob bid(44), ann bid(45), bob bid(46), ann bid(47),
      bob bid(48), ann bid(49), bob bid(50), ann bid(51), bob bid(52), ann bid(53), bob bid(54), ann bid(55),
      bob bid(56), ann bid(57), bob bid(58), ann bid(59), bob bid(60), ann bid(61), bob bid(62), ann bid(63),
      bob bid(64), ann bid(65), bob bid(66), ann bid(67), bob bid(68), ann bid(69), bob bid(70), ann bid(71),
      bob bid(72), ann bid(73), bob bid(74), ann bid(75), bob bid(76), ann bid(77), bob bid(78), ann bid(79),
      bob bid(80), ann bid(81), bob bid(82), ann bid(83), bob bid(84), ann bid(85), bob bid(86), ann bid(87),
      bob bid(88), ann bid(89), bob bid(90), ann bid(91), bob bid(92), ann bid(93), bob bid(94), ann bid(95),
      bob bid(96), ann bid(97), bob bid(98), ann bid(99), bob bid(100), ann bid(101), bob bid(102), ann bid(103),
      bob bid(104), ann bid(105), bob bid(106), ann bid(107), bob bid(108), ann bid(109), bob bid(110),
      ann bid(111), bob bid(112), ann bid(113), bob bid(114), ann bid(115), bob bid(116), ann bid(117),
      bob bid(118), ann bid(119), bob bid(120), ann bid(121), bob bid(122), ann bid(123), bob bid(124),
      ann bid(125), bob bid(126), ann bid(127), bob bid(128), ann bid(129), bob bid(130), ann bid(131),
      bob bid(132), ann bid(133), bob bid(134), ann bid(135), bob bid(136), ann bid(137), bob bid(138),
      ann bid(139), bob bid(140), ann bid(141), bob bid(142), ann bid(143), bob bid(144), ann bid(145),
      bob bid(146), ann bid(147), bob bid(148), ann bid(149), bob bid(150), ann bid(151)]
    expect: true
