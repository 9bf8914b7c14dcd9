"""`python -m seengpu` is the `seengpu` command."""

from ._command import main

if __name__ == "__main__":
    raise SystemExit(main())
