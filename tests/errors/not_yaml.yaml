extends: official
// doubled  # error: yaml
params: {salary: 400}
