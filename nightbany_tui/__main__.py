"""Lets `python -m nightbany_tui` stand in for the `nightbany` command."""

from nightbany_tui.cli import main

if __name__ == "__main__":
    main()
