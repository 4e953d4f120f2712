"""Spreadsheets that people keep: from a file's bytes to results, and from rows to a workbook. Pure."""
