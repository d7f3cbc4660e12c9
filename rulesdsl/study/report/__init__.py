"""One self-contained web page for a simulation, a comparison or a sweep."""
