name: 大会の裁定
about: 日本のクラブや大会の裁定です。抵当中の権利書を引き継いでも、手数料はかかりません。ホテルを家に戻せるのは、支払いのためだけです。足りない建物の競売には、それを建てられる人ならだれでも入札できます。最後までゾロ目が出なかった人も、釈放券を買って出所料の代わりに使えます。破産の原因になった支払いのために入れた抵当は、財産を渡す前に取り消します。

events:
  mortgage_undone: "{debtor}が支払いのために入れた{square}の抵当を取り消し、{loan(square) as cash}を銀行に戻しました。"

decisions:
  late_pardon: もう出所しなければなりません。先に釈放券を買って、出所料{bail_for(player) as cash}の代わりに使うこともできます。

actions:
  go_free: 出所する
  offer:
    require:
      only_a_pardon: 出所の前にできる交渉は、釈放券を現金で買うことだけです。
  sell:
    require:
      only_in_debt: ホテルを家に戻せるのは、支払いのためだけです。グループの建物をすべて売ることはできます。
  sell_down:
    require:
      only_in_debt: ホテルを家に戻せるのは支払いのためだけなので、家は残せません。
