def replaces(owner, name):
    """The bug is given the sound method before that method's arguments."""

    def plant(bug):
        sound = getattr(owner, name)
        setattr(owner, name, lambda *args, **keywords: bug(sound, *args, **keywords))

    return plant
