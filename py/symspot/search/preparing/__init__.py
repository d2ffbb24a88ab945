"""What every search needs of a sheet, worked out once."""
