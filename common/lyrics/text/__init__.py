"""From lyrics as scraped to lines, words and a language."""
