"""Pages to print. They are HTML, because every browser can print that and has fonts for Chinese."""
