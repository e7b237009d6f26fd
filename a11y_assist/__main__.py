"""`python -m a11y_assist`."""

from a11y_assist.cli import main

if __name__ == "__main__":
    main()
