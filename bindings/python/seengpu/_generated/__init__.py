"""The callables that scripts/generate.py writes from core/api/signatures.def."""
