"""The one scorer: entries make an innings, innings make a result and a scorecard."""
