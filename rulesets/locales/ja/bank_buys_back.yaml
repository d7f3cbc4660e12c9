name: 銀行の買い取り
about: 抵当に入っていない権利書を、半額で銀行に売却できます。売った権利書は、持ち主のいない権利書として再び売りに出ます。

actions:
  sell_to_bank:
    name: 権利書を銀行に売る
    log: "{player}は{deed}を{buyback_price(deed) as cash}で銀行に売却しました。"
    args: {deed: 権利書}
    require:
      not_mortgaged: "{deed}は抵当に入っているので売却できません。"
      group_unbuilt: 先に{deed.group}の建物を売却してください。
      keeps_site: 建物の競売中は、それを建てられる土地を売却できません。

view:
  details: {buyback: 買取価格}
