"""Fights on disk: their files, their migrations, exports and backups."""
