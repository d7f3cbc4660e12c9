name: 服役中はレンタル料なし
about: 刑務所に入っている間は、レンタル料を受け取れません。

events:
  finds_owner_jailed: "{square.owner}は服役中なので、レンタル料はかかりません。"
