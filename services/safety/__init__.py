"""Reports, sanctions, the moderators' console, and the guards that need no moderator."""
