"""All that is translated: phrases, the catalogues of each language, and the glossary."""
