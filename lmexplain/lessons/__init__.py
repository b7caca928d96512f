"""From steps to a document: order, prose and tables. Nothing here calculates."""
