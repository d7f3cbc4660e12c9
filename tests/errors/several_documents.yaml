extends: official
---  # error: several-documents
params: {salary: 400}
