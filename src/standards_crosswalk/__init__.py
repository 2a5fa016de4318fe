"""Map one set of educational standards onto another, by Camilli's method."""
