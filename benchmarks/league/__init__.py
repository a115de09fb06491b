"""What the bots are trained against and measured against."""
