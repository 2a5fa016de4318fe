"""From texts to unit vectors, each computed once and kept in the cache."""
