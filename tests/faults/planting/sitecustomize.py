"""Python runs this at its start when this folder is on PYTHONPATH. It harms only replicas."""

import os
import sys

if "serve" in sys.orig_argv:
    if fault := os.environ.get("PLANTED_FOR"):
        import latent_bugs

        getattr(latent_bugs, fault)()
    elif os.environ.get("PLANTED_IN_ORGANIZERS"):
        import organizers_bugs  # noqa: F401 (importing it plants them)
    else:
        import bugs  # noqa: F401 (importing it plants them)
