name: 公式ルール
board:
  jail: 刑務所
events:
  lands: "{player}は{square}に止まりました。"
