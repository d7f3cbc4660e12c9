"""`python -m rulesdsl` is the `monorules` command."""

from rulesdsl.cli import main

if __name__ == "__main__":
    main()
