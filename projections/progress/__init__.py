"""What each pupil did in each game of a lesson."""
