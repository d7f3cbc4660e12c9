"""A board's geometry, colours and SVG, for every place that draws one."""
