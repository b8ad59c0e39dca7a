"""Splits, merges and regrouping. Each keeps history and repoints links."""
