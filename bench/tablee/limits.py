"""The only limits that the benchmark changes. The report lists them."""

# In a closed loop, a player moves as soon as they may, and may finish a game within a second. No
# person comes near that. These limits are still counted, so they cost the server as much as ever.
RAISED_FOR_CLOSED_LOOPS = {
    "TABLEE_COMMANDS_PER_PLAYER": "30000/1m",
    "TABLEE_TABLES_PER_PLAYER": "1500/1m",
}

# To measure what the limits cost, and for the extras that time one client's requests in a loop.
OFF = {"TABLEE_RATE_LIMITS": "off"}
