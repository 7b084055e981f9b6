"""Questions, stories, blueprints and all the wording that a student reads, as TOML."""
