"""The operator's site: its name and pages, announcements, maintenance, and being private."""
