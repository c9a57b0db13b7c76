"""The event log in Postgres: appending, reading, its feed and its timers."""
