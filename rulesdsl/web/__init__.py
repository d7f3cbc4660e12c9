"""The table in a browser: a server that is a second face on `table`, and the page that it serves."""
