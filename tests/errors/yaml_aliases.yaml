extends: official
rules:
  one: &shared  # error: yaml-alias "`extends`"
    on: lands
  two: *shared  # error: yaml-alias
  three:
    <<: *shared  # error: yaml-alias
  four:
    <<: {on: lands}  # error: yaml-alias "merge keys"
params:
  salary: !!int 400  # error: yaml-tag
