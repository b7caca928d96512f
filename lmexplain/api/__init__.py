"""The verbs, one to a file or folder. The command line and Python both call these."""
