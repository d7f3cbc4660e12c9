extends: bases/cycle_back
