extends: official
name: Café  # error: encoding "Windows-1252"
