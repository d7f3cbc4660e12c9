# Nothing yet.  # error: empty-file
