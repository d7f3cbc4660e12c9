name: 1周目は購入禁止
about: GOを通過するまでは、銀行から権利書を買うことも、権利書の競売で入札することもできません。

state:
  player:
    has_lapped: {name: 権利書を購入できる}

events:
  finishes_first_lap: "{player}は権利書を購入できるようになりました。"

view:
  holdings: {has_lapped: 権利書を購入できる}
