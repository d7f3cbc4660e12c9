"""Tools for those who write rulesets: what ships, a file to start from, the merged text, and what two differ in."""
