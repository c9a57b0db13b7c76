"""What "the same" means between releases: keys may be added, and nothing changed or lost."""


class Required(frozenset):
    """What a caller must give. It may shrink, but not grow."""


def losses(old, new, path=""):
    """A line for each thing in `old` that `new` lacks or has changed.

    A dictionary may gain keys and a set may gain members. A list keeps its length and order.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}/{key} is gone" for key in old if key not in new]
        kept = (key for key in old if key in new)
        return gone + [line for key in kept for line in losses(old[key], new[key], f"{path}/{key}")]
    if isinstance(old, Required):
        return [f"{path} has gained {member!r}" for member in sorted(new - old)]
    if isinstance(old, set) and isinstance(new, set):
        return [f"{path} has lost {member!r}" for member in sorted(old - new)]
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return [f"{path} had {len(old)} items, and has {len(new)}"]
        return losses(dict(enumerate(old)), dict(enumerate(new)), path)
    is_same = type(old) is type(new) and old == new
    return [] if is_same else [f"{path} was {old!r}, and is {new!r}"]
