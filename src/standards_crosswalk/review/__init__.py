"""An expert panel's review: packets out, decisions in, and what they add up to."""
