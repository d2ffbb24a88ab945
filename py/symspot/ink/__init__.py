"""What a person sees on a sheet, as segments, and the lines and arcs that those make up."""
