extends: official
name: "\e[2J"  # error: control-character
