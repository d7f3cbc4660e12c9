extends: official
// doubled  # error: yaml "with `#`"
params: {salary: 400}
