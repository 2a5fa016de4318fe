"""From vectors to result tables: each standard's findings, then their sums by domain and target."""
