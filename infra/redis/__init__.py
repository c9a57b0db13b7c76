"""What the bus, the scratchpad and the doctor share."""
