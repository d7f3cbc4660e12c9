"""The `monorules` command, which `python -m rulesdsl` also runs."""

import signal


def main() -> None:
    # Until a command starts there is nothing to tidy, so Ctrl-C just ends the process. `cli` takes it back.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from rulesdsl import cli

    cli.main()


if __name__ == "__main__":
    main()
