"""`python -m escape`, the same as the `escape` command."""

from escape.terminal.cli import main

raise SystemExit(main())
