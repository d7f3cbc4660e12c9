name: 投了
about: 手番の合間に、ゲームから抜けられます。財産は銀行に渡ります。

actions:
  resign:
    name: 投了する
    about: 支払いの相手が損をしないよう、支払いを抱えている間は選べません。
    log: "{player}は投了しました。"
