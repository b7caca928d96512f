"""The verbs, one to a file. The command line and Python both call these."""
