"""All the lenient reading of what people type and paste. Pure. The rules themselves never guess."""
