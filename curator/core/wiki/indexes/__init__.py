"""What is derived from the pages: indexes, index skills and their installer."""
