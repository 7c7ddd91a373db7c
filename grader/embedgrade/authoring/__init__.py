"""Write an exercise: its checks and mistakes, and how they compile to data."""
