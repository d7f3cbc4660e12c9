name: 引くたびにシャッフル
about: カードを引く前に毎回山を切るので、同じカードが続けて出ることもあります。

events:
  deck_reshuffled: "{deck}のカードを切りました。"
