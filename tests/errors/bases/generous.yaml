extends: official
params:
  salary: 400
remove: actions.unmortgage.require.affordable
