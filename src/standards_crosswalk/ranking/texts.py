"""The strings whose vectors the ranking reads."""

from standards_crosswalk.frameworks.standard import Standard

# These show where a model puts unrelated standards, which a pool of one or two cannot.
BACKGROUND = (
    "Solve a problem and show the steps that led to the answer.",
    "Read a passage and say what it is about.",
    "Observe the natural world and record what happens.",
    "Describe how people lived in other times and places.",
    "Perform or make a piece of art with others.",
    "Practice habits that keep a person safe and well.",
)


def texts_to_embed(standard: Standard) -> tuple[str, ...]:
    """Return the strings that ranking needs: each field alone, so an edit embeds one text."""
    fields = filter(None, (standard.text, standard.context, standard.domain))
    return (*dict.fromkeys(fields), *BACKGROUND)
