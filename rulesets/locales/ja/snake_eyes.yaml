name: ピンゾロ
about: 1のゾロ目を出すと、進む前に$500をもらえます。

events:
  throws_snake_eyes: ピンゾロです！
