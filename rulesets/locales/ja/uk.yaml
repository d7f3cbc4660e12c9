name: ロンドン版
about: ロンドンの盤とポンドを使い、公式ルールで遊びます。

tables:
  groups:
    rows: {railroads: 駅}

board:
  mediterranean: オールド・ケント・ロード
  baltic: ホワイトチャペル・ロード
  reading: キングス・クロス駅
  oriental: エンジェル・イズリントン
  vermont: ユーストン・ロード
  connecticut: ペントンビル・ロード
  st_charles: パル・マル
  states: ホワイトホール
  virginia: ノーサンバーランド通り
  pennsylvania_rr: メリルボーン駅
  st_james: ボウ・ストリート
  tennessee: マールボロ・ストリート
  new_york: バイン・ストリート
  kentucky: ストランド
  indiana: フリート・ストリート
  illinois: トラファルガー広場
  b_and_o: フェンチャーチ・ストリート駅
  atlantic: レスター・スクエア
  ventnor: コベントリー・ストリート
  marvin_gardens: ピカデリー
  pacific: リージェント・ストリート
  north_carolina: オックスフォード・ストリート
  pennsylvania: ボンド・ストリート
  short_line: リバプール・ストリート駅
  park_place: パーク・レーン
  luxury_tax: 特別税
  boardwalk: メイフェア

decks:
  chance:
    cards:
      to_railroad: 次の駅へ出かける。持ち主がいれば、レンタル料は2倍
      to_railroad_again: 次の駅へ出かける。持ち主がいれば、レンタル料は2倍
