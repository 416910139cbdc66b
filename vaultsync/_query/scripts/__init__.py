"""DataviewJS, run in QuickJS in a process of its own."""
