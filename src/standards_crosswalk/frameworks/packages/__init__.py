"""Standards in JSON: CASE packages and ASN documents."""
