"""What every mode goes through: the referee, live games, holds and boards."""
