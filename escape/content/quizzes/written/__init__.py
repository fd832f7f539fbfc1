"""Questions as people type them, in text or Markdown."""
