"""`python -m boggle` is the `boggle` command."""

from boggle.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
