"""Pictures on cards: preparing a file, keeping it, and giving it an address."""
