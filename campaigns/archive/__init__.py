"""A whole campaign as one file, and its log as Markdown or a page. docs/your-data.md has the format."""
