"""Getting to a table: opening one, invitations, quick match and rematches."""
