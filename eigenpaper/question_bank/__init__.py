"""Questions, stories and blueprints as TOML, and their loader."""

from eigenpaper.question_bank.bank import Bank, blueprint_names, load_bank, load_blueprint

__all__ = ["Bank", "blueprint_names", "load_bank", "load_blueprint"]
