"""What every layer needs: errors and their codes, checks of input, and safe text."""
