"""What `build.py` calls, and the scripts that make the symbols, samples and screenshots."""
