"""What Tablée has created in a database that it may share with others. It touches nothing else."""
