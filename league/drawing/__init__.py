"""Charts, worked out here and drawn as SVG by the templates in `drawing/`."""
