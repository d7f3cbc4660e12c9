name: 均等でない建設
about: 独占したグループの土地には、好きな順に建物を建てたり、売却したりできます。

actions:
  sell_down:
    require:
      moves_no_house: まとめて売ると家は均等に並びますが、そのために家を別の土地へ移すことはできません。
